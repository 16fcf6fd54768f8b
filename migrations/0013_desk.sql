ALTER TABLE "cases" ADD COLUMN "priority" text DEFAULT 'normal' NOT NULL;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "tags" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "snoozed_until" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "awaits_staff_since" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "awaits_customer_since" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "first_staff_reply_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "staff_replies" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "due_at" timestamp with time zone;--> statement-breakpoint
CREATE INDEX "cases_with_staff_index" ON "cases" USING btree ("merchant_id","claimed_by","due_at") WHERE "cases"."hand_off_reason" is not null;--> statement-breakpoint
CREATE INDEX "cases_merchant_id_due_at_index" ON "cases" USING btree ("merchant_id","due_at") WHERE "cases"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "cases_merchant_id_snoozed_until_index" ON "cases" USING btree ("merchant_id","snoozed_until") WHERE "cases"."snoozed_until" is not null;--> statement-breakpoint
CREATE INDEX "cases_merchant_id_awaits_customer_since_index" ON "cases" USING btree ("merchant_id","awaits_customer_since") WHERE "cases"."awaits_customer_since" is not null;--> statement-breakpoint
-- Cases that are already with staff take their place in the queue from what has been said in them.
UPDATE "cases" SET
  "staff_replies" = said.replies,
  "first_staff_reply_at" = said.first_at
FROM (SELECT "case_id", count(*) AS replies, min("at") AS first_at FROM "inbox" WHERE "staff_id" IS NOT NULL GROUP BY "case_id") said
WHERE said."case_id" = "cases"."id";--> statement-breakpoint
UPDATE "cases" SET ("awaits_staff_since", "awaits_customer_since") = (
  SELECT CASE WHEN last_reply.at IS NULL THEN "cases"."handed_off_at" ELSE unanswered.at END,
    CASE WHEN unanswered.at IS NULL THEN last_reply.at END
  FROM (SELECT max("at") AS at FROM "inbox" WHERE "case_id" = "cases"."id" AND "staff_id" IS NOT NULL
      AND ("cases"."claimed_by" IS NOT NULL OR "at" >= "cases"."handed_off_at")) last_reply,
    LATERAL (SELECT min("at") AS at FROM "inbox" WHERE "case_id" = "cases"."id" AND "staff_id" IS NULL AND "at" > last_reply.at) unanswered
)
WHERE "hand_off_reason" IS NOT NULL;
