import type { Command } from "commander";
import { Option } from "commander";
import { appManifest } from "../../../bot/manifest.ts";
import { retryFailed } from "../../../core/cases/outbox/dispatch.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { bindChannel, findChannel } from "../../../core/merchants/channels.ts";
import { changeSettings, createMerchant, currentMerchant } from "../../../core/merchants/merchants.ts";
import { choosePayments } from "../../../core/merchants/payments.ts";
import { PROVIDERS, type Settings } from "../../../core/merchants/settings.ts";
import { findStaff, saveStaff } from "../../../core/merchants/staff.ts";
import { CHANNEL_MODES, type ChannelMode, RIGHTS, type Right } from "../../../core/merchants/tables.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { readConfig } from "../config.ts";
import { type MerchantOptions, merchantCommand } from "../options.ts";
import { print, report } from "../output.ts";
import { asMerchant, withStore } from "../session.ts";

export function addMerchantCommands(program: Command): void {
  const group = program.command("merchant").description("manage merchants");
  merchantCommand(group, "set", "choose the payment provider and the staff channels; the site has every other setting")
    .addOption(
      new Option("--provider <name>", "stripe reads STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET").choices(PROVIDERS),
    )
    .option("--approvals-channel <id>", "the private channel for refund cards")
    .option("--triage-channel <id>", "the private channel for hand-offs")
    .action(async ({ merchant, json, provider, ...channels }: MerchantOptions & Partial<Settings>) => {
      const { STRIPE_SECRET_KEY: stripeKey, STRIPE_WEBHOOK_SECRET: webhookSecret } = readConfig();
      const { settings } = await asMerchant(merchant, async (tx) => {
        if (provider)
          await choosePayments(
            tx,
            "cli",
            provider === "stripe" ? { provider, stripeKey, webhookSecret } : { provider },
          );
        await changeSettings(tx, "cli", channels);
        await retryFailed(tx);
        return currentMerchant(tx);
      });
      report({ json }, settings, "Saved.");
    });
  merchantCommand(group, "api-key <name>", "issue a key for the REST API; revoke it on the site").action(
    async (name: string, options: MerchantOptions) => {
      const key = await asMerchant(options.merchant, (tx) => issueApiKey(tx, "cli", name));
      report(options, { key }, key);
    },
  );
  group
    .command("create <id>")
    .description("add a merchant")
    .requiredOption("--currency <code>", "such as CNY or USD")
    .requiredOption("--time-zone <zone>", "such as Asia/Shanghai")
    .option("--name <name>", "the name that staff and the model see")
    .option("--language <zh|en>", "the language of staff cards, and of replies when nothing else decides", "en")
    .action(async (id: string, details: Parameters<typeof createMerchant>[2]) => {
      await withStore((store) => store.within(id, (tx) => createMerchant(tx, "cli", details)));
      print(`Created the merchant "${id}".`);
    });

  merchantCommand(
    program.command("staff").description("manage staff"),
    "add <slack-id>",
    "add a member of staff, or change their rights",
  )
    .requiredOption("--name <name>", "their name")
    .option("--rights <list>", "separated by commas", RIGHTS.join())
    .action(async (slackId: string, { merchant, name, rights }: MerchantOptions & { name: string; rights: string }) => {
      await asMerchant(merchant, async (tx) => {
        const { limitMinor } = (await findStaff(tx, slackId)) ?? {};
        await saveStaff(tx, "cli", { slackId, name, limitMinor, rights: rights.split(",") as Right[] });
      });
      print(`${name} may now: ${rights}`);
    });

  merchantCommand(program, "login", "print a one-time link that signs a member of staff in to the site")
    .requiredOption("--user <slack-id>", "the member of staff")
    .action(async (options: MerchantOptions & { user: string }) => {
      const { issueSignInLink } = await import("../../site/auth/auth.ts");
      const link = await withStore((store, config) =>
        issueSignInLink(store, { merchantId: options.merchant, slackId: options.user }, config.QINGHE_PUBLIC_URL),
      );
      report(options, { link }, link);
    });

  const slack = program.command("slack").description("connect a Slack workspace");
  slack
    .command("manifest")
    .description("print the Slack app's manifest: for HTTP when QINGHE_PUBLIC_URL is https, else for Socket Mode")
    .action(() => {
      const { QINGHE_PUBLIC_URL: url } = readConfig();
      console.log(JSON.stringify(appManifest(url?.startsWith("https:") ? url : undefined), null, 2));
    });
  merchantCommand(slack, "bind <channel-id>", "answer customers in a channel")
    .addOption(new Option("--mode <mode>", "when to answer").choices(CHANNEL_MODES).default("all"))
    .action(async (id: string, { merchant, mode }: MerchantOptions & { mode: ChannelMode }) => {
      await asMerchant(merchant, async (tx) =>
        bindChannel(tx, "cli", { name: id, alwaysPrivate: false, ...(await findChannel(tx, id)), id, mode }),
      );
      print(`${id} is bound. Invite the bot to it, if you have not.`);
    });
  merchantCommand(slack, "install", "attach the workspace that SLACK_BOT_TOKEN belongs to").action(
    ({ merchant }: MerchantOptions) =>
      withStore(async (store, { SLACK_BOT_TOKEN: token, SLACK_API_URL: apiUrl }) => {
        if (!token) throw new InputError("Set SLACK_BOT_TOKEN to the app's Bot User OAuth Token");
        const { installWithToken } = await import("../../../bot/install.ts");
        print(`Installed in ${await installWithToken({ store, apiUrl }, "cli", merchant, token)}.`);
      }),
  );
}
