CREATE SCHEMA "system";
--> statement-breakpoint
CREATE SCHEMA "trace";
--> statement-breakpoint
CREATE SCHEMA "sign_in";
--> statement-breakpoint
CREATE TABLE "cases" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"person_id" uuid NOT NULL,
	"version" integer DEFAULT 0 NOT NULL,
	"phase" text NOT NULL,
	"activity" text,
	"refund_stage" text,
	"procedure" text,
	"language" text NOT NULL,
	"channel" text,
	"thread_ts" text,
	"direct_channel" text,
	"hand_off_reason" text,
	"handed_off_at" timestamp with time zone,
	"chased_at" timestamp with time zone,
	"claimed_by" text,
	"awaiting_link" boolean DEFAULT false NOT NULL,
	"opened_at" timestamp with time zone NOT NULL,
	"first_reply_at" timestamp with time zone,
	"active_at" timestamp with time zone NOT NULL,
	"closed_at" timestamp with time zone,
	"sealed" text
);
--> statement-breakpoint
ALTER TABLE "cases" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "events" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"key" text NOT NULL,
	"lane" text NOT NULL,
	"ts" text NOT NULL,
	"author" text,
	"status" text DEFAULT 'due' NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"error_code" text,
	"at" timestamp with time zone NOT NULL,
	"sealed" text,
	CONSTRAINT "events_merchantId_key_unique" UNIQUE("merchant_id","key")
);
--> statement-breakpoint
ALTER TABLE "events" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "gaps" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "gaps_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"channel" text NOT NULL,
	"thread_ts" text,
	"is_direct" boolean DEFAULT false NOT NULL,
	"since" timestamp with time zone NOT NULL,
	"cursor" text
);
--> statement-breakpoint
ALTER TABLE "gaps" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "inbox" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"case_id" uuid NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "inbox_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"staff_id" text,
	"channel" text,
	"ts" text,
	"thread_ts" text,
	"at" timestamp with time zone NOT NULL,
	"handled" boolean DEFAULT false NOT NULL,
	"uncovered" boolean DEFAULT false NOT NULL,
	"sealed" text,
	CONSTRAINT "inbox_merchantId_channel_ts_caseId_unique" UNIQUE("merchant_id","channel","ts","case_id")
);
--> statement-breakpoint
ALTER TABLE "inbox" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "notes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"case_id" uuid NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "notes_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"actor" text NOT NULL,
	"about" text,
	"at" timestamp with time zone NOT NULL,
	"sealed" text
);
--> statement-breakpoint
ALTER TABLE "notes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "outbox" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"case_id" uuid,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "outbox_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"lane" text NOT NULL,
	"type" text NOT NULL,
	"status" text NOT NULL,
	"edition" integer DEFAULT 1 NOT NULL,
	"channel" text,
	"thread_ts" text,
	"posted_ts" text,
	"attempted_at" timestamp with time zone,
	"attempts" integer DEFAULT 0 NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"not_before" timestamp with time zone,
	"error_code" text,
	"released" boolean DEFAULT false NOT NULL,
	"cited" text[] DEFAULT '{}' NOT NULL,
	"helpful" boolean,
	"at" timestamp with time zone NOT NULL,
	"sealed" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "outbox" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "consent_records" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"person_id" uuid NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "consent_records_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp with time zone NOT NULL,
	"language" text,
	"actor" text NOT NULL,
	"via" text NOT NULL,
	"sealed" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "consent_records" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "customers" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"id" text NOT NULL,
	"name" text NOT NULL,
	"email" text,
	"legal_hold" boolean DEFAULT false NOT NULL,
	CONSTRAINT "customers_merchant_id_id_pk" PRIMARY KEY("merchant_id","id")
);
--> statement-breakpoint
ALTER TABLE "customers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "erasures" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"slack_id_hash" text NOT NULL,
	"erased_at" timestamp with time zone NOT NULL,
	CONSTRAINT "erasures_merchant_id_slack_id_hash_pk" PRIMARY KEY("merchant_id","slack_id_hash")
);
--> statement-breakpoint
ALTER TABLE "erasures" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "link_codes" (
	"hash" text PRIMARY KEY NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"customer_id" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "link_codes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "people" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"slack_id" text,
	"customer_id" text,
	"legal_hold" boolean DEFAULT false NOT NULL,
	"consent_changed_at" timestamp with time zone,
	"unlinked_at" timestamp with time zone,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "people_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "people_merchantId_slackId_unique" UNIQUE("merchant_id","slack_id")
);
--> statement-breakpoint
ALTER TABLE "people" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "preferences" (
	"person_id" uuid PRIMARY KEY NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"field" text NOT NULL,
	"value" text NOT NULL,
	CONSTRAINT "only_language" CHECK ("preferences"."field" = 'language' and "preferences"."value" in ('zh', 'en'))
);
--> statement-breakpoint
ALTER TABLE "preferences" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "system"."keys" (
	"ring" text NOT NULL,
	"key_id" text NOT NULL,
	"probe" text NOT NULL,
	"first_used_at" timestamp with time zone NOT NULL,
	CONSTRAINT "keys_ring_key_id_pk" PRIMARY KEY("ring","key_id")
);
--> statement-breakpoint
CREATE TABLE "secrets" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"id" text NOT NULL,
	"sealed" text NOT NULL,
	CONSTRAINT "secrets_merchant_id_id_pk" PRIMARY KEY("merchant_id","id")
);
--> statement-breakpoint
ALTER TABLE "secrets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "trace"."steps" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"case_id" uuid NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"position" integer GENERATED ALWAYS AS IDENTITY (sequence name "trace"."steps_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1 CYCLE),
	"step" text NOT NULL,
	"tool" text,
	"outcome" text NOT NULL,
	"tokens" integer NOT NULL,
	"duration_ms" integer NOT NULL,
	"sealed" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "trace"."steps" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"name" text NOT NULL,
	"hash" text NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"revoked_at" timestamp with time zone,
	CONSTRAINT "api_keys_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
