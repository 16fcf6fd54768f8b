CREATE TABLE "import_mappings" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"name" text NOT NULL,
	"columns" jsonb NOT NULL,
	"statuses" jsonb NOT NULL,
	CONSTRAINT "import_mappings_merchant_id_name_pk" PRIMARY KEY("merchant_id","name")
);
--> statement-breakpoint
ALTER TABLE "import_mappings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "other_charges_minor" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "outstanding_minor" bigint;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "amounts_unclear" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "import_mappings" ADD CONSTRAINT "import_mappings_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "import_mappings" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON import_mappings TO qinghe_app;
