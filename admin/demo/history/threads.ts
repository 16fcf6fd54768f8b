import { and, eq, inArray, isNotNull, isNull } from "drizzle-orm";
import { cardView } from "../../../bot/views/cards.ts";
import { replyView } from "../../../bot/views/reply.ts";
import type { Posted } from "../../../bot/workspace/directory.ts";
import type { Workspace } from "../../../bot/workspace/workspace.ts";
import { messagesOf } from "../../../core/cases/inbox/messages.ts";
import { isForAccount } from "../../../core/cases/outbox/notice.ts";
import { findNotice, type Notice } from "../../../core/cases/outbox/outbox.ts";
import { outbox } from "../../../core/cases/outbox/tables.ts";
import { cases } from "../../../core/cases/tables.ts";
import { findPerson } from "../../../core/customers/people.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { later } from "../../../core/values/dates.ts";
import { smallTalk } from "./mornings.ts";
import { slackTime } from "./play.ts";

const BOT = { user: "UQINGHE", bot_id: "BQINGHE" };

/**
 * Puts the seeded cases of today, and their triage cards, into the workspace as if they had been posted at the time.
 * Only seeding leaves a notice of such a case done but unposted, so a start that was cut short is finished by the next.
 */
export async function showInWorkspace(tx: Tx, workspace: Workspace): Promise<void> {
  const unposted = await tx
    .select({ id: outbox.id, found: cases })
    .from(outbox)
    .innerJoin(cases, eq(cases.id, outbox.caseId))
    .where(
      and(
        eq(outbox.status, "done"),
        isNull(outbox.postedTs),
        isNotNull(cases.channel),
        inArray(outbox.type, ["reply", "hand_off"]),
      ),
    )
    .orderBy(outbox.position);
  const merchant = await currentMerchant(tx);
  const posts: Posted[] = [];
  for (const found of new Map(unposted.map(({ found }) => [found.id, found])).values()) {
    const user = (await findPerson(tx, found.personId))?.slackId as string;
    for (const { channel, ts, threadTs, body } of await messagesOf(tx, found.id))
      if (channel && ts && body)
        posts.push({
          type: "message",
          channel,
          ts,
          user,
          text: body.text,
          thread_ts: (threadTs !== ts && threadTs) || undefined,
        });
  }
  for (const [position, { id }] of unposted.entries()) {
    const notice = (await findNotice(tx, id)) as Notice;
    const { body, at, threadTs } = notice;
    if (isForAccount(body)) continue;
    const view = body.type === "reply" ? replyView(merchant, notice, body) : await cardView(tx, notice, body);
    const [channel, ts] = [notice.channel ?? "CTRIAGE", slackTime(later(at, position))];
    posts.push({
      type: "message",
      channel,
      ts,
      thread_ts: threadTs ?? undefined,
      ...BOT,
      ...structuredClone(view as object),
    } as Posted);
    await tx.update(outbox).set({ channel, postedTs: ts }).where(eq(outbox.id, id));
  }
  if (posts.length > 0) posts.push(...smallTalk(posts));
  for (const post of posts.sort((a, b) => a.ts.localeCompare(b.ts))) workspace.save(post);
}
