import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, lte, sql } from "drizzle-orm";
import { staffReturnAt } from "../../merchants/business-hours.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { HOUR_MS, later } from "../../values/dates.ts";
import type { Card } from "../outbox/notice.ts";
import { changeCard, noticesWhere, tellTeam } from "../outbox/outbox.ts";
import { outbox } from "../outbox/tables.ts";
import { cases } from "../tables.ts";

const LANE = "triage/loose-ends";
const LISTED_MAX = 10;
/** An edit notifies nobody, so newer loose ends get a new message, but no more often than this. */
const POSTED_AT_MOST_EVERY_MS = HOUR_MS;

const digestsIn = noticesWhere((lane) => eq(outbox.lane, lane));

/** The minute's check. Triage has one live list of loose ends: the latest, which follows them as they come and go. */
export async function keepDigest(tx: Tx): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`${tx.merchantId}/${LANE}`}))`);
  const isListed = lte(cases.looseAt, tx.now);
  const [merchant, digests, total, newest] = await Promise.all([
    currentMerchant(tx),
    digestsIn(tx, LANE),
    tx.$count(cases, isListed),
    tx
      .select({ id: cases.id, looseAt: cases.looseAt })
      .from(cases)
      .where(isListed)
      .orderBy(desc(cases.looseAt), cases.id)
      .limit(LISTED_MAX),
  ]);
  const card: Card = { type: "loose_ends", caseIds: newest.map(({ id }) => id), total };
  const latest = digests.at(-1);
  const hasNews = Number(newest[0]?.looseAt ?? 0) > Number(latest?.at ?? 0);
  const mayPost = !staffReturnAt(merchant, tx.now) && !(latest && latest.at > later(tx.now, -POSTED_AT_MOST_EVERY_MS));
  if (hasNews && mayPost) {
    if (latest) {
      await tx
        .delete(outbox)
        .where(and(eq(outbox.lane, LANE), eq(outbox.status, "done"), lte(outbox.position, latest.position - 1)));
      await changeCard(tx, latest.id, { type: "loose_ends", caseIds: [], total: null });
    }
    await tellTeam(tx, card, LANE);
  } else if (latest && !isDeepStrictEqual(latest.body, card)) await changeCard(tx, latest.id, card);
}
