ALTER TABLE "payouts" DROP CONSTRAINT "payouts_proposalId_unique";--> statement-breakpoint
ALTER TABLE "proposals" DROP CONSTRAINT "amount_and_quorum_positive";--> statement-breakpoint
DROP INDEX "one_live_proposal_per_order";--> statement-breakpoint
ALTER TABLE "payouts" ADD COLUMN "step" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "payouts" ADD COLUMN "pending_reason" text;--> statement-breakpoint
ALTER TABLE "payouts" ADD COLUMN "ask_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "proposals" ADD COLUMN "action_kind" text DEFAULT 'refund' NOT NULL;--> statement-breakpoint
ALTER TABLE "proposals" ADD COLUMN "terms" jsonb;--> statement-breakpoint
ALTER TABLE "proposals" ADD COLUMN "goods_minor" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "proposals" ADD COLUMN "steps" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "proposals" ADD COLUMN "step" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "stopped_at" timestamp with time zone;--> statement-breakpoint
CREATE UNIQUE INDEX "one_live_proposal_of_a_kind_per_order" ON "proposals" USING btree ("merchant_id","order_id","action_kind") WHERE "proposals"."status" in ('waiting_return', 'pending', 'approved', 'paying');--> statement-breakpoint
CREATE INDEX "orders_stopped" ON "orders" USING btree ("merchant_id") WHERE "orders"."stopped_at" is not null;--> statement-breakpoint
ALTER TABLE "payouts" ADD CONSTRAINT "payouts_proposalId_step_unique" UNIQUE("proposal_id","step");--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "quorum_positive" CHECK ("proposals"."quorum" > 0);--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "values_not_negative" CHECK ("proposals"."amount_minor" >= 0 and "proposals"."goods_minor" >= 0);--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "refund_has_amount" CHECK ("proposals"."action_kind" <> 'refund' or "proposals"."amount_minor" > 0);--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "step_among_steps" CHECK ("proposals"."step" >= 0 and "proposals"."step" < "proposals"."steps");--> statement-breakpoint
-- An action is carried out step by step. Each needs the approvals and the steps before it; only the last moves money.
CREATE OR REPLACE FUNCTION guard_payout() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  proposal proposals;
  paid_minor bigint;
BEGIN
  SELECT total_minor INTO paid_minor FROM orders WHERE merchant_id = NEW.merchant_id AND id = NEW.order_id FOR NO KEY UPDATE;
  SELECT * INTO proposal FROM proposals WHERE id = NEW.proposal_id;
  IF (proposal.merchant_id, proposal.order_id, proposal.currency, proposal.step)
      IS DISTINCT FROM (NEW.merchant_id, NEW.order_id, NEW.currency, NEW.step)
    OR proposal.status <> (CASE WHEN NEW.step = 0 THEN 'approved' ELSE 'paying' END)
    OR NEW.amount_minor <> (CASE WHEN NEW.step = proposal.steps - 1 THEN proposal.amount_minor ELSE 0 END)
    OR NEW.step <> (SELECT count(*) FROM payouts WHERE proposal_id = proposal.id AND status = 'paid' AND amount_minor = 0)
    OR proposal.quorum > (SELECT count(*) FROM decisions WHERE proposal_id = proposal.id AND verdict = 'approve' AND digest = proposal.digest)
    OR EXISTS (SELECT FROM decisions WHERE proposal_id = proposal.id AND verdict = 'reject') THEN
    RAISE check_violation USING MESSAGE = 'A payout must be exactly what was approved';
  END IF;
  IF paid_minor < NEW.amount_minor + (
    SELECT coalesce(sum(amount_minor), 0) FROM payouts
    WHERE merchant_id = NEW.merchant_id AND order_id = NEW.order_id AND status <> 'failed'
  ) THEN
    RAISE check_violation USING MESSAGE = 'Refunds cannot pass what was paid';
  END IF;
  RETURN NEW;
END $$;
--> statement-breakpoint
-- Orders whose every item was cancelled and refunded, and which still read as awaiting dispatch.
UPDATE orders SET status = 'cancelled', stopped_at = now(), version = version + 1
WHERE status = 'paid'
  AND (merchant_id, id) IN (SELECT merchant_id, order_id FROM proposals WHERE kind = 'cancellation' AND status = 'paid')
  AND NOT EXISTS (
    SELECT FROM jsonb_array_elements(items) item
    WHERE (item->>'quantity')::int > (
      SELECT coalesce(sum((line->>'quantity')::int), 0)
      FROM proposals, jsonb_array_elements(proposals.lines) line
      WHERE (proposals.merchant_id, proposals.order_id) = (orders.merchant_id, orders.id)
        AND proposals.status = 'paid' AND line->>'itemId' = item->>'id'
    )
  );
