import { hasAnyEvent } from "../core/cases/inbox/events.ts";
import { listChannels } from "../core/merchants/channels.ts";
import { currentMerchant } from "../core/merchants/merchants.ts";
import { type Check, fail } from "../core/values/check.ts";
import { DAY_MS, later, MINUTE_MS } from "../core/values/dates.ts";
import { scopesLacking } from "./manifest.ts";
import { type BotContext, connectionOf } from "./slack/client.ts";
import { failureOf } from "./slack/failures.ts";
import { readPage } from "./slack/history.ts";
import { timeOf } from "./slack/markup.ts";
import { isStaffOnly } from "./slack/members.ts";

const HOW_TO_HEAR =
  "With `qinghe serve` running, verify the Request URL under Event Subscriptions at api.slack.com/apps " +
  "(Socket Mode needs none), then post in a bound channel.";

/** For `doctor`. */
export async function slackChecks({ store, apiUrl }: BotContext, merchantId: string): Promise<Check[]> {
  const [connection, { settings }, bound, hasHeard] = await store.within(merchantId, (tx) =>
    Promise.all([connectionOf(tx, apiUrl), currentMerchant(tx), listChannels(tx), hasAnyEvent(tx)]),
  );
  if (!connection) return [["Slack", async () => fail("Not installed. Run: qinghe slack install")]];
  const unreachable = (error: unknown): never =>
    fail(`Slack says ${failureOf(error).code}. Check the id, and invite the bot to the channel.`);

  const token = async (): Promise<string> => {
    const { team, response_metadata } = await connection.client.auth
      .test()
      .catch((error: unknown) => fail(`Slack says ${failureOf(error).code}. Install the app again.`));
    const missing = scopesLacking(response_metadata?.scopes);
    return missing.length > 0 ? fail(`Add these scopes and reinstall the app: ${missing.join(", ")}`) : String(team);
  };
  const staffChannel = (id: string | null) => async (): Promise<string> => {
    if (!id) return fail("None is chosen. Run: qinghe merchant set --approvals-channel ID");
    return (await isStaffOnly(connection, id).catch(unreachable))
      ? id
      : fail(`${id} is public or shared, so no card is posted there. Choose a private channel.`);
  };
  const customerChannels = async (): Promise<string> => {
    if (bound.length === 0) fail("None is bound. Run: qinghe slack bind ID");
    for (const { id } of bound) {
      const { channel } = await connection.client.conversations
        .info({ channel: id })
        .catch((error: unknown) => fail(`${id}: Slack says ${failureOf(error).code}. Invite the bot to it.`));
      if (channel?.is_member === false) fail(`${id}: invite the bot to it.`);
    }
    return `${bound.length} bound`;
  };
  // Slack does not say whether a Request URL is verified, but a message that it never sent us does.
  const events = async (): Promise<string> => {
    if (hasHeard) return "arriving";
    const now = store.clock();
    const since = new Date(Math.max(Number(connection.installation.installedAt), Number(now) - DAY_MS));
    for (const { id } of bound) {
      // Slack's lowest tier allows one such read a minute, and being told to wait proves nothing.
      const page = await readPage(connection.client, { channel: id, threadTs: null, since }).catch((error: unknown) =>
        failureOf(error).kind === "wait" ? null : unreachable(error),
      );
      if (page?.messages.some(({ bot_id, subtype, ts }) => !bot_id && !subtype && timeOf(ts) < later(now, -MINUTE_MS)))
        fail(`People have written in ${id}, but Slack has sent no event. ${HOW_TO_HEAR}`);
    }
    return `none has arrived yet. ${HOW_TO_HEAR}`;
  };
  return [
    ["Slack token and scopes", token],
    ["Approvals channel", staffChannel(settings.approvalsChannel)],
    ["Triage channel", staffChannel(settings.triageChannel ?? settings.approvalsChannel)],
    ["Customer channels", customerChannels],
    ["Events from Slack", events],
  ];
}
