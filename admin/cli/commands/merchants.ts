import { retryFailed } from "../../../core/cases/outbox/dispatch.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { bindChannel, findChannel } from "../../../core/merchants/channels.ts";
import { changeSettings, createMerchant, currentMerchant } from "../../../core/merchants/merchants.ts";
import { checkStaffChannel } from "../../../core/merchants/new-channel.ts";
import { choosePayments } from "../../../core/merchants/payments.ts";
import type { Settings } from "../../../core/merchants/settings.ts";
import { findStaff, saveStaff } from "../../../core/merchants/staff.ts";
import type { ChannelMode, Right } from "../../../core/merchants/tables.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { print, report } from "../output.ts";
import { asMerchant, withStore } from "../session.ts";
import type { MerchantOptions } from "../usage/options.ts";

export async function changeMerchant({
  merchant,
  json,
  provider,
  ...channels
}: MerchantOptions & Partial<Settings>): Promise<void> {
  const { lookUpChannel } = await import("../../../bot/slack/channels.ts");
  const warnings: string[] = [];
  const { settings } = await withStore(async (store, config) => {
    const { STRIPE_SECRET_KEY: stripeKey, STRIPE_WEBHOOK_SECRET: webhookSecret, SLACK_API_URL: apiUrl } = config;
    await store.within(merchant, currentMerchant);
    for (const field of ["approvalsChannel", "triageChannel"] as const) {
      const id = channels[field];
      if (!id) continue;
      const facts = await lookUpChannel({ store, apiUrl }, merchant, id);
      await store.within(merchant, (tx) => checkStaffChannel(tx, id, facts, field));
      if (facts?.audience === "unknown") warnings.push(`The bot cannot see ${id}. Invite it.`);
    }
    return store.within(merchant, async (tx) => {
      if (provider)
        await choosePayments(tx, "cli", provider === "stripe" ? { provider, stripeKey, webhookSecret } : { provider });
      await changeSettings(tx, "cli", channels);
      await retryFailed(tx);
      return currentMerchant(tx);
    });
  });
  report({ json }, settings, ["Saved.", ...warnings].join(" "));
}

export async function printApiKey(name: string, options: MerchantOptions): Promise<void> {
  const key = await asMerchant(options.merchant, (tx) => issueApiKey(tx, "cli", name));
  report(options, { key }, key);
}

export async function addMerchant(id: string, details: Parameters<typeof createMerchant>[2]): Promise<void> {
  await withStore((store) => store.within(id, (tx) => createMerchant(tx, "cli", details)));
  print(`Created the merchant "${id}".`);
}

export async function addStaff(
  slackId: string,
  { merchant, name, rights }: MerchantOptions & { name: string; rights: string },
): Promise<void> {
  await asMerchant(merchant, async (tx) => {
    const { limitMinor } = (await findStaff(tx, slackId)) ?? {};
    await saveStaff(tx, "cli", { slackId, name, limitMinor, rights: rights.split(",") as Right[] });
  });
  print(`${name} may now: ${rights}`);
}

export async function printSignInLink(options: MerchantOptions & { user: string }): Promise<void> {
  const { issueSignInLink } = await import("../../site/auth/auth.ts");
  const link = await withStore((store, config) =>
    issueSignInLink(store, { merchantId: options.merchant, slackId: options.user }, config.QINGHE_PUBLIC_URL),
  );
  report(options, { link }, link);
}

export async function bindSlackChannel(
  id: string,
  { merchant, mode }: MerchantOptions & { mode: ChannelMode },
): Promise<void> {
  await asMerchant(merchant, async (tx) =>
    bindChannel(tx, "cli", { name: id, alwaysPrivate: false, ...(await findChannel(tx, id)), id, mode }),
  );
  print(`${id} is bound. Invite the bot to it, if you have not.`);
}

export function installInSlack({ merchant }: MerchantOptions): Promise<void> {
  return withStore(async (store, { SLACK_BOT_TOKEN: token, SLACK_API_URL: apiUrl }) => {
    if (!token) throw new InputError("Set SLACK_BOT_TOKEN to the app's Bot User OAuth Token");
    const { installWithToken } = await import("../../../bot/install.ts");
    print(`Installed in ${await installWithToken({ store, apiUrl }, "cli", merchant, token)}.`);
  });
}
