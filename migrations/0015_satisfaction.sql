ALTER TABLE "cases" ADD COLUMN "satisfied" boolean;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "tokens" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "inbox" ADD COLUMN "is_scenario" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "satisfaction_asked_at" timestamp with time zone;
