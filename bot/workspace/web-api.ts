import { Hono } from "hono";
import { z } from "zod";
import { homeSchema, messageBlocksSchema, modalSchema } from "./block-kit.ts";
import { asSlackShows, type Posted, refuse, type SimulatedApp, SlackRefusal } from "./directory.ts";
import { RateLimits } from "./rate-limits.ts";
import { redrawModal } from "./visitors.ts";
import type { Workspace } from "./workspace.ts";

type Form = Record<string, string | undefined>;
type Method = (workspace: Workspace, app: SimulatedApp, form: Form, host: string) => object;

const GRANTED_SCOPES =
  "chat:write,channels:history,groups:history,im:history,channels:read,groups:read,users:read,team:read,im:write,reactions:write,files:read,files:write";
const HISTORY_PAGE = 15;
const TRIGGER_LIFE_MS = 3000;

const uploadsSchema = z.array(z.object({ id: z.string() })).min(1);

function contentOf({ text = "", blocks, metadata }: Form): Pick<Posted, "text" | "blocks" | "metadata"> {
  if (!text && !blocks) refuse("no_text");
  if (text.length > 4000) refuse("msg_too_long");
  return {
    text,
    blocks: blocks ? (messageBlocksSchema.safeParse(JSON.parse(blocks)).data ?? refuse("invalid_blocks")) : undefined,
    ...(metadata && { metadata: JSON.parse(metadata) }),
  };
}

function pageOf<Item>(items: Item[], { cursor, limit }: Form, most: number): [Item[], object] {
  const start = Number(cursor ?? 0);
  const end = start + Math.min(Number(limit ?? most), most);
  return [
    items.slice(start, end),
    { has_more: end < items.length, response_metadata: { next_cursor: end < items.length ? String(end) : "" } },
  ];
}

function parentOf(all: Posted[], threadTs: string): Posted {
  const parent = all.find(({ ts }) => ts === threadTs);
  if (parent) return parent;
  const { channel } = all.find(({ thread_ts }) => thread_ts === threadTs) ?? refuse("thread_not_found");
  return { type: "message", subtype: "tombstone", channel, ts: threadTs, user: "USLACKBOT", text: "Deleted." };
}

function history(workspace: Workspace, app: SimulatedApp, form: Form): object {
  const all = workspace.messagesFor(app.user_id, form.channel ?? "");
  const recent = all.filter(({ ts }) => ts > (form.oldest ?? "") && (!form.latest || ts < form.latest));
  const wanted = form.ts
    ? [parentOf(all, form.ts), ...recent.filter(({ thread_ts }) => thread_ts === form.ts)]
    : recent.filter(({ thread_ts }) => !thread_ts).reverse();
  const [page, paging] = pageOf(wanted, form, HISTORY_PAGE);
  const replies = new Map(page.map(({ ts }) => [ts, 0]));
  for (const { thread_ts } of all)
    if (thread_ts && replies.has(thread_ts)) replies.set(thread_ts, (replies.get(thread_ts) ?? 0) + 1);
  const messages = page.map((message) => ({
    ...asSlackShows(message),
    metadata: form.include_all_metadata === "true" ? message.metadata : undefined,
    reply_count: replies.get(message.ts) || undefined,
  }));
  return { messages, ...paging };
}

