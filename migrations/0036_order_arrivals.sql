CREATE TABLE "order_arrivals" (
	"merchant_id" text PRIMARY KEY DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"by" text NOT NULL,
	"at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "order_arrivals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "order_arrivals" ADD CONSTRAINT "order_arrivals_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "order_arrivals" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON order_arrivals TO qinghe_app;--> statement-breakpoint
INSERT INTO order_arrivals (merchant_id, by, at)
SELECT merchant_id, 'file', max(at) FROM audit_log WHERE action = 'order.imported' GROUP BY merchant_id;
