CREATE TABLE "webhook_deliveries" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "webhook_deliveries_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"endpoint_id" uuid NOT NULL,
	"event" jsonb NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"status" text NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"http_status" integer,
	"silence" text
);
--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "webhook_deliveries_merchant_id_position_index" ON "webhook_deliveries" USING btree ("merchant_id","position");--> statement-breakpoint
CREATE INDEX "webhook_deliveries_merchant_id_at_index" ON "webhook_deliveries" USING btree ("merchant_id","at");--> statement-breakpoint
CREATE INDEX "webhook_deliveries_unfinished" ON "webhook_deliveries" USING btree ("merchant_id","status","due_at") WHERE "webhook_deliveries"."status" <> 'delivered';--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "webhook_deliveries" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON webhook_deliveries TO qinghe_app;
