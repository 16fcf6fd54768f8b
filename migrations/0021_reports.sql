CREATE TABLE "case_totals" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"day" date NOT NULL,
	"topic" text NOT NULL,
	"company_id" text,
	"outcome" text NOT NULL,
	"hand_off_reason" text,
	"first_reply_seconds" integer,
	"staff_reply_seconds" integer,
	"resolution_seconds" integer,
	"targets_met" integer NOT NULL,
	"targets_missed" integer NOT NULL,
	"satisfied" boolean,
	"tokens" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "case_totals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "weekly_summaries" (
	"merchant_id" text PRIMARY KEY DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"is_on" boolean NOT NULL,
	"last_week" date
);
--> statement-breakpoint
ALTER TABLE "weekly_summaries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "case_totals" ADD CONSTRAINT "case_totals_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "weekly_summaries" ADD CONSTRAINT "weekly_summaries_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "case_totals_merchant_id_day_index" ON "case_totals" USING btree ("merchant_id","day");--> statement-breakpoint
CREATE INDEX "inbox_marked_index" ON "inbox" USING btree ("merchant_id","at") WHERE "inbox"."is_scenario" or "inbox"."drafted_as" is not null;--> statement-breakpoint
CREATE INDEX "outbox_unhelpful_index" ON "outbox" USING btree ("merchant_id","at") WHERE not "outbox"."helpful";--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "case_totals" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "weekly_summaries" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON case_totals TO qinghe_app;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON weekly_summaries TO qinghe_app;
