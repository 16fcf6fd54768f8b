import { and, desc, eq, inArray, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { companies, customers } from "../../customers/tables.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import { channels } from "../../merchants/tables.ts";
import { only, type Tx } from "../../platform/db/store.ts";
import { standingItems } from "../../shop/ledger/standing.ts";
import { isAwaited } from "../../shop/order.ts";
import { orders } from "../../shop/tables.ts";
import { later } from "../../values/dates.ts";
import { InputError, parseInput } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import type { Paging } from "../../values/paging.ts";
import { tellAccount } from "../outbox/outbox.ts";
import { outbox } from "../outbox/tables.ts";
import { HAS_GOODS_TO_SEND } from "./orders.ts";
import { announcements, companyChannels } from "./tables.ts";

export type Announcement = typeof announcements.$inferSelect;

/** Two a second. Slack allows a workspace several hundred posts a minute, and replies must still get through. */
const [POSTS_A_TURN, TURN_MS] = [4, 2000];

const words = z.string().trim().max(3000).default("");
const textSchema = z.object({ en: words, zh: words });
type Text = z.infer<typeof textSchema>;

export interface Recipient {
  id: string;
  name: string;
  /** Null where it has no channel, or one in which Qinghe is off and would hear no reply. */
  channel: { id: string; name: string } | null;
}

/** Every company, or those with these ids. */
export function recipientsAmong(tx: Tx, companyIds?: string[]): Promise<Recipient[]> {
  return tx
    .select({ id: companies.id, name: companies.name, channel: { id: channels.id, name: channels.name } })
    .from(companies)
    .leftJoin(companyChannels, eq(companyChannels.companyId, companies.id))
    .leftJoin(channels, and(eq(channels.id, companyChannels.channelId), ne(channels.mode, "off")))
    .where(companyIds && sql`${companies.id} = any(${sql.param(companyIds)}::text[])`)
    .orderBy(companies.name, companies.id);
}

/** The companies that have ordered one of these variants and not yet been sent it all. */
export async function companiesAwaiting(tx: Tx, variantIds: string[]): Promise<string[]> {
  const open = await tx
    .select({ order: orders, companyId: customers.companyId })
    .from(orders)
    .innerJoin(customers, eq(customers.id, orders.customerId))
    .where(sql`${HAS_GOODS_TO_SEND} and exists (select from jsonb_array_elements(${orders.items}) item
      where item->>'variantId' = any(${sql.param(variantIds)}::text[]))`);
  const waiting = open.filter(({ order }) =>
    standingItems(order).some((item) => variantIds.includes(item.variantId ?? "") && isAwaited(order, item)),
  );
  return [...new Set(waiting.flatMap(({ companyId }) => companyId ?? []))];
}

export function checkedText(given: Partial<Text>): Text {
  const text = parseInput(textSchema, given);
  if (!text.en && !text.zh)
    throw new InputError("Write the notice in at least one language", "请至少用一种语言写下通知").on("en");
  return text;
}

export function textIn(text: Text, language: Language): { text: string; language: Language } {
  const written = text[language] ? language : text.en ? "en" : "zh";
  return { text: text[written], language: written };
}

/** Companies that share a channel get one post between them. Gives the announcement's id. */
export async function announce(tx: Tx, actor: Actor, given: Partial<Text>, companyIds: string[]): Promise<string> {
  const text = checkedText(given);
  const channelIds = [...new Set((await recipientsAmong(tx, companyIds)).flatMap(({ channel }) => channel?.id ?? []))];
  if (channelIds.length === 0) throw new InputError("None of these accounts has a channel", "这些公司都还没有频道");
  const { id } = only(
    await tx
      .insert(announcements)
      .values({ ...text, author: actor, channelIds, at: tx.now })
      .returning(),
  );
  await audit(tx, actor, "announcement.sent", id, { channels: channelIds.length });
  await tx.enqueue("announce", id);
  return id;
}

const laneOf = (id: string, channelId: string): string => `announcement/${id}/${channelId}`;

/** Hands the next few channels to the outbox, with the count of them, so that a restart neither repeats nor skips. */
export async function announceToSome(tx: Tx, id: string): Promise<void> {
  const [found] = await tx.select().from(announcements).where(eq(announcements.id, id)).for("update");
  const next = found?.channelIds.slice(found.queued, found.queued + POSTS_A_TURN) ?? [];
  if (!found || next.length === 0) return;
  const known = await tx.select().from(companyChannels).where(inArray(companyChannels.channelId, next));
  for (const channelId of next) {
    const language = known.find((each) => each.channelId === channelId)?.language ?? "en";
    await tellAccount(tx, laneOf(id, channelId), { type: "announcement", channelId, ...textIn(found, language) });
  }
  const queued = found.queued + next.length;
  await tx.update(announcements).set({ queued }).where(eq(announcements.id, id));
  if (queued < found.channelIds.length) await tx.enqueue("announce", id, later(tx.now, TURN_MS));
}

/** So that a lost job loses no post. */
export async function wakeAnnouncements(tx: Tx): Promise<void> {
  const isUnfinished = sql`${announcements.queued} < cardinality(${announcements.channelIds})`;
  for (const { id } of await tx.select({ id: announcements.id }).from(announcements).where(isUnfinished))
    await tx.enqueue("announce", id);
}

/** No further channel is begun. */
export async function stopAnnouncement(tx: Tx, actor: Actor, id: string): Promise<void> {
  const { channelIds, queued } = announcements;
  const { count } = await tx
    .update(announcements)
    .set({ channelIds: sql`${channelIds}[1:${queued}]` })
    .where(sql`${announcements.id} = ${id} and ${queued} < cardinality(${channelIds})`);
  if (count > 0) await audit(tx, actor, "announcement.stopped", id);
}

export type Progress = Announcement & { posted: number; failed: { channelId: string; errorCode: string | null }[] };

/** Newest first, each with how far it has got. */
export async function listAnnouncements(tx: Tx, { limit, offset }: Paging): Promise<Progress[]> {
  const listed = await tx.select().from(announcements).orderBy(desc(announcements.at)).limit(limit).offset(offset);
  return Promise.all(
    listed.map(async (each) => {
      const lanes = each.channelIds.map((channelId) => laneOf(each.id, channelId));
      const posts = await tx
        .select({ lane: outbox.lane, status: outbox.status, errorCode: outbox.errorCode })
        .from(outbox)
        .where(sql`${outbox.lane} = any(${sql.param(lanes)}::text[])`);
      const failed = posts
        .filter(({ status }) => status === "failed")
        .map(({ lane, errorCode }) => ({ channelId: each.channelIds[lanes.indexOf(lane)] ?? "", errorCode }));
      return { ...each, failed, posted: posts.filter(({ status }) => status === "done").length };
    }),
  );
}
