CREATE TABLE "case_targets" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"case_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"running_since" timestamp with time zone,
	"spent_ms" bigint DEFAULT 0 NOT NULL,
	"warn_at" timestamp with time zone,
	"due_at" timestamp with time zone,
	"alert" text,
	"outcome" text,
	"staff_id" text,
	"ended_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "case_targets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "due_target" text;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "silence" text;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "check_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "case_targets" ADD CONSTRAINT "case_targets_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "case_targets" ADD CONSTRAINT "case_targets_case_id_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "case_targets_case_id_index" ON "case_targets" USING btree ("case_id");--> statement-breakpoint
CREATE UNIQUE INDEX "case_targets_one_running" ON "case_targets" USING btree ("case_id","kind") WHERE "case_targets"."ended_at" is null;--> statement-breakpoint
CREATE INDEX "cases_merchant_id_check_at_index" ON "cases" USING btree ("merchant_id","check_at") WHERE "cases"."check_at" is not null;--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "case_targets" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON case_targets TO qinghe_app;--> statement-breakpoint
-- The next check gives deadlines to the cases that are already with staff. None of their customers is nudged.
UPDATE "cases" SET "check_at" = now() WHERE "hand_off_reason" IS NOT NULL;