const METHODS: Record<string, Method> = {
  "auth.test": (_workspace, { token: _token, ...identity }) => identity,

  "users.info": (workspace, _app, { user = "" }) => ({ user: workspace.user(user) }),

  // People of other organisations are not listed.
  "users.list"(workspace, app, form) {
    const own = workspace.directory.users.filter(({ team_id }) => team_id === app.team_id);
    const [members, paging] = pageOf(own, form, 1000);
    return { members, ...paging };
  },

  "users.conversations"(workspace, app, form) {
    const types = (form.types ?? "public_channel").split(",");
    const joined = workspace.directory.channels.filter(
      ({ members, is_im, is_private }) =>
        members.includes(app.user_id) &&
        types.includes(is_im ? "im" : is_private ? "private_channel" : "public_channel"),
    );
    const [page, paging] = pageOf(joined, form, 999);
    return { channels: page.map(({ members: _members, ...channel }) => channel), ...paging };
  },

  "files.info"(workspace, app, { file: id = "" }, host) {
    const messages = workspace.sharesOf(app.user_id, id);
    const file = messages[0]?.files?.find((each) => each.id === id) ?? refuse("file_not_found");
    const shares = { private: Object.fromEntries(messages.map(({ channel, ts }) => [channel, [{ ts }]])) };
    return { file: { ...file, shares, url_private: workspace.files.find(id) && `${host}/files/${id}` } };
  },

  "files.getUploadURLExternal"(workspace, app, { filename, length }, host) {
    if (!filename || !(Number(length) > 0)) refuse("invalid_arguments");
    const file_id = workspace.files.announce(app.user_id, filename, Number(length));
    return { file_id, upload_url: `${host}/upload/${file_id}` };
  },

  "files.completeUploadExternal"(
    workspace,
    { user_id: user, bot_id },
    { files: list = "null", channel_id = "", ...form },
  ) {
    const wanted = uploadsSchema.safeParse(JSON.parse(list)).data ?? refuse("invalid_arguments");
    if (workspace.channelFor(user, channel_id).forbids_uploads) refuse("slack_connect_file_upload_sharing_blocked");
    const files = wanted.map(({ id }) => workspace.files.complete(user, id));
    const { thread_ts, initial_comment: text = "" } = form;
    const message = workspace.record({
      channel: channel_id,
      thread_ts,
      user,
      bot_id,
      text,
      subtype: "file_share",
      files,
    });
    void workspace.announce(channel_id, message);
    return { files: files.map(({ id, name }) => ({ id, title: name })) };
  },

  "conversations.info"(workspace, app, form) {
    const { members, ...channel } = workspace.channelFor(app.user_id, form.channel ?? "");
    const teams = [...new Set(members.map((id) => workspace.findUser(id)?.team_id))];
    return { channel: { ...channel, ...(channel.is_ext_shared && { connected_team_ids: teams.filter(Boolean) }) } };
  },

  // Only an organisation that shares a channel with the app can be seen.
  "team.info"({ directory: { users, channels, teams } }, app, { team: id = app.team_id }) {
    const theirs = new Set(users.flatMap((user) => (user.team_id === id ? user.id : [])));
    if (!channels.some(({ members }) => members.includes(app.user_id) && members.some((each) => theirs.has(each))))
      refuse("team_not_found");
    const name = teams?.find((team) => team.id === id)?.name ?? (id === app.team_id ? app.team : id);
    return { team: { id, name, domain: id.slice(1).toLowerCase() } };
  },

  "conversations.members"(workspace, app, form) {
    const [members, paging] = pageOf(workspace.channelFor(app.user_id, form.channel ?? "").members, form, 1000);
    return { members, ...paging };
  },

  "conversations.open": (workspace, app, { users = "" }) => ({
    channel: { id: workspace.directChannel(app, users).id },
  }),
  "conversations.history": history,
  "conversations.replies": history,

  "chat.postMessage"(workspace, { user_id: user, bot_id }, form) {
    const message = workspace.record({
      channel: form.channel ?? "",
      thread_ts: form.thread_ts,
      user,
      bot_id,
      ...contentOf(form),
    });
    void workspace.announce(message.channel, message);
    return { channel: message.channel, ts: message.ts, message };
  },

  "chat.postEphemeral"(workspace, { user_id: user, bot_id }, { channel = "", thread_ts, ...form }) {
    if (!workspace.channelFor(user, channel).members.includes(form.user ?? "")) refuse("user_not_in_channel");
    return {
      message_ts: workspace.record({ channel, thread_ts, user, bot_id, visible_to: form.user, ...contentOf(form) }).ts,
    };
  },

  "chat.update"(workspace, app, { channel = "", ts = "", ...form }) {
    workspace.channelFor(app.user_id, channel);
    const before = workspace.message(channel, ts);
    if (before.bot_id !== app.bot_id) refuse("cant_update_message");
    if (Buffer.byteLength(form.text ?? "") > 4000) refuse("msg_too_long");
    const former_blocks = [...(before.blocks ?? []), ...(before.former_blocks ?? [])].filter(
      ({ type }) => type === "actions",
    );
    void workspace.change(before, { ...contentOf(form), former_blocks });
    return { channel, ts };
  },

  "assistant.threads.setStatus"(workspace, app, { channel_id = "", thread_ts, status }) {
    workspace.channelFor(app.user_id, channel_id);
    if (!thread_ts || status === undefined) refuse("invalid_arguments");
    workspace.message(channel_id, thread_ts);
    return {};
  },

  "reactions.add"(workspace, _app, { channel = "", timestamp = "", name = "" }) {
    const message = workspace.message(channel, timestamp);
    if (message.reactions?.some((reaction) => reaction.name === name)) refuse("already_reacted");
    workspace.save({ ...message, reactions: [...(message.reactions ?? []), { name, count: 1 }] });
    return {};
  },

  "views.open"(workspace, app, { trigger_id = "", view = "null" }) {
    const trigger = workspace.triggers.get(trigger_id) ?? refuse("invalid_trigger_id");
    if (trigger.used) refuse("exchanged_trigger_id");
    if (Date.now() - trigger.at > TRIGGER_LIFE_MS) refuse("expired_trigger_id");
    const modal = {
      id: `V${trigger_id}`,
      hash: workspace.nextTs(),
      app,
      view: modalSchema.safeParse(JSON.parse(view)).data ?? refuse("invalid_arguments"),
    };
    trigger.used = true;
    workspace.modals.set(trigger.user, modal);
    workspace.changes.emit("change");
    return { view: { id: modal.id } };
  },

  "views.update"(workspace, app, { view_id, hash, view = "null" }) {
    const [user, open] =
      [...workspace.modals].find(([, modal]) => modal.id === view_id && modal.app === app) ?? refuse("not_found");
    if (hash && hash !== open.hash) refuse("hash_conflict");
    redrawModal(workspace, user, JSON.parse(view));
    return { view: { id: open.id } };
  },
  "views.publish"(workspace, app, { user_id = "", view = "null" }) {
    const home = {
      id: `VHOME${workspace.user(user_id).id}`,
      hash: workspace.nextTs(),
      app,
      view: homeSchema.safeParse(JSON.parse(view)).data ?? refuse("invalid_arguments"),
    };
    workspace.homes.set(user_id, home);
    workspace.changes.emit("change");
    return { view: { id: home.id } };
  },
};

