ALTER TABLE "orders" ADD COLUMN "is_number_typed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "orders_number_typed" ON "orders" USING btree ("merchant_id","number_key") WHERE "orders"."is_number_typed";--> statement-breakpoint
ALTER TABLE "proposals" DROP CONSTRAINT "only_a_new_order_lacks_one";--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "gives_only_on_an_order" CHECK ("proposals"."order_id" is not null or "proposals"."amount_minor" + "proposals"."credit_minor" + "proposals"."goods_minor" = 0);
