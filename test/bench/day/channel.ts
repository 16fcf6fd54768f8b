import { DateTime } from "luxon";
import postgresClient from "postgres";
import { listen } from "../../../admin/cli/listener.ts";
import { assemble } from "../../../admin/cli/service.ts";
import { seedTradeAccount } from "../../../admin/demo/trade-account.ts";
import { chatHandlers } from "../../../bot/jobs.ts";
import { tsOf } from "../../../bot/slack/markup.ts";
import { signedHttp } from "../../../bot/workspace/transport.ts";
import { linkPerson } from "../../../core/customers/people.ts";
import { bindChannel } from "../../../core/merchants/channels.ts";
import { install } from "../../../core/merchants/installations.ts";
import { changeSettings, currentMerchant } from "../../../core/merchants/merchants.ts";
import { saveStaff } from "../../../core/merchants/staff.ts";
import { Store } from "../../../core/platform/db/store.ts";
import { keysFromFolder } from "../../../core/platform/keys/key-source.ts";
import { jobHandlers, runJobs } from "../../../core/worker.ts";
import { untilQuiet } from "../../support/desk.ts";
import { copyOfSeed } from "../../support/postgres.ts";
import { SIGNING_SECRET, startSlack } from "../../support/slack.ts";
import { openShop } from "../conversations/shops.ts";

export const CHANNEL = "CDAY";
const APP = { token: "xoxb-simulated-day", team_id: "TDAY", team: "Day", user_id: "UDAYBOT", bot_id: "BDAY" };

/** A shop's bot in one shared channel with the day's people. Its clock stands still but for a tick at each reading. */
export async function openChannel(postgres, { shop, customer, lines, assistant }) {
  const database = await copyOfSeed(postgres);
  // A shop of our own making keeps UTC, and its policies must be in force before the first message.
  const clock = { ms: DateTime.utc().startOf("day").toMillis() };
  const store = await Store.open(database.url, keysFromFolder(postgres.dataDir), () => new Date(++clock.ms));
  const owner = postgresClient(database.url, { max: 3, onnotice() {} });
  const merchantId = await openShop(store, shop === "qinghe" ? "demo" : shop);
  const within = (work) => store.within(merchantId, work);
  if (merchantId === "qinghe") await within(seedTradeAccount);

  const people = [...new Map(lines.toReversed().map((line) => [line.user, line])).values()].map((line, at) => ({
    ...line,
    slackId: `UDAY${at}`,
  }));
  const accounts = (
    await owner`select customer_id from orders where merchant_id = ${merchantId} group by 1 order by count(*) desc, 1`
  ).map((row) => row.customer_id);
  await owner`delete from installations where merchant_id = ${merchantId}`;
  const { timeZone } = await within(async (tx) => {
    const { team_id: teamId, team: teamName, user_id: botUserId, bot_id: botId } = APP;
    await install(tx, "cli", { teamId, teamName, enterpriseId: null, botUserId, botId }, APP.token);
    await bindChannel(tx, "cli", { id: CHANNEL, name: "day", mode: "all", alwaysPrivate: false });
    await changeSettings(tx, "cli", { approvalsChannel: "CDAYSTAFF", triageChannel: "CDAYSTAFF" });
    for (const { user, role, slackId, customer: named } of people) {
      const own = accounts.find((id) => id === user.toLowerCase());
      if (role === "staff") await saveStaff(tx, "cli", { slackId, name: user, rights: ["read_cases"] });
      else
        await linkPerson(
          tx,
          "cli",
          slackId,
          named ?? customer ?? own ?? (merchantId === "qinghe" ? "willow" : accounts[0]),
        );
    }
    return currentMerchant(tx);
  });

  const slack = await startSlack({ rateLimits: false, directory: directoryOf(people) });
  const { workspace, apiUrl } = slack;
  workspace.nextTs = () => tsOf(store.clock());
  const server = await listen("127.0.0.1", 0);
  const parts = { store, assistant, publicUrl: server.origin };
  const service = await assemble({ ...parts, slack: { apiUrl, signingSecret: SIGNING_SECRET } });
  server.answerWith(service.routes);
  const handlers = jobHandlers({ ...parts, chat: chatHandlers({ store, apiUrl }) });
  // The queue goes by the real clock, so the replay ends each fragment's wait itself.
  const waits = [];
  const send = store.boss.send.bind(store.boss);
  store.boss.send = async (queue, job, options) =>
    job.kind === "end_wait"
      ? waits.push({ id: job.id, endsAt: clock.ms + 1000 * options.startAfter })
      : send(queue, job, options);
  const worker = await runJobs(store, { ...handlers, schedule() {} });
  workspace.feed.connect(signedHttp(`${server.origin}/slack/events`, SIGNING_SECRET));

  const today = DateTime.now().setZone(timeZone).toISODate();
  const slackIds = new Map([["qinghe", APP.user_id]]);
  for (const { user, slackId } of people)
    for (const name of [user, user.split(" ")[0]]) slackIds.set(name.toLowerCase(), slackId);
  return {
    assistant,
    clock,
    owner,
    within,
    workspace,
    waits,
    slackIds,
    instantOf: (time) => DateTime.fromISO(`${today}T${time}`, { zone: timeZone }).toMillis(),
    endWait: (messageId) => handlers.end_wait(merchantId, messageId),
    settle: () => untilQuiet(owner, workspace),
    async close() {
      await Promise.all([slack.stop(), server.close(), service.stop(), worker.stop()]);
      await Promise.all([store.close(), owner.end()]);
    },
  };
}

function directoryOf(people) {
  const users = people.map(({ user, role, slackId }) => ({
    id: slackId,
    name: user,
    title: "",
    team_id: role === "staff" ? APP.team_id : "TDAYBUYERS",
  }));
  users.push({ id: APP.user_id, name: "Qinghe", title: "", team_id: APP.team_id, is_bot: true });
  const channel = (id, members, isShared) => ({
    id,
    name: id,
    members: members.map((member) => member.id),
    is_private: !isShared,
    is_ext_shared: isShared,
  });
  const staff = users.filter(({ team_id }) => team_id === APP.team_id);
  return { users, apps: [APP], channels: [channel(CHANNEL, users, true), channel("CDAYSTAFF", staff, false)] };
}