ALTER TABLE "api_keys" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_log" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "audit_log_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"subject" text NOT NULL,
	"detail" jsonb NOT NULL
);
--> statement-breakpoint
ALTER TABLE "audit_log" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "channels" (
	"id" text PRIMARY KEY NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"name" text NOT NULL,
	"mode" text NOT NULL,
	"always_private" boolean DEFAULT false NOT NULL,
	CONSTRAINT "known_mode" CHECK ("channels"."mode" in ('all', 'mentions', 'shadow', 'off'))
);
--> statement-breakpoint
ALTER TABLE "channels" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "installations" (
	"merchant_id" text PRIMARY KEY DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"team_id" text NOT NULL,
	"enterprise_id" text,
	"team_name" text NOT NULL,
	"bot_user_id" text NOT NULL,
	"bot_id" text NOT NULL,
	"installed_at" timestamp with time zone NOT NULL,
	"removed_at" timestamp with time zone,
	"listening_at" timestamp with time zone,
	CONSTRAINT "installations_teamId_unique" UNIQUE("team_id")
);
--> statement-breakpoint
ALTER TABLE "installations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "merchants" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"currency" text NOT NULL,
	"time_zone" text NOT NULL,
	"language" text NOT NULL,
	"demo" boolean DEFAULT false NOT NULL,
	"settings" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"created_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "merchants" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "staff" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"slack_id" text NOT NULL,
	"name" text NOT NULL,
	"rights" text[] NOT NULL,
	"limit_minor" bigint,
	CONSTRAINT "staff_merchant_id_slack_id_pk" PRIMARY KEY("merchant_id","slack_id")
);
--> statement-breakpoint
ALTER TABLE "staff" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "token_usage" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"day" date NOT NULL,
	"tokens" integer NOT NULL,
	CONSTRAINT "token_usage_merchant_id_day_pk" PRIMARY KEY("merchant_id","day")
);
--> statement-breakpoint
ALTER TABLE "token_usage" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "policy_revisions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"policy_id" text NOT NULL,
	"number" integer NOT NULL,
	"status" text NOT NULL,
	"document" jsonb NOT NULL,
	"has_rules" boolean NOT NULL,
	"edition" integer DEFAULT 1 NOT NULL,
	"effective_at" timestamp with time zone,
	"for_earlier_orders" boolean DEFAULT false NOT NULL,
	"retired_at" timestamp with time zone,
	"saved_at" timestamp with time zone NOT NULL,
	"saved_by" text NOT NULL,
	CONSTRAINT "policy_revisions_merchantId_policyId_number_unique" UNIQUE("merchant_id","policy_id","number"),
	CONSTRAINT "published_has_date" CHECK ("policy_revisions"."status" = 'draft' or "policy_revisions"."effective_at" is not null)
);
--> statement-breakpoint
ALTER TABLE "policy_revisions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "sweeps" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"cases" integer NOT NULL,
	"events" integer NOT NULL,
	"traces" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "sweeps" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "decisions" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"proposal_id" uuid NOT NULL,
	"approver_id" text NOT NULL,
	"verdict" text NOT NULL,
	"reason" text,
	"digest" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "decisions_proposal_id_approver_id_pk" PRIMARY KEY("proposal_id","approver_id")
);
--> statement-breakpoint
ALTER TABLE "decisions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payouts" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"proposal_id" uuid NOT NULL,
	"order_id" text NOT NULL,
	"provider" text NOT NULL,
	"status" text NOT NULL,
	"amount_minor" bigint NOT NULL,
	"currency" text NOT NULL,
	"payment_reference" text,
	"send_by" timestamp with time zone NOT NULL,
	"sends" integer DEFAULT 0 NOT NULL,
	"claimed_by" text,
	"escalated_at" timestamp with time zone,
	"receipt_id" text,
	"failure_code" text,
	"created_at" timestamp with time zone NOT NULL,
	"paid_at" timestamp with time zone,
	CONSTRAINT "payouts_proposalId_unique" UNIQUE("proposal_id"),
	CONSTRAINT "paid_has_receipt" CHECK ("payouts"."status" <> 'paid' or ("payouts"."receipt_id" is not null and "payouts"."paid_at" is not null))
);
--> statement-breakpoint
ALTER TABLE "payouts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "proposals" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"order_id" text NOT NULL,
	"customer_id" text NOT NULL,
	"case_id" uuid,
	"status" text NOT NULL,
	"kind" text NOT NULL,
	"set_by" text,
	"lowered_from_minor" bigint,
	"ground" text,
	"facts" jsonb NOT NULL,
	"wanted" jsonb,
	"lines" jsonb NOT NULL,
	"shipping_minor" bigint NOT NULL,
	"earlier_minor" bigint NOT NULL,
	"amount_minor" bigint NOT NULL,
	"tax_minor" bigint NOT NULL,
	"currency" text NOT NULL,
	"revision_id" uuid,
	"provider" text NOT NULL,
	"digest" text NOT NULL,
	"quorum" integer NOT NULL,
	"requested_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"remind_at" timestamp with time zone,
	"decided_at" timestamp with time zone,
	CONSTRAINT "amount_and_quorum_positive" CHECK ("proposals"."amount_minor" > 0 and "proposals"."quorum" > 0)
);
--> statement-breakpoint
ALTER TABLE "proposals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "quotes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"order_id" text NOT NULL,
	"case_id" uuid,
	"revision_id" uuid,
	"requested" boolean NOT NULL,
	"inputs" jsonb NOT NULL,
	"result" jsonb NOT NULL,
	"at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "quotes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "simulated_ledger" (
	"receipt_id" text PRIMARY KEY NOT NULL,
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"key" text NOT NULL,
	"order_id" text NOT NULL,
	"amount_minor" bigint NOT NULL,
	"currency" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "simulated_ledger_merchantId_key_unique" UNIQUE("merchant_id","key")
);
--> statement-breakpoint
ALTER TABLE "simulated_ledger" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "verifications" (
	"merchant_id" text PRIMARY KEY DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"payouts" integer NOT NULL,
	"mismatches" jsonb NOT NULL
);
--> statement-breakpoint
ALTER TABLE "verifications" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "orders" (
	"merchant_id" text DEFAULT current_setting('qinghe.merchant', true) NOT NULL,
	"id" text NOT NULL,
	"number_key" text NOT NULL,
	"tracking_keys" text[] NOT NULL,
	"customer_id" text,
	"status" text NOT NULL,
	"currency" text NOT NULL,
	"placed_at" timestamp with time zone NOT NULL,
	"delivered_at" timestamp with time zone,
	"items" jsonb NOT NULL,
	"shipping_minor" bigint NOT NULL,
	"total_minor" bigint NOT NULL,
	"shipments" jsonb NOT NULL,
	"invoice" jsonb,
	"outside_refunds" jsonb NOT NULL,
	"reported_totals" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"returned" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"payment_reference" text,
	"version" integer DEFAULT 1 NOT NULL,
	CONSTRAINT "orders_merchant_id_id_pk" PRIMARY KEY("merchant_id","id"),
	CONSTRAINT "amounts_not_negative" CHECK ("orders"."shipping_minor" >= 0 and "orders"."total_minor" >= "orders"."shipping_minor")
);
--> statement-breakpoint
ALTER TABLE "orders" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "sign_in"."accounts" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"user_id" text NOT NULL,
	"account_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"access_token" text,
	"refresh_token" text,
	"id_token" text,
	"access_token_expires_at" timestamp with time zone,
	"refresh_token_expires_at" timestamp with time zone,
	"scope" text,
	"password" text
);
--> statement-breakpoint
CREATE TABLE "sign_in"."sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"user_id" text NOT NULL,
	"token" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"ip_address" text,
	"user_agent" text,
	CONSTRAINT "sessions_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "sign_in"."users" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"name" text NOT NULL,
	"email" text NOT NULL,
	"email_verified" boolean NOT NULL,
	"image" text,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "sign_in"."verifications" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"identifier" text NOT NULL,
	"value" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in"."address" (
	"origin" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
