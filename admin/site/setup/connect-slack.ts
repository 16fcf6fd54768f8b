import { retryFailed } from "../../../core/cases/outbox/dispatch.ts";
import { install, isSimulated, type NewInstallation } from "../../../core/merchants/installations.ts";
import { isAppToken, saveSlackAppSecret } from "../../../core/merchants/set-up.ts";
import { FIRST_ADMIN } from "../../../core/merchants/staff.ts";
import { eraseSimulatedBuyers, forgetSimulatedWorkspace } from "../../../core/privacy/simulation.ts";
import { type SetUpSoFar, setUpSoFar } from "../../../core/reports/set-up.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { moveSessions } from "../auth/auth.ts";
import { done, type FormHandler } from "../routing.tsx";
import type { Fields, Visit } from "../visit.ts";
import { isSlackConnected } from "./steps.ts";

/** Slack vouches for whatever it can before anything is saved. A secret that is left out stays as it was. */
export const connectSlack: FormHandler = {
  async run(visit, { fields }) {
    const { store, within, actor, merchant, member, slackAccess } = visit;
    const soFar = await within(setUpSoFar);
    const isConnected = isSlackConnected(soFar);
    const { token } = fields;
    if (!token && !isConnected) throw new InputError("Paste the bot token.", "请粘贴机器人令牌。").on("token");
    const workspace = token ? await workspaceOf(visit, token, soFar) : undefined;
    const isSameApp = soFar.hasAppSecret && (workspace ?? soFar.workspace)?.teamId === soFar.workspace?.teamId;
    const secret = await appSecretIn(visit, fields, isSameApp);
    if (!workspace && !secret) throw new InputError("Paste what has changed.", "请粘贴需要更换的内容。").on("token");

    const leavesSimulation = workspace && isSimulated(soFar.workspace?.teamId) && !isSimulated(workspace.teamId);
    if (leavesSimulation) await eraseSimulatedBuyers(store, actor, merchant.id);
    await within(async (tx) => {
      if (leavesSimulation) {
        await forgetSimulatedWorkspace(tx, actor);
        await moveSessions(tx, member.slackId, FIRST_ADMIN);
      }
      if (workspace && token) await install(tx, actor, workspace, token);
      if (secret) await saveSlackAppSecret(tx, actor, secret);
      await retryFailed(tx);
    });
    await slackAccess.ownApp?.listen(merchant.id);
    return done("Saved. The secrets are not shown again.", "已保存。这些密钥不会再显示。");
  },
};

const on =
  (field: string) =>
  (error: unknown): never => {
    throw error instanceof InputError ? error.on(field) : error;
  };

async function workspaceOf({ slackAccess }: Visit, token: string, soFar: SetUpSoFar): Promise<NewInstallation> {
  if (!/^xoxb-[!-~]{1,300}$/.test(token))
    throw new InputError(
      "This is not the bot token, which starts with xoxb-.",
      "这不是机器人令牌，它应以 xoxb- 开头。",
    ).on("token");
  if (slackAccess.isSimulated && !token.startsWith("xoxb-simulated"))
    throw new InputError(
      "This is not the simulated app's token. For real Slack, start Qinghe again without --simulate-slack.",
      "这不是模拟应用的令牌。要连接真正的 Slack，请去掉 --simulate-slack 重新启动青禾。",
    ).on("token");
  const workspace = await slackAccess.identify(token).catch(on("token"));
  const former = soFar.workspace;
  const isInUse = soFar.channels.length > 0 || soFar.staff.some(({ slackId }) => slackId !== FIRST_ADMIN);
  if (former && former.teamId !== workspace.teamId && !isSimulated(former.teamId) && isInUse)
    throw new InputError(
      `This token is for ${workspace.teamName}, but your staff and channels are in ${former.teamName}.`,
      `这个令牌属于 ${workspace.teamName}，但您的员工和频道都在 ${former.teamName}。`,
    ).on("token");
  return workspace;
}

async function appSecretIn({ slackAccess, merchant }: Visit, fields: Fields, mayStay: boolean): Promise<string | null> {
  if (!slackAccess.ownApp) return null;
  const { appToken, signingSecret } = fields;
  const secret = appToken ?? signingSecret;
  if (!secret && mayStay) return null;
  if (!secret || (appToken && signingSecret))
    throw new InputError(
      "Qinghe hears from Slack with an app-level token or with a signing secret. Paste one of the two.",
      "青禾需要应用级令牌或签名密钥才能收到 Slack 的消息。请粘贴其中一个。",
    );
  const field = appToken ? "appToken" : "signingSecret";
  if (!/^[!-~]{8,300}$/.test(secret) || secret.startsWith("xox") || isAppToken(secret) !== Boolean(appToken))
    throw (
      appToken
        ? new InputError(
            "This is not an app-level token, which starts with xapp-.",
            "这不是应用级令牌，它应以 xapp- 开头。",
          )
        : new InputError(
            "This is not the signing secret, which is 32 letters and digits.",
            "这不是签名密钥，它应是 32 位字母和数字。",
          )
    ).on(field);
  await slackAccess.ownApp.check(merchant.id, secret).catch(on(field));
  return secret;
}
