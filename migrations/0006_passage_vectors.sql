CREATE TABLE "passage_vectors" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"digest" text NOT NULL,
	"vectors" "bytea" NOT NULL,
	CONSTRAINT "passage_vectors_merchant_id_digest_pk" PRIMARY KEY("merchant_id","digest")
);
--> statement-breakpoint
ALTER TABLE "passage_vectors" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "passage_vectors" ADD CONSTRAINT "passage_vectors_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "passage_vectors" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, DELETE ON passage_vectors TO qinghe_app;
