DROP INDEX "cases_merchant_id_active_at_index";--> statement-breakpoint
CREATE INDEX "cases_merchant_id_active_at_id_index" ON "cases" USING btree ("merchant_id","active_at","id");
CREATE TABLE "day_facts" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"day" date NOT NULL,
	"time_zone" text NOT NULL,
	"bundles" json NOT NULL,
	"case_ids" text NOT NULL,
	CONSTRAINT "day_facts_merchant_id_day_pk" PRIMARY KEY("merchant_id","day")
);
--> statement-breakpoint
ALTER TABLE "day_facts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
-- No day is stored yet, so none is untrue of the cases that exist, and their rows need not be written again.
ALTER TABLE "cases" ADD COLUMN "is_counted" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "cases" ALTER COLUMN "is_counted" SET DEFAULT false;--> statement-breakpoint
ALTER TABLE "day_facts" ADD CONSTRAINT "day_facts_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "cases_uncounted_index" ON "cases" USING btree ("merchant_id","opened_at") WHERE not "cases"."is_counted";--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "day_facts" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON day_facts TO qinghe_app;
-- Unpacking them would take longer than reading them.
ALTER TABLE day_facts ALTER COLUMN bundles SET STORAGE EXTERNAL, ALTER COLUMN case_ids SET STORAGE EXTERNAL;

CREATE FUNCTION uncount_case() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.is_counted := false;
  RETURN NEW;
END $$;
CREATE TRIGGER uncount_case BEFORE UPDATE ON cases FOR EACH ROW WHEN (OLD.is_counted) EXECUTE FUNCTION uncount_case();

-- The lock keeps the case from being counted until this change can be seen. A new row's foreign key has taken it.
CREATE FUNCTION uncount_its_case() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  its_case uuid := coalesce(NEW.case_id, OLD.case_id);
BEGIN
  IF TG_OP <> 'INSERT' THEN PERFORM FROM cases WHERE id = its_case FOR KEY SHARE; END IF;
  UPDATE cases SET is_counted = false WHERE id = its_case AND is_counted;
  RETURN NULL;
END $$;

-- Only for what `liveFacts` reads, and not for rows that go with their case.
CREATE TRIGGER uncount_on_insert AFTER INSERT ON inbox FOR EACH ROW
  WHEN (NEW.staff_id IS NULL) EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_update AFTER UPDATE OF at, uncovered ON inbox FOR EACH ROW
  WHEN ((OLD.at, OLD.uncovered) <> (NEW.at, NEW.uncovered)) EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_delete AFTER DELETE ON inbox FOR EACH ROW
  WHEN (pg_trigger_depth() = 0 AND OLD.staff_id IS NULL) EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_insert AFTER INSERT ON outbox FOR EACH ROW
  WHEN (NEW.type = 'reply') EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_update AFTER UPDATE OF at, status, helpful ON outbox FOR EACH ROW
  WHEN (NEW.type = 'reply' AND (OLD.at, OLD.status IN ('held', 'failed'), OLD.helpful)
    IS DISTINCT FROM (NEW.at, NEW.status IN ('held', 'failed'), NEW.helpful)) EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_delete AFTER DELETE ON outbox FOR EACH ROW
  WHEN (pg_trigger_depth() = 0 AND OLD.type = 'reply') EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_insert AFTER INSERT ON notes FOR EACH ROW
  WHEN (NEW.kind IN ('handed_off', 'claimed', 'assigned', 'reopened')) EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_update AFTER UPDATE OF at, actor, about ON notes FOR EACH ROW
  EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_delete AFTER DELETE ON notes FOR EACH ROW
  WHEN (pg_trigger_depth() = 0 AND OLD.kind IN ('handed_off', 'claimed', 'assigned', 'reopened')) EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_insert AFTER INSERT ON case_targets FOR EACH ROW
  WHEN (NEW.outcome IS NOT NULL) EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_update AFTER UPDATE OF outcome ON case_targets FOR EACH ROW
  WHEN (OLD.outcome IS DISTINCT FROM NEW.outcome) EXECUTE FUNCTION uncount_its_case();
CREATE TRIGGER uncount_on_delete AFTER DELETE ON case_targets FOR EACH ROW
  WHEN (pg_trigger_depth() = 0 AND OLD.outcome IS NOT NULL) EXECUTE FUNCTION uncount_its_case();
