CREATE TABLE "former_links" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"person_id" uuid NOT NULL,
	"customer_id" text NOT NULL,
	"ended_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "former_links" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "former_links" ADD CONSTRAINT "former_links_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "former_links" ADD CONSTRAINT "former_links_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "former_links" ADD CONSTRAINT "former_links_customer" FOREIGN KEY ("merchant_id","customer_id") REFERENCES "public"."customers"("merchant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "former_links_person_id_ended_at_index" ON "former_links" USING btree ("person_id","ended_at");--> statement-breakpoint
CREATE INDEX "former_links_merchant_id_customer_id_index" ON "former_links" USING btree ("merchant_id","customer_id");--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "former_links" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
GRANT SELECT, INSERT, DELETE ON former_links TO qinghe_app;
--> statement-breakpoint
-- The audit log holds every link and unlink. A link to the same customer again continues the earlier one.
WITH changes AS (
  SELECT id, merchant_id, subject, at, action, detail ->> 'customerId' AS customer_id
  FROM audit_log WHERE action IN ('person.linked', 'person.unlinked')
), endings AS (
  SELECT id, merchant_id, subject, at, CASE
    WHEN action = 'person.unlinked' THEN customer_id
    WHEN lag(action) OVER in_turn = 'person.linked' THEN lag(customer_id) OVER in_turn
  END AS customer_id
  FROM changes WINDOW in_turn AS (PARTITION BY merchant_id, subject ORDER BY id)
)
INSERT INTO former_links (merchant_id, person_id, customer_id, ended_at)
SELECT people.merchant_id, people.id, endings.customer_id, endings.at
FROM endings
JOIN people ON people.merchant_id = endings.merchant_id AND people.id::text = endings.subject
JOIN customers ON customers.merchant_id = endings.merchant_id AND customers.id = endings.customer_id
WHERE endings.customer_id IS DISTINCT FROM (
  SELECT next.detail ->> 'customerId' FROM audit_log next
  WHERE next.merchant_id = endings.merchant_id AND next.subject = endings.subject
    AND next.action = 'person.linked' AND next.id >= endings.id
  ORDER BY next.id LIMIT 1
);
--> statement-breakpoint
UPDATE people SET unlinked_at = (SELECT max(ended_at) FROM former_links WHERE person_id = people.id)
WHERE customer_id IS NOT NULL;
--> statement-breakpoint
-- A case that went on past the end of a link is cut in two. The later part keeps the id, to which saved state and
-- queued jobs are bound.
DO $$
DECLARE
  link former_links;
  whole cases;
  cut timestamptz;
  earlier uuid;
BEGIN
  FOR link IN SELECT * FROM former_links ORDER BY ended_at LOOP
    FOR whole IN SELECT * FROM cases WHERE person_id = link.person_id AND opened_at <= link.ended_at LOOP
      SELECT min(at) INTO cut FROM inbox WHERE case_id = whole.id AND staff_id IS NULL AND at > link.ended_at;
      CONTINUE WHEN cut IS NULL;
      INSERT INTO cases (
        merchant_id, person_id, phase, language, channel, thread_ts, opened_at, first_reply_at, active_at, closed_at
      ) VALUES (
        whole.merchant_id, whole.person_id, 'closed', whole.language, whole.channel, whole.thread_ts,
        whole.opened_at, CASE WHEN whole.first_reply_at < cut THEN whole.first_reply_at END, cut, cut
      ) RETURNING id INTO earlier;

      UPDATE inbox SET case_id = earlier WHERE case_id = whole.id AND at < cut;
      UPDATE notes SET case_id = earlier WHERE case_id = whole.id AND at < cut;
      UPDATE quotes SET case_id = earlier WHERE case_id = whole.id AND at < cut;
      UPDATE proposals SET case_id = earlier WHERE case_id = whole.id AND created_at < cut;
      UPDATE trace.steps SET case_id = earlier WHERE merchant_id = whole.merchant_id AND case_id = whole.id AND at < cut;
      -- A triage card that still calls for staff stays with the part that they must answer.
      UPDATE outbox SET case_id = earlier, lane = replace(lane, whole.id::text, earlier::text)
      WHERE case_id = whole.id AND at < cut
        AND (type = 'reply' OR (whole.hand_off_reason IS NULL AND NOT whole.awaiting_link));

      UPDATE cases SET
        opened_at = cut,
        first_reply_at = (SELECT min(at) FROM outbox WHERE case_id = whole.id AND type = 'reply')
      WHERE id = whole.id;
      UPDATE cases SET refund_stage = (
        SELECT CASE
          WHEN bool_or(status IN ('approved', 'paying')) THEN 'executing'
          WHEN bool_or(status = 'pending') THEN 'waiting_approval'
          WHEN bool_or(status = 'waiting_return') THEN 'waiting_return'
        END FROM proposals WHERE case_id = cases.id
      ) WHERE id IN (whole.id, earlier);
      UPDATE cases SET phase = CASE
        WHEN activity IS NOT NULL THEN activity
        WHEN refund_stage = 'executing' THEN refund_stage
        WHEN hand_off_reason IS NOT NULL THEN 'with_staff'
        ELSE coalesce(refund_stage, CASE WHEN closed_at IS NULL THEN 'answered' ELSE 'closed' END)
      END WHERE id IN (whole.id, earlier);
    END LOOP;
  END LOOP;
END $$;
