import type { Command } from "commander";
import { appManifest } from "../../../bot/manifest.ts";
import { InputError } from "../../../core/language/input-error.ts";
import { createMerchant } from "../../../core/merchants/merchants.ts";
import { findStaff, saveStaff } from "../../../core/merchants/staff.ts";
import { RIGHTS, type Right } from "../../../core/merchants/tables.ts";
import { readConfig } from "../config.ts";
import { type MerchantOptions, merchantCommand } from "../options.ts";
import { print } from "../output.ts";
import { asMerchant, withStore } from "../session.ts";

export function addMerchantCommands(program: Command): void {
  program
    .command("merchant")
    .description("manage merchants")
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

  const slack = program.command("slack").description("connect a Slack workspace");
  slack
    .command("manifest")
    .description("print the Slack app's manifest: for HTTP when QINGHE_PUBLIC_URL is https, else for Socket Mode")
    .action(() => {
      const { QINGHE_PUBLIC_URL: url } = readConfig();
      console.log(JSON.stringify(appManifest(url?.startsWith("https:") ? url : undefined), null, 2));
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
