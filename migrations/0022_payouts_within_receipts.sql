-- On payment terms, what was paid is less than the order's total.
CREATE OR REPLACE FUNCTION guard_payout() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  proposal proposals;
  paid_minor bigint;
BEGIN
  SELECT greatest(0, total_minor - coalesce(outstanding_minor, CASE WHEN status = 'unpaid' THEN total_minor ELSE 0 END))
    INTO paid_minor FROM orders WHERE merchant_id = NEW.merchant_id AND id = NEW.order_id FOR NO KEY UPDATE;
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
