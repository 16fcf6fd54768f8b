-- Roles belong to the whole server, so another database may have made them already.
DO $$
DECLARE name text;
BEGIN
  FOREACH name IN ARRAY ARRAY['qinghe_app', 'qinghe_trace'] LOOP
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = name) THEN
      BEGIN
        EXECUTE format('CREATE ROLE %I NOLOGIN', name);
      EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
      END;
    END IF;
    -- From version 16 a role's creator is a member who may not yet switch to it.
    IF NOT pg_has_role(name, CASE WHEN current_setting('server_version_num')::int >= 160000 THEN 'SET' ELSE 'MEMBER' END) THEN
      EXECUTE format('GRANT %I TO CURRENT_USER', name);
    END IF;
  END LOOP;
END $$;
--> statement-breakpoint
GRANT USAGE ON SCHEMA public, system, sign_in TO qinghe_app;
GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public, system, sign_in TO qinghe_app;
REVOKE UPDATE, DELETE ON audit_log, decisions, simulated_ledger FROM qinghe_app;
-- Deleting a merchant would take its audit log along.
REVOKE DELETE ON merchants, quotes, proposals, payouts FROM qinghe_app;
GRANT USAGE ON SCHEMA trace TO qinghe_trace;
GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA trace TO qinghe_trace;
--> statement-breakpoint
-- The only lookups that cross merchants. They return an id and nothing else.
CREATE FUNCTION merchant_ids() RETURNS SETOF text
  LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog
  AS $$ SELECT id FROM public.merchants ORDER BY id $$;
CREATE FUNCTION merchant_of_workspace(team text) RETURNS text
  LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog
  AS $$ SELECT merchant_id FROM public.installations WHERE team_id = team $$;
CREATE FUNCTION merchant_of_channel(channel text) RETURNS text
  LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog
  AS $$ SELECT merchant_id FROM public.channels WHERE id = channel $$;
REVOKE ALL ON FUNCTION merchant_ids, merchant_of_workspace, merchant_of_channel FROM PUBLIC;
GRANT EXECUTE ON FUNCTION merchant_ids, merchant_of_workspace, merchant_of_channel TO qinghe_app;
--> statement-breakpoint
CREATE FUNCTION keep_published_revision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' OR NEW.status NOT IN (OLD.status, 'cancelled')
    OR to_jsonb(NEW) - 'status' - 'retired_at' <> to_jsonb(OLD) - 'status' - 'retired_at' THEN
    RAISE check_violation USING MESSAGE = 'A published revision cannot change';
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER keep_published_revision BEFORE UPDATE OR DELETE ON policy_revisions
  FOR EACH ROW WHEN (OLD.status <> 'draft') EXECUTE FUNCTION keep_published_revision();
--> statement-breakpoint
CREATE FUNCTION guard_payout() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  proposal proposals;
  paid_minor bigint;
BEGIN
  SELECT total_minor INTO paid_minor FROM orders WHERE merchant_id = NEW.merchant_id AND id = NEW.order_id FOR NO KEY UPDATE;
  SELECT * INTO proposal FROM proposals WHERE id = NEW.proposal_id;
  IF (proposal.status, proposal.merchant_id, proposal.order_id, proposal.amount_minor, proposal.currency)
      IS DISTINCT FROM ('approved', NEW.merchant_id, NEW.order_id, NEW.amount_minor, NEW.currency)
    OR proposal.quorum > (SELECT count(*) FROM decisions WHERE proposal_id = proposal.id AND verdict = 'approve' AND digest = proposal.digest)
    OR EXISTS (SELECT FROM decisions WHERE proposal_id = proposal.id AND verdict = 'reject') THEN
    RAISE check_violation USING MESSAGE = 'A payout must be exactly what was approved';
  END IF;
  IF paid_minor < NEW.amount_minor + (
    SELECT coalesce(sum(amount_minor), 0) FROM payouts
    WHERE merchant_id = NEW.merchant_id AND order_id = NEW.order_id AND status <> 'failed'
  ) THEN
    RAISE check_violation USING MESSAGE = 'Refunds cannot pass what was paid';
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER guard_payout BEFORE INSERT ON payouts FOR EACH ROW EXECUTE FUNCTION guard_payout();
