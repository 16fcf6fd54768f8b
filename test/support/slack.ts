import { once } from "node:events";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { listen } from "../../admin/cli/listener.ts";
import { demoDirectory } from "../../admin/demo/cast.ts";
import { openId } from "../../bot/workspace/openid.ts";
import { click, clickInHome, openHome, pickInModal, say, submitModal } from "../../bot/workspace/visitors.ts";
import { webApi } from "../../bot/workspace/web-api.ts";
import { Workspace } from "../../bot/workspace/workspace.ts";

export const SIGNING_SECRET = "signing-secret-for-tests";

/** The demo's simulated Slack on a port of its own, with a record of calls and a way to make them fail. */
export async function startSlack({ rateLimits = true, directory = demoDirectory(), folder = undefined } = {}) {
  const workspace = new Workspace(directory, folder);
  const server = await listen("127.0.0.1", 0);
  const calls = [];
  const faults = [];
  const client = { id: "client", secret: "client-secret-for-tests", redirectUri: "" };
  const app = new Hono()
    .use("/api/:method", async (c, next) => {
      const form = Object.fromEntries(new URLSearchParams(await c.req.text()));
      const call = { method: c.req.param("method"), token: c.req.header("authorization"), ...form };
      calls.push(call);
      const fault = faults.find((each) => each.times > 0 && each.method === call.method && each.when(call));
      if (!fault) return next();
      fault.times -= 1;
      return fault.act(c, next);
    })
    .use("/:kind/:id", async (c, next) => {
      const fault = faults.find((each) => each.times > 0 && each.method === c.req.param("kind"));
      if (!fault) return next();
      fault.times -= 1;
      return fault.act(c, next);
    })
    .route("/", openId(workspace, client))
    .route("/", webApi(workspace, rateLimits ? undefined : null));
  server.answerWith(app);
  return {
    workspace,
    calls,
    client,
    apiUrl: `${server.origin}/api/`,
    fail(method, act, { times = 1, when = (_call) => true } = {}) {
      const fault = { method, act, times, when };
      faults.push(fault);
      return fault;
    },
    mend: () => faults.splice(0),
    stop() {
      workspace.feed.stop();
      return server.close();
    },
  };
}

export const refusing = (error) => (c) => c.json({ ok: false, error });
export const rateLimited = (seconds) => (c) =>
  c.json({ ok: false, error: "ratelimited" }, 429, { "retry-after": String(seconds) });

/** Does what was asked, then drops the connection. */
export async function losingTheReply(c, next) {
  await next();
  c.env.outgoing.destroy();
  c.res = RESPONSE_ALREADY_SENT;
}

/** As if Slack did not echo the app's own posts, which is unverified. */
export function withoutEchoes({ workspace }) {
  const announce = workspace.announce.bind(workspace);
  workspace.announce = async (channel, fields) => fields.bot_id || announce(channel, fields);
}

/** Everything that a message shows, as one string. */
export function shown(message) {
  const texts = [];
  JSON.stringify(message?.blocks ?? { text: message?.text }, (key, value) => {
    if (key === "text" && typeof value === "string") texts.push(value);
    if (value?.type?.startsWith?.("rich_text_"))
      return void texts.push(value.elements.map(({ text }) => text).join(""));
    return value;
  });
  return texts.join("\n").replace(/<!date\^[^|]+\|([^>]+)>/g, "$1");
}

export function buttonsOf(message) {
  return (message.blocks ?? [])
    .filter(({ type }) => type === "actions")
    .flatMap(({ elements }) => elements.map(({ action_id }) => action_id));
}

function controlIn({ blocks }, label) {
  const { action_id, value } = blocks
    .flatMap(({ type, elements }) => (type === "actions" ? elements : []))
    .flatMap((element) => element.options?.map((option) => ({ ...element, ...option })) ?? element)
    .find(({ text }) => text.text === label);
  return { action_id, value };
}

/** One person in the workspace. `settle` runs after each thing they do. */
export function personIn(workspace, user, home, settle = async () => {}) {
  const settled = async (doing) => {
    const result = await doing;
    await settle();
    return result;
  };
  const republished = async (doing) => {
    const before = workspace.homes.get(user);
    await doing();
    while (workspace.homes.get(user) === before) await once(workspace.changes, "change");
    return shown(workspace.homes.get(user).view);
  };
  const fromBot = (channel = home, thread = undefined) =>
    workspace
      .messagesFor(user, channel)
      .filter(({ bot_id, thread_ts }) => bot_id && (!thread || thread_ts === thread.ts));
  const writes = (text, { channel = undefined, thread = undefined, files = undefined } = {}) =>
    say(workspace, {
      ...(files && {
        files: Object.entries(files).map(([name, bytes]) => workspace.files.add(user, name, Buffer.from(bytes))),
      }),
      user,
      channel: channel ?? thread?.channel ?? home,
      text,
      thread_ts: thread?.thread_ts ?? thread?.ts,
    });
  return {
    id: user,
    writes,
    fromBot,
    says: (text, where = {}) => settled(writes(text, where)),
    /** Returns the bot's newest message in the channel, if the question brought one. */
    async asks(text, where = {}) {
      const { channel, ts } = await settled(writes(text, where));
      return fromBot(channel).findLast((message) => message.ts > ts);
    },
    presses: ({ channel, ts }, action_id) => settled(click(workspace, { user, channel, ts, action_id })),
    /** Picks from a card's menu, by the option's label. */
    picks: (card, label) =>
      settled(click(workspace, { user, channel: card.channel, ts: card.ts, ...controlIn(card, label) })),
    opensHome: () => republished(() => openHome(workspace, user)),
    pressesInHome: (label) =>
      settled(clickInHome(workspace, { user, ...controlIn(workspace.homes.get(user).view, label) })),
    home: () => shown(workspace.homes.get(user)?.view),
    form: () => workspace.modals.get(user)?.view,
    /** Chooses in a field of the open form, and waits for the form to be drawn again. */
    async picksInForm(picked, values) {
      const before = workspace.modals.get(user);
      await pickInModal(workspace, user, values, picked);
      while (workspace.modals.get(user) === before) await once(workspace.changes, "change");
    },
    submits: (values) => settled(submitModal(workspace, user, values)),
    /** The files that the bot has shared there, as `[name, text]`. */
    received: (channel = home) =>
      fromBot(channel).flatMap(({ files = [] }) =>
        files.map(({ id, name }) => [name, workspace.files.bytesOf(id).toString()]),
      ),
    lastHeard: (channel = home) => shown(fromBot(channel).at(-1)),
    directMessages: () => fromBot(`D${user.slice(1)}`),
  };
}
