import { EventEmitter } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import {
  type Directory,
  finderIn,
  type Posted,
  refuse,
  type SimulatedApp,
  type SimulatedChannel,
  type SimulatedUser,
} from "./directory.ts";
import { EventFeed } from "./event-feed.ts";
import { Files } from "./files.ts";
import { Journal } from "./journal.ts";

/** A modal, or someone's App Home. */
export interface Surface {
  id: string;
  /** Changes whenever the app redraws it. */
  hash: string;
  app: SimulatedApp;
  view: Record<string, unknown>;
}

function isShownTo(member: string, { deleted, visible_to = member }: Posted): boolean {
  return !deleted && visible_to === member;
}

/** A local stand-in for Slack: its state, and the events that changes to it cause. */
export class Workspace {
  readonly directory: Directory;
  readonly feed: EventFeed;
  readonly files: Files;
  readonly changes = new EventEmitter().setMaxListeners(0);
  /** The modal that each person has open. */
  readonly modals = new Map<string, Surface>();
  readonly homes = new Map<string, Surface>();
  readonly triggers = new Map<string, { user: string; at: number; used: boolean }>();
  readonly findUser: (id: string) => SimulatedUser | undefined;
  readonly #findChannel: (id: string) => SimulatedChannel | undefined;
  readonly #messages: Journal<Posted>;
  /** The same messages by channel, and then by their time. */
  readonly #inChannel = new Map<string, Map<string, Posted>>();
  #lastMicroseconds = 0;

  /** With a folder, messages survive a restart. */
  constructor(directory: Directory, folder?: string) {
    if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.directory = directory;
    this.findUser = finderIn(directory.users);
    this.#findChannel = finderIn(directory.channels);
    this.#messages = new Journal(folder && join(folder, "messages.jsonl"));
    for (const message of this.#messages.values()) this.#file(message);
    this.files = new Files(folder);
    this.feed = new EventFeed(folder && join(folder, "events.jsonl"));
    for (const app of directory.apps) {
      const met = directory.channels
        .filter(({ members }) => members.includes(app.user_id))
        .flatMap(({ members }) => members);
      for (const user of new Set(met)) if (user !== app.user_id) this.directChannel(app, user);
    }
  }

  user(id: string): SimulatedUser {
    return this.findUser(id) ?? refuse("user_not_found");
  }

  channelFor(member: string, id: string): SimulatedChannel {
    const channel = this.#findChannel(id) ?? refuse("channel_not_found");
    return channel.members.includes(member)
      ? channel
      : refuse(channel.is_private ? "channel_not_found" : "not_in_channel");
  }

  directChannel(app: SimulatedApp, user: string): SimulatedChannel {
    const { channels, apps } = this.directory;
    const id = `D${this.user(user).id.slice(1)}${apps.findIndex(({ team_id }) => team_id === app.team_id) || ""}`;
    if (!this.#findChannel(id))
      channels.push({
        id,
        name: "Qinghe",
        members: [user, app.user_id],
        is_private: true,
        is_ext_shared: false,
        is_im: true,
      });
    return this.channelFor(user, id);
  }

  /** Oldest first, replies included. */
  messagesFor(member: string, channel: string): Posted[] {
    this.channelFor(member, channel);
    return [...(this.#inChannel.get(channel)?.values() ?? [])].filter((message) => isShownTo(member, message));
  }

  /** The messages that show this file to that member. */
  sharesOf(member: string, fileId: string): Posted[] {
    return this.#messages
      .values()
      .filter((message) => message.files?.some(({ id }) => id === fileId) && isShownTo(member, message))
      .filter(({ channel }) => this.#findChannel(channel)?.members.includes(member));
  }

  message(channel: string, ts: string): Posted {
    const message = this.#messages.get(`${channel}/${ts}`);
    return message && !message.deleted ? message : refuse("message_not_found");
  }

  /** Adds a message, and says nothing of it to the app. A reply to a reply joins the parent's thread. */
  record(draft: Omit<Posted, "type" | "ts">): Posted {
    this.channelFor(draft.user, draft.channel);
    const parent = draft.thread_ts
      ? (this.#messages.get(`${draft.channel}/${draft.thread_ts}`) ?? refuse("thread_not_found"))
      : undefined;
    return this.save({
      type: "message",
      ...draft,
      ts: this.nextTs(),
      thread_ts: parent && (parent.thread_ts ?? parent.ts),
    });
  }

  save(message: Posted): Posted {
    this.#messages.set(`${message.channel}/${message.ts}`, message);
    this.#file(message);
    this.changes.emit("change");
    return message;
  }

  #file(message: Posted): void {
    const { channel, ts } = message;
    this.#inChannel.set(channel, (this.#inChannel.get(channel) ?? new Map()).set(ts, message));
  }

  /** Tells the app of a message event. When two installations share the channel, Slack names only one. */
  async announce(channelId: string, fields: object): Promise<boolean> {
    const channel = this.#findChannel(channelId);
    const app = this.directory.apps.findLast(({ user_id }) => channel?.members.includes(user_id));
    if (!channel || !app) return false;
    const channel_type = channel.is_im ? "im" : channel.is_private ? "group" : "channel";
    return this.feed.emit(
      app,
      { type: "message", channel: channelId, channel_type, ...fields },
      { is_ext_shared_channel: channel.is_ext_shared },
    );
  }

  async change(before: Posted, changes: Partial<Posted>): Promise<void> {
    const message = this.save({ ...before, ...changes });
    const about = message.deleted
      ? { subtype: "message_deleted", deleted_ts: message.ts }
      : { subtype: "message_changed", message };
    await this.announce(message.channel, { ...about, hidden: true, ts: this.nextTs(), previous_message: before });
  }

  /** Stops sending events, and lets go of the pages that are open. */
  close(): void {
    this.feed.stop();
    this.changes.emit("close");
  }

  nextTs(): string {
    this.#lastMicroseconds = Math.max(Date.now() * 1000, this.#lastMicroseconds + 1);
    return String(this.#lastMicroseconds).replace(/\d{6}$/, ".$&");
  }
}
