import { sql } from "drizzle-orm";
import { kept, statement } from "../platform/db/statements.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { deleteSecret, readSecret, saveSecret } from "../platform/keys/secrets.ts";
import { InputError } from "../values/input-error.ts";
import { type Actor, audit } from "./audit.ts";
import { installations } from "./tables.ts";

export type Installation = typeof installations.$inferSelect;
export type NewInstallation = Pick<Installation, "teamId" | "enterpriseId" | "teamName" | "botUserId" | "botId">;

/** Follows the first letter of every id in the Slack that `serve --simulate-slack` starts. */
export const SIMULATED = "SIMULATED";

export function isSimulated(slackId: string | null | undefined): boolean {
  return slackId?.startsWith(SIMULATED, 1) ?? false;
}

export async function install(tx: Tx, actor: Actor, workspace: NewInstallation, token: string): Promise<void> {
  const [owner] = await tx.execute<{ id: string | null }>(sql`select merchant_of_workspace(${workspace.teamId}) as id`);
  if (owner?.id && owner.id !== tx.merchantId) {
    throw new InputError("This Slack workspace already serves another merchant", "这个 Slack 工作区已属于另一个商家");
  }
  const row = { ...workspace, installedAt: tx.now, removedAt: null };
  await tx.insert(installations).values(row).onConflictDoUpdate({ target: installations.merchantId, set: row });
  await saveSecret(tx, "slack_bot_token", token);
  await audit(tx, actor, "slack.installed", workspace.teamId);
}

export async function uninstall(tx: Tx): Promise<void> {
  const [removed] = await tx.update(installations).set({ removedAt: tx.now }).returning();
  await deleteSecret(tx, "slack_bot_token");
  if (removed) await audit(tx, "system", "slack.uninstalled", removed.teamId);
}

const ownInstallation = kept(statement((db) => db.select().from(installations)));

export async function findInstallation(tx: Tx): Promise<Installation | undefined> {
  return (await ownInstallation(tx))[0];
}

export async function activeInstallation(tx: Tx): Promise<(Installation & { token: string }) | null> {
  const [installation, token] = await Promise.all([findInstallation(tx), readSecret(tx, "slack_bot_token")]);
  return installation && token ? { ...installation, token } : null;
}

export async function merchantOfWorkspace(store: Store, teamId: string): Promise<string | null> {
  const [row] = await store.db.execute<{ id: string | null }>(sql`select merchant_of_workspace(${teamId}) as id`);
  return row?.id ?? null;
}
