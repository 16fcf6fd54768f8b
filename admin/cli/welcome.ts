import { findInstallation, isSimulated } from "../../core/merchants/installations.ts";
import { listMerchantIds } from "../../core/merchants/merchants.ts";
import { readSlackAppSecret } from "../../core/merchants/set-up.ts";
import { FIRST_ADMIN, findStaff, listAdminIds } from "../../core/merchants/staff.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { log } from "../../core/platform/telemetry/log.ts";
import { issueSignInLink } from "../site/auth/auth.ts";
import { issueSetUpLink } from "../site/auth/set-up-link.ts";

/** What `serve` prints for whoever has no other way in. An installation that is set up prints none of it. */
export async function waysIn(store: Store, origin: string, simulatesSlack: boolean): Promise<string[]> {
  const link = await issueSetUpLink(store, origin);
  if (link) return [`To set it up, open this link. It works once. 打开此链接开始设置（仅限一次）：\n\n  ${link}\n`];
  const lines: string[] = [];
  for (const merchantId of await listMerchantIds(store)) {
    const [first, installation, [admin]] = await store.within(merchantId, (tx) =>
      Promise.all([findStaff(tx, FIRST_ADMIN), findInstallation(tx), listAdminIds(tx)]),
    );
    const hasLostSlack = isSimulated(installation?.teamId) && !simulatesSlack;
    const slackId = first?.slackId ?? (hasLostSlack && admin);
    if (!slackId) continue;
    const why = hasLostSlack
      ? "was set up with the simulated Slack, which is not running. Add --simulate-slack, or connect real Slack under Set-up"
      : "is not set up yet";
    const signIn = await issueSignInLink(store, { merchantId, slackId }, origin);
    lines.push(`"${merchantId}" ${why}. This link signs you in once, within 15 minutes:\n\n  ${signIn}\n`);
  }
  return lines;
}

export async function warnOfUnheard(store: Store): Promise<void> {
  for (const merchantId of await listMerchantIds(store)) {
    const [installation, secret] = await store.within(merchantId, (tx) =>
      Promise.all([findInstallation(tx), readSlackAppSecret(tx)]),
    );
    if (installation && !secret)
      log.warn(
        { merchantId },
        "neither SLACK_SIGNING_SECRET nor SLACK_APP_TOKEN is set, so no Slack event will be heard",
      );
  }
}
