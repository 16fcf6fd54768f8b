import type { UsersInfoResponse } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Whereabouts } from "../../core/approvals/execution/confirm-asker.ts";
import { MINUTE_MS } from "../../core/values/dates.ts";
import { clip } from "../../core/values/text.ts";
import type { Connection } from "./client.ts";
import { failureOf } from "./failures.ts";

/** Who a Slack user is to the merchant. Whoever cannot be placed is an outsider from a company of their own. */
export type Member =
  | { kind: "colleague" | "bot" }
  | {
      kind: "outsider";
      name: string | null;
      company: string;
      /** Their workspace and its Enterprise organisation. A guest has neither, nor has someone who was deactivated. */
      teamIds: string[];
      isDeactivated: boolean;
    };

const known = new LRUCache<string, Member>({ max: 50_000, ttl: 5 * MINUTE_MS });

const listings = new LRUCache<string, Promise<void>>({ max: 1000, ttl: 4 * MINUTE_MS });

/** Slack describes about 100 users a minute one by one, and the merchant's own a page at a time. */
const [FEW, LOOKUPS_MAX, PAGES_MAX] = [20, 80, 10];

const NAME_MAX = 80;

function keyOf({ client, installation }: Connection, id: string = ""): string {
  return `${client.slackApiUrl}/${installation.teamId}/${id}`;
}

/** An event's own team fields are unreliable in shared channels, so Slack is asked. Throws if it cannot answer. */
export async function memberOf(connection: Connection, slackId: string, { fresh = false } = {}): Promise<Member> {
  const cached = known.get(keyOf(connection, slackId));
  if (cached && !fresh) return cached;
  return place(connection, slackId, (await connection.client.users.info({ user: slackId })).user);
}

function place(connection: Connection, slackId: string, user: UsersInfoResponse["user"]): Member {
  const { installation } = connection;
  const organisation = user?.enterprise_user?.enterprise_id;
  const isGuest = user?.is_restricted || user?.is_ultra_restricted;
  const isHome = user?.team_id === installation.teamId || organisation === installation.enterpriseId;
  const teamIds = isGuest || user?.deleted ? [] : [user?.team_id, organisation].flatMap((id) => id ?? []);
  let member: Member = {
    kind: "outsider",
    name: tidyName(user?.real_name || user?.profile?.real_name || user?.profile?.display_name || user?.name),
    company: (!isGuest && (organisation ?? user?.team_id)) || slackId,
    teamIds,
    isDeactivated: user?.deleted === true,
  };
  if (isHome && !isGuest) member = { kind: "colleague" };
  if (user?.is_bot || slackId === "USLACKBOT") member = { kind: "bot" };
  known.set(keyOf(connection, slackId), member);
  return member;
}

/** A name is anything that its bearer typed. Marks that turn the text around it are dropped. */
export function tidyName(given: string = ""): string | null {
  return clip(given.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ").trim(), NAME_MAX) || null;
}

export function teamsOf(member: Member): string[] {
  return member.kind === "outsider" ? member.teamIds : [];
}

export async function locatePerson(connection: Connection | null, slackId: string): Promise<Whereabouts> {
  if (!connection) return "unknowable";
  try {
    const member = await memberOf(connection, slackId, { fresh: true });
    return { teamIds: teamsOf(member), isDeactivated: member.kind === "outsider" && member.isDeactivated };
  } catch (error) {
    const { kind, code } = failureOf(error);
    if (code === "user_not_found" || code === "user_not_visible") return { teamIds: [], isDeactivated: true };
    return kind === "refused" ? "unknowable" : "ask_later";
  }
}

/** Whether anyone outside the merchant and the person's own company reads the channel, or too many to ask about. */
export async function othersCanRead(
  connection: Connection,
  channel: string,
  slackId: string,
  seen?: Outsider[],
): Promise<boolean> {
  const person = await memberOf(connection, slackId);
  const outsiders = seen ?? (await outsidersIn(connection, channel));
  return outsiders?.some(({ company }) => person.kind !== "outsider" || company !== person.company) ?? true;
}

type Outsider = Extract<Member, { kind: "outsider" }>;

const lastSeen = new LRUCache<string, Outsider[]>({ max: 50_000, ttl: 5 * MINUTE_MS });

/** Null when there are too many to ask about. */
export async function outsidersIn(connection: Connection, channel: string): Promise<Outsider[] | null> {
  const readers: string[] = [];
  for await (const page of connection.client.paginate("conversations.members", { channel, limit: 999 }))
    readers.push(...z.object({ members: z.array(z.string()) }).parse(page).members);
  const unplaced = (): number => readers.filter((id) => !known.has(keyOf(connection, id))).length;
  if (unplaced() > FEW) await placeOwnWorkspace(connection);
  if (unplaced() > LOOKUPS_MAX) return null;
  const members: Member[] = [];
  for (const id of readers) members.push(await memberOf(connection, id));
  const outsiders = members.filter((member) => member.kind === "outsider");
  lastSeen.set(keyOf(connection, channel), outsiders);
  return outsiders;
}

/** Replies that need it at the same time share one listing. What it misses is asked about one by one. */
function placeOwnWorkspace(connection: Connection): Promise<void> {
  const list = async (): Promise<void> => {
    let cursor: string | undefined;
    for (let page = 0; page === 0 || (cursor && page < PAGES_MAX); page += 1) {
      const { members = [], response_metadata } = await connection.client.users.list({ cursor, limit: 999 });
      for (const user of members) if (user.id) place(connection, user.id, user);
      cursor = response_metadata?.next_cursor;
    }
  };
  const listing = listings.get(keyOf(connection)) ?? list().catch(() => {});
  if (!listings.has(keyOf(connection))) listings.set(keyOf(connection), listing);
  return listing;
}

export async function isStaffOnly({ client }: Connection, channelId: string): Promise<boolean> {
  const { channel } = await client.conversations.info({ channel: channelId });
  return channel?.is_private === true && !channel.is_ext_shared && !channel.is_pending_ext_shared;
}

/** The same as `othersCanRead`, as a hint that may be minutes old. It is asked afresh before a reply is sent. */
export function isInACrowd(connection: Connection, channel: string, slackId: string): Promise<boolean> {
  return othersCanRead(connection, channel, slackId, lastSeen.get(keyOf(connection, channel))).catch(() => true);
}
