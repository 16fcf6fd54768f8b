import { and, desc, eq, inArray, isNotNull, isNull, lt, not, notInArray, or, type SQL, sql } from "drizzle-orm";
import { events, peoplesThreads } from "../cases/inbox/tables.ts";
import { announcements } from "../cases/news/tables.ts";
import { blankCards } from "../cases/outbox/outbox.ts";
import { outbox } from "../cases/outbox/tables.ts";
import { type Case, cases } from "../cases/tables.ts";
import { isOnHold } from "../customers/legal-holds.ts";
import { customerAt } from "../customers/links.ts";
import { people } from "../customers/tables.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Settings } from "../merchants/settings.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { traceSteps } from "../platform/db/tables.ts";
import { deleteKeepingTotals } from "../reports/period/totals.ts";
import { DAY_MS, later } from "../values/dates.ts";
import { sweeps } from "./tables.ts";

export type Periods = Pick<Settings, "caseRetentionDays" | "traceRetentionDays">;
export type Swept = Pick<typeof sweeps.$inferSelect, "cases" | "events" | "traces">;

const BATCH = 500;

type Expired = Record<keyof Swept, SQL | undefined>;

/** A case that is past its period, and why it is still here. */
export type Overstayer = Pick<Case, "id" | "activeAt" | "phase"> & { customerId: string | null; isHeld: boolean };

// Only these two let a case outlast its period.
const isHeld = isOnHold(cases.personId, cases.openedAt);
const hasUnfinishedMoney = isNotNull(cases.refundStage);

/** One definition of "expired" for the dry run and the real one. */
async function findExpired(store: Store, merchantId: string, proposed?: Periods): Promise<Expired> {
  return store.within(merchantId, async (tx) => {
    const periods = proposed ?? (await currentMerchant(tx)).settings;
    const caseCutoff = later(tx.now, -periods.caseRetentionDays * DAY_MS);
    const heldCases = await tx.select({ id: cases.id }).from(cases).where(isHeld);
    const isByHeldAuthor = sql`exists (
      select from ${people} where ${people.slackId} = ${events.author} and ${isOnHold(people.id, events.at)})`;
    return {
      cases: and(lt(cases.activeAt, caseCutoff), not(isHeld), not(hasUnfinishedMoney)),
      events: and(lt(events.at, caseCutoff), not(isByHeldAuthor)),
      traces: and(
        lt(traceSteps.at, later(tx.now, -periods.traceRetentionDays * DAY_MS)),
        notInArray(
          traceSteps.caseId,
          heldCases.map(({ id }) => id),
        ),
      ),
    };
  });
}

/** Counts what a sweep would remove, under the saved periods or proposed ones. */
export async function previewSweep(store: Store, merchantId: string, proposed?: Periods): Promise<Swept> {
  const expired = await findExpired(store, merchantId, proposed);
  const counts = await store.within(merchantId, async (tx) => ({
    cases: await tx.$count(cases, expired.cases),
    events: await tx.$count(events, expired.events),
  }));
  return {
    ...counts,
    traces: await store.withinTraces(merchantId, async (tx) => tx.$count(traceSteps, expired.traces)),
  };
}

/** Messages, replies, notes and saved facts go with their case. Each batch commits alone, so nothing waits long. */
export async function sweep(store: Store, actor: Actor, merchantId: string): Promise<Swept> {
  const expired = await findExpired(store, merchantId);
  const swept = {
    cases: await inBatches(() => store.within(merchantId, (tx) => deleteCases(tx, expired.cases))),
    events: await inBatches(() => store.within(merchantId, (tx) => deleteBatch(tx, events, expired.events))),
    traces: await inBatches(() => store.withinTraces(merchantId, (tx) => deleteBatch(tx, traceSteps, expired.traces))),
  };
  await store.within(merchantId, async (tx) => {
    await forgetStrangers(tx);
    const cutoff = later(tx.now, -(await currentMerchant(tx)).settings.caseRetentionDays * DAY_MS);
    await tx.delete(peoplesThreads).where(lt(peoplesThreads.at, cutoff));
    await tx.delete(announcements).where(lt(announcements.at, cutoff));
    await tx.delete(outbox).where(and(inArray(outbox.type, ["order_news", "announcement"]), lt(outbox.at, cutoff)));
    await tx.delete(sweeps);
    await tx.insert(sweeps).values({ at: tx.now, ...swept });
    if (swept.cases + swept.events + swept.traces > 0) await audit(tx, actor, "retention.swept", merchantId, swept);
  });
  return swept;
}

export async function lastSweep(tx: Tx): Promise<typeof sweeps.$inferSelect | undefined> {
  return (await tx.select().from(sweeps).orderBy(desc(sweeps.at)).limit(1))[0];
}

/** Oldest first. */
export async function listOverstayers(tx: Tx, page: { limit: number; offset: number }): Promise<Overstayer[]> {
  const cutoff = later(tx.now, -(await currentMerchant(tx)).settings.caseRetentionDays * DAY_MS);
  return tx
    .select({
      id: cases.id,
      activeAt: cases.activeAt,
      phase: cases.phase,
      customerId: customerAt(cases.personId, cases.openedAt),
      isHeld: sql<boolean>`${isHeld}`,
    })
    .from(cases)
    .where(and(lt(cases.activeAt, cutoff), or(isHeld, hasUnfinishedMoney)))
    .orderBy(cases.activeAt, cases.id)
    .limit(page.limit)
    .offset(page.offset);
}

async function deleteCases(tx: Tx, matching: SQL | undefined): Promise<number> {
  const batch = await tx
    .select({ id: cases.id, handOffReason: cases.handOffReason, awaitingLink: cases.awaitingLink })
    .from(cases)
    .where(matching)
    .limit(BATCH)
    .for("update", { skipLocked: true });
  // A card that still calls for staff would be left with buttons that do nothing.
  for (const { id, handOffReason, awaitingLink } of batch) if (handOffReason || awaitingLink) await blankCards(tx, id);
  const ids = batch.map(({ id }) => id);
  return deleteKeepingTotals(tx, ids, { keepsCompany: true });
}

async function deleteBatch(
  tx: Tx,
  table: typeof events | typeof traceSteps,
  matching: SQL | undefined,
): Promise<number> {
  const batch = tx
    .select({ id: table.id })
    .from(table)
    .where(matching)
    .limit(BATCH)
    .for("update", { skipLocked: true });
  return (await tx.delete(table).where(sql`${table.id} = any(array(${batch}))`)).count;
}

async function inBatches(deleteSome: () => Promise<number>): Promise<number> {
  let total = 0;
  for (let deleted = BATCH; deleted === BATCH; total += deleted) deleted = await deleteSome();
  return total;
}

/** Someone who was never linked, gave no consent and has no case left is not worth a row. */
async function forgetStrangers(tx: Tx): Promise<void> {
  const hasCase = sql`exists (select from ${cases} where ${cases.personId} = ${people.id})`;
  const isStranger = and(
    isNull(people.customerId),
    isNull(people.consentChangedAt),
    isNull(people.unlinkedAt),
    eq(people.legalHold, false),
    lt(people.createdAt, later(tx.now, -DAY_MS)),
  );
  await tx.delete(people).where(and(isStranger, sql`not ${hasCase}`));
  // Whoever has no link was named only for their cases' sake.
  const isNamedInVain = and(isNotNull(people.slackName), isNull(people.customerId), eq(people.legalHold, false));
  await tx
    .update(people)
    .set({ slackName: null })
    .where(and(isNamedInVain, sql`not ${hasCase}`));
}