ALTER TABLE "cases" ADD CONSTRAINT "cases_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cases" ADD CONSTRAINT "cases_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gaps" ADD CONSTRAINT "gaps_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inbox" ADD CONSTRAINT "inbox_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inbox" ADD CONSTRAINT "inbox_case_id_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_case_id_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_case_id_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."cases"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "consent_records" ADD CONSTRAINT "consent_records_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "consent_records" ADD CONSTRAINT "consent_records_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "customers" ADD CONSTRAINT "customers_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "erasures" ADD CONSTRAINT "erasures_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "link_codes" ADD CONSTRAINT "link_codes_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "people" ADD CONSTRAINT "people_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "people" ADD CONSTRAINT "people_customer" FOREIGN KEY ("merchant_id","customer_id") REFERENCES "public"."customers"("merchant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "preferences" ADD CONSTRAINT "preferences_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "preferences" ADD CONSTRAINT "preferences_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_log" ADD CONSTRAINT "audit_log_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "channels" ADD CONSTRAINT "channels_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "installations" ADD CONSTRAINT "installations_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "staff" ADD CONSTRAINT "staff_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "token_usage" ADD CONSTRAINT "token_usage_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "policy_revisions" ADD CONSTRAINT "policy_revisions_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sweeps" ADD CONSTRAINT "sweeps_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "decisions" ADD CONSTRAINT "decisions_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "decisions" ADD CONSTRAINT "decisions_proposal_id_proposals_id_fk" FOREIGN KEY ("proposal_id") REFERENCES "public"."proposals"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payouts" ADD CONSTRAINT "payouts_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payouts" ADD CONSTRAINT "payouts_proposal_id_proposals_id_fk" FOREIGN KEY ("proposal_id") REFERENCES "public"."proposals"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_case_id_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."cases"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_revision_id_policy_revisions_id_fk" FOREIGN KEY ("revision_id") REFERENCES "public"."policy_revisions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_order" FOREIGN KEY ("merchant_id","order_id") REFERENCES "public"."orders"("merchant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_case_id_cases_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."cases"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_revision_id_policy_revisions_id_fk" FOREIGN KEY ("revision_id") REFERENCES "public"."policy_revisions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "simulated_ledger" ADD CONSTRAINT "simulated_ledger_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "verifications" ADD CONSTRAINT "verifications_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "orders" ADD CONSTRAINT "orders_merchant_id_merchants_id_fk" FOREIGN KEY ("merchant_id") REFERENCES "public"."merchants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "orders" ADD CONSTRAINT "orders_customer" FOREIGN KEY ("merchant_id","customer_id") REFERENCES "public"."customers"("merchant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sign_in"."accounts" ADD CONSTRAINT "accounts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "sign_in"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sign_in"."sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "sign_in"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "cases_person_id_index" ON "cases" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "cases_merchant_id_active_at_index" ON "cases" USING btree ("merchant_id","active_at");--> statement-breakpoint
CREATE INDEX "cases_merchant_id_phase_active_at_index" ON "cases" USING btree ("merchant_id","phase","active_at");--> statement-breakpoint
CREATE INDEX "cases_merchant_id_opened_at_index" ON "cases" USING btree ("merchant_id","opened_at");--> statement-breakpoint
CREATE INDEX "events_merchant_id_status_lane_index" ON "events" USING btree ("merchant_id","status","lane") WHERE "events"."status" <> 'done';--> statement-breakpoint
CREATE INDEX "events_merchant_id_at_index" ON "events" USING btree ("merchant_id","at");--> statement-breakpoint
CREATE INDEX "inbox_case_id_index" ON "inbox" USING btree ("case_id");--> statement-breakpoint
CREATE INDEX "inbox_merchant_id_channel_thread_ts_index" ON "inbox" USING btree ("merchant_id","channel","thread_ts");--> statement-breakpoint
CREATE INDEX "inbox_merchant_id_at_index" ON "inbox" USING btree ("merchant_id","at") WHERE "inbox"."uncovered";--> statement-breakpoint
CREATE INDEX "notes_case_id_index" ON "notes" USING btree ("case_id");--> statement-breakpoint
CREATE INDEX "notes_merchant_id_kind_at_index" ON "notes" USING btree ("merchant_id","kind","at");--> statement-breakpoint
CREATE INDEX "outbox_merchant_id_lane_position_index" ON "outbox" USING btree ("merchant_id","lane","position");--> statement-breakpoint
CREATE INDEX "outbox_case_id_index" ON "outbox" USING btree ("case_id");--> statement-breakpoint
CREATE INDEX "outbox_merchant_id_status_index" ON "outbox" USING btree ("merchant_id","status") WHERE "outbox"."status" <> 'done';--> statement-breakpoint
CREATE INDEX "consent_records_person_id_index" ON "consent_records" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "people_merchant_id_customer_id_index" ON "people" USING btree ("merchant_id","customer_id");--> statement-breakpoint
CREATE INDEX "steps_merchant_id_case_id_index" ON "trace"."steps" USING btree ("merchant_id","case_id");--> statement-breakpoint
CREATE INDEX "steps_merchant_id_at_index" ON "trace"."steps" USING btree ("merchant_id","at");--> statement-breakpoint
CREATE INDEX "audit_log_merchant_id_id_index" ON "audit_log" USING btree ("merchant_id","id");--> statement-breakpoint
CREATE INDEX "audit_log_merchant_id_subject_index" ON "audit_log" USING btree ("merchant_id","subject");--> statement-breakpoint
CREATE UNIQUE INDEX "one_draft_per_policy" ON "policy_revisions" USING btree ("merchant_id","policy_id") WHERE "policy_revisions"."status" = 'draft';--> statement-breakpoint
CREATE INDEX "sweeps_merchant_id_at_index" ON "sweeps" USING btree ("merchant_id","at");--> statement-breakpoint
CREATE INDEX "payouts_merchant_id_order_id_index" ON "payouts" USING btree ("merchant_id","order_id");--> statement-breakpoint
CREATE INDEX "payouts_merchant_id_status_index" ON "payouts" USING btree ("merchant_id","status");--> statement-breakpoint
CREATE UNIQUE INDEX "one_live_proposal_per_order" ON "proposals" USING btree ("merchant_id","order_id") WHERE "proposals"."status" in ('waiting_return', 'pending', 'approved', 'paying');--> statement-breakpoint
CREATE INDEX "proposals_merchant_id_order_id_index" ON "proposals" USING btree ("merchant_id","order_id");--> statement-breakpoint
CREATE INDEX "proposals_merchant_id_customer_id_index" ON "proposals" USING btree ("merchant_id","customer_id");--> statement-breakpoint
CREATE INDEX "proposals_merchant_id_status_due_at_index" ON "proposals" USING btree ("merchant_id","status","due_at");--> statement-breakpoint
CREATE INDEX "proposals_merchant_id_created_at_index" ON "proposals" USING btree ("merchant_id","created_at");--> statement-breakpoint
CREATE INDEX "proposals_merchant_id_remind_at_index" ON "proposals" USING btree ("merchant_id","remind_at");--> statement-breakpoint
CREATE INDEX "proposals_case_id_index" ON "proposals" USING btree ("case_id");--> statement-breakpoint
CREATE INDEX "quotes_merchant_id_order_id_index" ON "quotes" USING btree ("merchant_id","order_id");--> statement-breakpoint
CREATE INDEX "quotes_merchant_id_at_index" ON "quotes" USING btree ("merchant_id","at");--> statement-breakpoint
CREATE INDEX "quotes_case_id_index" ON "quotes" USING btree ("case_id");--> statement-breakpoint
CREATE INDEX "orders_merchant_id_customer_id_placed_at_index" ON "orders" USING btree ("merchant_id","customer_id","placed_at");--> statement-breakpoint
CREATE INDEX "orders_merchant_id_number_key_index" ON "orders" USING btree ("merchant_id","number_key");--> statement-breakpoint
CREATE INDEX "orders_merchant_id_placed_at_index" ON "orders" USING btree ("merchant_id","placed_at");--> statement-breakpoint
CREATE INDEX "sessions_user_id_index" ON "sign_in"."sessions" USING btree ("user_id");--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "cases" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "events" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "gaps" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "inbox" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "notes" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "outbox" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "consent_records" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "customers" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "erasures" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "link_codes" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "people" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "preferences" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "secrets" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "trace"."steps" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "api_keys" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "audit_log" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "channels" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "installations" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "merchants" AS PERMISSIVE FOR ALL TO public USING (id = current_setting('qinghe.merchant', true)) WITH CHECK (id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "staff" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "token_usage" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "policy_revisions" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "sweeps" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "decisions" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "payouts" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "proposals" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "quotes" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "simulated_ledger" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "verifications" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));--> statement-breakpoint
CREATE POLICY "own_merchant_only" ON "orders" AS PERMISSIVE FOR ALL TO public USING (merchant_id = current_setting('qinghe.merchant', true)) WITH CHECK (merchant_id = current_setting('qinghe.merchant', true));