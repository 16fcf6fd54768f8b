CREATE TABLE "action_details" (
	"id" uuid PRIMARY KEY NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"case_id" uuid NOT NULL,
	"sealed" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "action_details" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "simulated_shop_ledger" (
	"receipt_id" text PRIMARY KEY NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"key" text NOT NULL,
	"order_id" text NOT NULL,
	"kind" text NOT NULL,
	"units" jsonb NOT NULL,
	"currency" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "simulated_shop_ledger_merchantId_key_unique" UNIQUE("merchant_id","key")
);
--> statement-breakpoint
ALTER TABLE "simulated_shop_ledger" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "action_details" ADD CONSTRAINT "action_details_id_proposals_id_fk" FOREIGN KEY ("id") REFERENCES "public"."proposals"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "action_details" ADD CONSTRAINT "action_details_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "action_details" ADD CONSTRAINT "action_details_case_id_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "simulated_shop_ledger" ADD CONSTRAINT "simulated_shop_ledger_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "action_details_case_id_index" ON "action_details" USING btree ("case_id");--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "action_details" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "simulated_shop_ledger" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON action_details TO qinghe_app;--> statement-breakpoint
GRANT SELECT, INSERT ON simulated_shop_ledger TO qinghe_app;
