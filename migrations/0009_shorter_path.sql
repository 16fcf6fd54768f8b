ALTER TABLE "outbox" ADD COLUMN "carrier" text;--> statement-breakpoint
CREATE INDEX "outbox_unsent_index" ON "outbox" USING btree ("merchant_id",coalesce("carrier", "lane")) WHERE "outbox"."status" in ('due', 'sending');
--> statement-breakpoint
-- Processes keep a merchant's set-up in memory for as long as the version of the merchant's row stays the same.
CREATE FUNCTION touch_merchant() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE public.merchants SET name = name
  WHERE id IN (OLD.merchant_id, NEW.merchant_id) AND xmin <> pg_current_xact_id()::xid;
  RETURN NULL;
END $$;
CREATE TRIGGER touch_merchant AFTER INSERT OR UPDATE OR DELETE ON installations
  FOR EACH ROW EXECUTE FUNCTION touch_merchant();
CREATE TRIGGER touch_merchant AFTER INSERT OR UPDATE OR DELETE ON secrets
  FOR EACH ROW EXECUTE FUNCTION touch_merchant();
CREATE TRIGGER touch_merchant AFTER INSERT OR UPDATE OR DELETE ON channels
  FOR EACH ROW EXECUTE FUNCTION touch_merchant();
CREATE TRIGGER touch_merchant AFTER INSERT OR UPDATE OR DELETE ON policy_revisions
  FOR EACH ROW EXECUTE FUNCTION touch_merchant();
