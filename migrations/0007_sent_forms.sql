CREATE TABLE "sign_in"."sent_forms" (
	"digest" text PRIMARY KEY NOT NULL,
	"at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
GRANT SELECT, INSERT, DELETE ON sign_in.sent_forms TO qinghe_app;
