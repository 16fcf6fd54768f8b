CREATE TABLE "saved_replies" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"title" text NOT NULL,
	"en" text,
	"zh" text,
	CONSTRAINT "saved_replies_merchantId_title_unique" UNIQUE("merchant_id","title")
);
--> statement-breakpoint
ALTER TABLE "saved_replies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "saved_replies" ADD CONSTRAINT "saved_replies_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "cases_queue_index" ON "cases" USING btree ("merchant_id",("awaits_customer_since" is not null),(case "priority" when 'urgent' then 0 when 'high' then 1 when 'normal' then 2 else 3 end),"due_at","awaits_staff_since","id") WHERE "cases"."hand_off_reason" is not null and "cases"."snoozed_until" is null;--> statement-breakpoint
CREATE INDEX "cases_queue_by_assignee_index" ON "cases" USING btree ("merchant_id","claimed_by",("awaits_customer_since" is not null),(case "priority" when 'urgent' then 0 when 'high' then 1 when 'normal' then 2 else 3 end),"due_at","awaits_staff_since","id") WHERE "cases"."hand_off_reason" is not null and "cases"."snoozed_until" is null;--> statement-breakpoint
CREATE INDEX "cases_tagged_index" ON "cases" USING btree ("merchant_id","active_at") WHERE "cases"."tags" <> '{}';--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "saved_replies" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON saved_replies TO qinghe_app;
