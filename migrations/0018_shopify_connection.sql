CREATE TABLE "shopify_connections" (
	"merchant_id" text PRIMARY KEY DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"domain" text NOT NULL,
	"grants" jsonb NOT NULL,
	"takes_test_orders" boolean NOT NULL,
	"listed_up_to" text,
	"listed_at" timestamp with time zone,
	"polled_at" timestamp with time zone NOT NULL,
	"surveyed_at" timestamp with time zone,
	"product_ids" text[] DEFAULT '{}' NOT NULL,
	"synced_at" timestamp with time zone,
	"trouble" text,
	"webhook_url" text
);
--> statement-breakpoint
ALTER TABLE "shopify_connections" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "shopify_orders" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"id" text NOT NULL,
	"name" text NOT NULL,
	"order_id" text,
	"updated_at" timestamp with time zone,
	"read_at" timestamp with time zone,
	"due_at" timestamp with time zone,
	"fault" jsonb,
	CONSTRAINT "shopify_orders_merchant_id_id_pk" PRIMARY KEY("merchant_id","id")
);
--> statement-breakpoint
ALTER TABLE "shopify_orders" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "payment_due_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "shopify_connections" ADD CONSTRAINT "shopify_connections_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shopify_orders" ADD CONSTRAINT "shopify_orders_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "shopify_orders_merchant_id_due_at_index" ON "shopify_orders" USING btree ("merchant_id","due_at");--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "shopify_connections" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "shopify_orders" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON shopify_connections TO qinghe_app;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON shopify_orders TO qinghe_app;
