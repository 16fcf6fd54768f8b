CREATE TABLE "companies" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"id" text NOT NULL,
	"name" text NOT NULL,
	"shares_orders" boolean DEFAULT false NOT NULL,
	CONSTRAINT "companies_merchant_id_id_pk" PRIMARY KEY("merchant_id","id")
);
--> statement-breakpoint
ALTER TABLE "companies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "slack_organisations" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"team_id" text NOT NULL,
	"company_id" text NOT NULL,
	CONSTRAINT "slack_organisations_merchant_id_team_id_pk" PRIMARY KEY("merchant_id","team_id")
);
--> statement-breakpoint
ALTER TABLE "slack_organisations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "customers" ADD COLUMN "company_id" text;--> statement-breakpoint
ALTER TABLE "customers" ADD COLUMN "has_left_company" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "slack_team_ids" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "shared_company_id" text;--> statement-breakpoint
ALTER TABLE "companies" ADD CONSTRAINT "companies_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "slack_organisations" ADD CONSTRAINT "slack_organisations_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "slack_organisations" ADD CONSTRAINT "slack_organisations_company" FOREIGN KEY ("merchant_id","company_id") REFERENCES "public"."companies"("merchant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "customers" ADD CONSTRAINT "customers_company" FOREIGN KEY ("merchant_id","company_id") REFERENCES "public"."companies"("merchant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "customers_of_company" ON "customers" USING btree ("merchant_id","company_id") WHERE "customers"."company_id" is not null;--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "companies" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "slack_organisations" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON companies TO qinghe_app;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON slack_organisations TO qinghe_app;
