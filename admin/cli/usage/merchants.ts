import { type Command, Option } from "commander";
import { channelModes, providers, rights } from "./choices.ts";
import { lazily, merchantCommand } from "./options.ts";

export function addMerchantCommands(program: Command): void {
  const merchant = program.command("merchant").description("manage merchants");
  merchantCommand(
    merchant,
    "set",
    "choose the payment provider and the staff channels; the site has every other setting",
  )
    .addOption(
      new Option("--provider <name>", "stripe reads STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET").choices(providers),
    )
    .option("--approvals-channel <id>", "the private channel for refund cards")
    .option("--triage-channel <id>", "the private channel for hand-offs")
    .action(lazily(async () => (await import("../commands/merchants.ts")).changeMerchant));
  merchantCommand(merchant, "api-key <name>", "issue a key for the REST API; revoke it on the site").action(
    lazily(async () => (await import("../commands/merchants.ts")).printApiKey),
  );
  merchant
    .command("create <id>")
    .description("add a merchant")
    .requiredOption("--currency <code>", "such as CNY or USD")
    .requiredOption("--time-zone <zone>", "such as Asia/Shanghai")
    .option("--name <name>", "the name that staff and the model see")
    .option("--language <zh|en>", "the language of staff cards, and of replies when nothing else decides", "en")
    .action(lazily(async () => (await import("../commands/merchants.ts")).addMerchant));

  const staff = program.command("staff").description("manage staff");
  merchantCommand(staff, "add <slack-id>", "add a member of staff, or change their rights")
    .requiredOption("--name <name>", "their name")
    .option("--rights <list>", "separated by commas", rights.join())
    .action(lazily(async () => (await import("../commands/merchants.ts")).addStaff));
  merchantCommand(program, "login", "print a one-time link that signs a member of staff in to the site")
    .requiredOption("--user <slack-id>", "the member of staff")
    .action(lazily(async () => (await import("../commands/merchants.ts")).printSignInLink));

  const slack = program.command("slack").description("connect a Slack workspace");
  slack
    .command("manifest")
    .description("print the Slack app's manifest: for HTTP when QINGHE_PUBLIC_URL is https, else for Socket Mode")
    .action(lazily(async () => (await import("../commands/manifest.ts")).printManifest));
  merchantCommand(slack, "bind <channel-id>", "answer customers in a channel")
    .addOption(new Option("--mode <mode>", "when to answer").choices(channelModes).default("all"))
    .action(lazily(async () => (await import("../commands/merchants.ts")).bindSlackChannel));
  merchantCommand(slack, "install", "attach the workspace that SLACK_BOT_TOKEN belongs to").action(
    lazily(async () => (await import("../commands/merchants.ts")).installInSlack),
  );
}
