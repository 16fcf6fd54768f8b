CREATE TABLE "shopify_attempts" (
	"id" uuid PRIMARY KEY NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"plan" text,
	"cancel_job_id" text,
	"tries" integer DEFAULT 0 NOT NULL,
	"tried_at" timestamp with time zone,
	"refusal" text
);
--> statement-breakpoint
ALTER TABLE "shopify_attempts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "shopify_attempts" ADD CONSTRAINT "shopify_attempts_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "shopify_attempts" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON shopify_attempts TO qinghe_app;
