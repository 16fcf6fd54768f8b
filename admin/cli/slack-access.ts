import { checkAppToken, identifyToken } from "../../bot/install.ts";
import { appManifest, scopesLacking } from "../../bot/manifest.ts";
import type { OwnApps } from "../../bot/own-apps.ts";
import { channelsOfBot } from "../../bot/slack/channels.ts";
import { type BotContext, type Connection, connectionOf } from "../../bot/slack/client.ts";
import { listColleagues } from "../../bot/slack/colleagues.ts";
import { DEAD_TOKEN, failureOf } from "../../bot/slack/failures.ts";
import { isAppToken } from "../../core/merchants/set-up.ts";
import { InputError } from "../../core/values/input-error.ts";
import type { SlackAccess } from "../site/setup/slack-access.ts";

/** What a simulated Slack can do that a real one cannot. */
export interface Simulation {
  signingSecret: string;
  /** Calls the Request URL, as Slack does when an admin presses Retry. */
  verifyRequestUrl(): Promise<void>;
}

/** Gives the site what it needs of the bot, which it may not import. */
export function slackAccessOf(
  { store, apiUrl }: BotContext,
  ownApps: OwnApps | null,
  simulation?: Simulation,
): SlackAccess {
  const asking =
    <Found>(ask: (connection: Connection) => Promise<Found>) =>
    async (merchantId: string): Promise<Found> => {
      const connection = await store.within(merchantId, (tx) => connectionOf(tx, apiUrl));
      if (!connection) throw new InputError("Connect Slack first.", "请先连接 Slack。");
      return ask(connection).catch((error: unknown) => {
        const { code } = failureOf(error);
        if (DEAD_TOKEN.includes(code))
          throw new InputError(
            `Slack no longer accepts the bot token (${code}). Paste a new one in the Slack step.`,
            `Slack 不再接受这个机器人令牌（${code}）。请在 Slack 这一步粘贴新的令牌。`,
          );
        throw new InputError(
          `Slack did not answer (${code}). Try again in a minute.`,
          `Slack 没有应答（${code}）。请一分钟后再试。`,
        );
      });
    };
  return {
    manifest: appManifest,
    identify: (token) => identifyToken(apiUrl, token),
    scopesLacking: asking(async ({ client }) => scopesLacking((await client.auth.test()).response_metadata?.scopes)),
    colleagues: asking(listColleagues),
    channels: asking(channelsOfBot),
    isSimulated: simulation !== undefined,
    ownApp: ownApps && {
      async check(merchantId, secret) {
        if (simulation && secret !== simulation.signingSecret)
          throw new InputError("This is not the simulated app's signing secret.", "这不是模拟应用的签名密钥。");
        await ownApps.refresh();
        if (ownApps.usersOf(secret).some((user) => user !== merchantId))
          throw new InputError(
            "This app already serves another merchant. Create one of your own.",
            "这个应用已在为另一个商家服务，请创建您自己的应用。",
          );
        if (isAppToken(secret)) await checkAppToken(apiUrl, secret);
      },
      async listen(merchantId) {
        await ownApps.refresh();
        await Promise.all([ownApps.opened(merchantId), simulation?.verifyRequestUrl()]);
      },
      isHeard: (merchantId) => ownApps.isHeard(merchantId),
    },
  };
}