function fileHost(workspace: Workspace): Hono {
  return new Hono()
    .get("/files/:id", (c) => {
      const app = workspace.directory.apps.find(({ token }) => `Bearer ${token}` === c.req.header("authorization"));
      const file = workspace.files.find(c.req.param("id"));
      // Slack answers a stranger with its sign-in page, and no error.
      if (!app || !file || workspace.sharesOf(app.user_id, file.id).length === 0)
        return c.html("<!DOCTYPE html><title>Sign in to Slack</title>");
      return c.body(workspace.files.bytesOf(file.id), 200, { "content-type": file.mimetype });
    })
    .post("/upload/:id", async (c) => {
      const isForm = c.req.header("content-type")?.startsWith("multipart/form-data");
      const sent = isForm ? [...(await c.req.formData()).values()].find((part) => typeof part !== "string") : c.req;
      const bytes = Buffer.from((await sent?.arrayBuffer()) ?? new ArrayBuffer(0));
      return workspace.files.upload(c.req.param("id"), bytes) ? c.text(`OK - ${bytes.length}`) : c.text("Failed", 400);
    });
}

/** The part of Slack's Web API that a support bot uses. Null lifts the rate limits. */
export function webApi(workspace: Workspace, limits: RateLimits | null = new RateLimits()): Hono {
  return fileHost(workspace).post("/api/:method", async (c) => {
    const name = c.req.param("method");
    const form: Form = Object.fromEntries(new URLSearchParams(await c.req.text()));
    const token = c.req.header("authorization")?.replace(/^Bearer /, "") ?? form.token;
    try {
      const app = workspace.directory.apps.find((each) => each.token === token) ?? refuse("invalid_auth");
      const method = (Object.hasOwn(METHODS, name) && METHODS[name]) || refuse("unknown_method");
      const waitSeconds = limits?.take(app.team_id, name, form.channel);
      if (waitSeconds) return c.json({ ok: false, error: "ratelimited" }, 429, { "retry-after": String(waitSeconds) });
      return c.json({ ok: true, ...method(workspace, app, form, c.req.url.split("/api/")[0] ?? "") }, 200, {
        "x-oauth-scopes": GRANTED_SCOPES,
      });
    } catch (error) {
      if (error instanceof SlackRefusal) return c.json({ ok: false, error: error.message });
      throw error;
    }
  });
}
