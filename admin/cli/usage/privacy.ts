import { type Command, Option } from "commander";
import { languages } from "./choices.ts";
import { lazily, merchantCommand, personCommand } from "./options.ts";

export function addPrivacyCommands(program: Command): void {
  personCommand(program, "remember", "save a person's reply language, with their consent")
    .requiredOption("--language <zh|en>", "the language")
    .option("--consent", "confirm that the person has agreed to this")
    .action(lazily(async () => (await import("../commands/privacy.ts")).rememberLanguage));
  personCommand(program, "forget", "withdraw a person's saved preference").action(
    lazily(async () => (await import("../commands/privacy.ts")).forgetLanguage),
  );

  const customer = program.command("customer").description("link, export and erase people");
  personCommand(customer, "export", "print everything held on a person, as JSON or as a document")
    .addOption(
      new Option("--format <format>", "html is for the person to read").choices(["json", "html"]).default("json"),
    )
    .addOption(new Option("--language <language>", "the document's language, if not their own").choices(languages))
    .option("--internal-notes", "include internal notes and unsent drafts (the default for json)")
    .option("--no-internal-notes", "leave them out (the default for html)")
    .action(lazily(async () => (await import("../commands/privacy.ts")).printExport));
  personCommand(customer, "erase", "erase a person's cases, traces, preference and Slack link")
    .option("--yes", "confirm; this cannot be undone")
    .action(lazily(async () => (await import("../commands/privacy.ts")).erase));
  merchantCommand(customer, "link", "let a Slack user see a customer's orders")
    .requiredOption("--customer <id>", "the customer")
    .requiredOption("--user <slack-id>", "the Slack user")
    .action(lazily(async () => (await import("../commands/privacy.ts")).link));

  merchantCommand(program, "sweep", "remove what has passed its retention period; workers do this hourly")
    .option("--dry-run", "only count what would go")
    .action(lazily(async () => (await import("../commands/privacy.ts")).sweepNow));
  program
    .command("keys")
    .description("manage the encryption keys")
    .command("rotate")
    .description("re-encrypt everything under the newest keys; safe while serving, and resumable")
    .action(lazily(async () => (await import("../commands/privacy.ts")).rotate));
}
