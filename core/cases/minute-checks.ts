import { and, eq, inArray, isNull, lte, or } from "drizzle-orm";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Tx } from "../platform/db/store.ts";
import { DAY_MS, later, MINUTE_MS } from "../values/dates.ts";
import { sayFarewell } from "./desk/farewell.ts";
import { events } from "./inbox/tables.ts";
import { deliveredBy } from "./outbox/outbox.ts";
import { outbox } from "./outbox/tables.ts";
import { cases } from "./tables.ts";

const BATCH = 1000;

/** Jobs are only wake-ups. Whatever is still unfinished a while later is woken again from its own row. */
export async function wakeUnfinished(tx: Tx): Promise<void> {
  const stale = later(tx.now, -MINUTE_MS);
  const unanswered = and(
    inArray(cases.phase, ["investigating", "drafting"]),
    lte(cases.activeAt, later(tx.now, -3 * MINUTE_MS)),
  );
  const unsent = and(
    inArray(outbox.status, ["due", "sending"]),
    lte(outbox.at, stale),
    or(isNull(outbox.notBefore), lte(outbox.notBefore, stale)),
  );
  for (const { lane } of await tx
    .selectDistinct({ lane: events.lane })
    .from(events)
    .where(and(eq(events.status, "due"), lte(events.at, stale)))
    .limit(BATCH)) {
    await tx.enqueue("intake", lane);
  }
  for (const { id } of await tx.select({ id: cases.id }).from(cases).where(unanswered).limit(BATCH))
    await tx.enqueue("advance", id);
  for (const { lane } of await tx.selectDistinct({ lane: deliveredBy }).from(outbox).where(unsent).limit(BATCH))
    await tx.enqueue("deliver", lane);
}

/** Only an answered case is idle: one that waits on staff, a link, a return or money stays open, as does a loose end. */
export async function closeIdle(tx: Tx): Promise<void> {
  const idleSince = later(tx.now, -(await currentMerchant(tx)).settings.idleDays * DAY_MS);
  const isIdle = and(
    eq(cases.phase, "answered"),
    eq(cases.awaitingLink, false),
    isNull(cases.looseAt),
    lte(cases.activeAt, idleSince),
  );
  const batch = tx
    .select({ id: cases.id })
    .from(cases)
    .where(isIdle)
    .limit(20 * BATCH);
  const closed = await tx
    .update(cases)
    .set({ phase: "closed", closedAt: tx.now })
    .where(and(isIdle, inArray(cases.id, batch)))
    .returning();
  const oldestFirst = closed.sort((a, b) => Number(a.activeAt) - Number(b.activeAt));
  const latestOfEach = new Map(oldestFirst.map((each) => [each.personId, each]));
  // After a long outage, a backlog closes without a flood of questions.
  for (const latest of latestOfEach.values())
    if (latest.activeAt > later(idleSince, -2 * DAY_MS)) await sayFarewell(tx, latest, null);
}
