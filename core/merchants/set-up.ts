import { sql } from "drizzle-orm";
import type { Tx } from "../platform/db/store.ts";
import { readSecret, saveSecret } from "../platform/keys/secrets.ts";
import { type Actor, audit } from "./audit.ts";
import { currentMerchant, lockSetUp } from "./merchants.ts";
import type { Settings } from "./settings.ts";
import { FIRST_ADMIN, saveStaff } from "./staff.ts";
import { merchants } from "./tables.ts";

/** For the steps whose state cannot be read from what they made. It changes no behaviour, so it is not audited. */
export async function markStep(tx: Tx, step: string, mark: Settings["setUpSteps"][string]): Promise<void> {
  await lockSetUp(tx);
  const setUpSteps = { ...(await currentMerchant(tx)).settings.setUpSteps, [step]: mark };
  await tx.update(merchants).set({ settings: sql`${merchants.settings} || ${JSON.stringify({ setUpSteps })}::jsonb` });
}

/** They may approve nothing: an approval names a person whom Slack knows. */
export async function addFirstAdmin(tx: Tx, actor: Actor): Promise<void> {
  const name = (await currentMerchant(tx)).language === "zh" ? "首位管理员" : "First admin";
  await saveStaff(tx, actor, {
    slackId: FIRST_ADMIN,
    name,
    rights: ["read_cases", "read_traces", "edit_policy", "administer"],
  });
}

/** How a merchant's own Slack app is heard: its app-level token for Socket Mode, or else its signing secret. */
export function readSlackAppSecret(tx: Tx): Promise<string | null> {
  return readSecret(tx, "slack_app_secret");
}

export async function saveSlackAppSecret(tx: Tx, actor: Actor, secret: string): Promise<void> {
  await saveSecret(tx, "slack_app_secret", secret);
  await audit(tx, actor, "merchant.secret_changed", "slack_app_secret");
}

export function isAppToken(secret: string): boolean {
  return secret.startsWith("xapp-");
}
