CREATE TABLE "former_staff" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"slack_id" text NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "former_staff_merchant_id_slack_id_pk" PRIMARY KEY("merchant_id","slack_id")
);
--> statement-breakpoint
ALTER TABLE "former_staff" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "former_staff" ADD CONSTRAINT "former_staff_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "former_staff" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, DELETE ON former_staff TO qinghe_app;
