CREATE TABLE "case_words" (
	"case_id" uuid PRIMARY KEY NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"key_id" text NOT NULL,
	"hashes" integer[] NOT NULL
);
--> statement-breakpoint
ALTER TABLE "case_words" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "is_indexed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "case_words" ADD CONSTRAINT "case_words_case_id_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "case_words" ADD CONSTRAINT "case_words_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "case_words_hashes_index" ON "case_words" USING gin ("hashes");--> statement-breakpoint
CREATE INDEX "cases_unindexed_index" ON "cases" USING btree ("merchant_id","active_at") WHERE not "cases"."is_indexed";--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "case_words" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON case_words TO qinghe_app;--> statement-breakpoint
-- Row-level security keeps @> from using an index, so this runs as the owner and keeps to the merchant by itself.
CREATE FUNCTION cases_with_words(wanted int[], most int) RETURNS SETOF uuid
  LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog SET enable_seqscan = off
  AS $$ SELECT case_id FROM public.case_words
    WHERE hashes @> wanted AND merchant_id = current_setting('qinghe.merchant', true) LIMIT most $$;
REVOKE ALL ON FUNCTION cases_with_words FROM PUBLIC;
GRANT EXECUTE ON FUNCTION cases_with_words TO qinghe_app;
