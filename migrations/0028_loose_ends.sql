ALTER TABLE "cases" ADD COLUMN "topic" text;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "loose_end" text;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "loose_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "answered_at" timestamp with time zone;--> statement-breakpoint
CREATE INDEX "cases_merchant_id_loose_at_index" ON "cases" USING btree ("merchant_id","loose_at") WHERE "cases"."loose_at" is not null;--> statement-breakpoint
-- A farewell is written at the closing, and answers nothing.
UPDATE "cases" SET
  "topic" = nullif(nullif("procedure", 'human'), 'other'),
  "loose_end" = CASE WHEN "awaiting_link" AND "hand_off_reason" IS NULL THEN 'no_answer' END,
  "answered_at" = coalesce(
    greatest(
      (SELECT max("at") FROM "outbox" WHERE "case_id" = "cases"."id" AND "type" = 'reply'
        AND "at" < coalesce("cases"."closed_at", 'infinity')),
      (SELECT max("at") FROM "inbox" WHERE "case_id" = "cases"."id" AND "staff_id" IS NOT NULL)),
    least("closed_at", "active_at"));--> statement-breakpoint
UPDATE "case_totals" SET "topic" = "hand_off_reason" WHERE "topic" IN ('human', 'other') AND "hand_off_reason" IS NOT NULL;
