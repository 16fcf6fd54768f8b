import { and, desc, eq, inArray, isNull, lt, notInArray, type SQL, sql } from "drizzle-orm";
import { cases, events } from "../cases/tables.ts";
import { peopleOnHold } from "../customers/legal-holds.ts";
import { people } from "../customers/tables.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Settings } from "../merchants/settings.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { traceSteps } from "../platform/db/tables.ts";
import { DAY_MS, later } from "../values/dates.ts";
import { sweeps } from "./tables.ts";

export type Periods = Pick<Settings, "caseRetentionDays" | "traceRetentionDays">;
export type Swept = Pick<typeof sweeps.$inferSelect, "cases" | "events" | "traces">;

const BATCH = 500;

interface Expired {
  cases(tx: Tx): SQL | undefined;
  events(tx: Tx): SQL | undefined;
  traces: SQL | undefined;
}

/** One definition of "expired" for the dry run and the real one. */
async function findExpired(store: Store, merchantId: string, proposed?: Periods): Promise<Expired> {
  return store.within(merchantId, async (tx) => {
    const periods = proposed ?? (await currentMerchant(tx)).settings;
    const caseCutoff = later(tx.now, -periods.caseRetentionDays * DAY_MS);
    const heldCases = await tx
      .select({ id: cases.id })
      .from(cases)
      .where(inArray(cases.personId, peopleOnHold(tx)));
    const heldAuthors = (within: Tx) =>
      within
        .select({ id: people.slackId })
        .from(people)
        .where(inArray(people.id, peopleOnHold(within)));
    return {
      // Any other phase waits on staff, a return or money.
      cases: (within) =>
        and(
          inArray(cases.phase, ["closed", "answered"]),
          eq(cases.awaitingLink, false),
          lt(cases.activeAt, caseCutoff),
          notInArray(cases.personId, peopleOnHold(within)),
        ),
      events: (within) =>
        and(lt(events.at, caseCutoff), sql`not coalesce(${inArray(events.author, heldAuthors(within))}, false)`),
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
    cases: await tx.$count(cases, expired.cases(tx)),
    events: await tx.$count(events, expired.events(tx)),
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
    cases: await inBatches(() => store.within(merchantId, (tx) => deleteBatch(tx, cases, expired.cases(tx)))),
    events: await inBatches(() => store.within(merchantId, (tx) => deleteBatch(tx, events, expired.events(tx)))),
    traces: await inBatches(() => store.withinTraces(merchantId, (tx) => deleteBatch(tx, traceSteps, expired.traces))),
  };
  await store.within(merchantId, async (tx) => {
    await forgetStrangers(tx);
    await tx.delete(sweeps);
    await tx.insert(sweeps).values({ at: tx.now, ...swept });
    if (swept.cases + swept.events + swept.traces > 0) await audit(tx, actor, "retention.swept", merchantId, swept);
  });
  return swept;
}

export async function lastSweep(tx: Tx): Promise<typeof sweeps.$inferSelect | undefined> {
  return (await tx.select().from(sweeps).orderBy(desc(sweeps.at)).limit(1))[0];
}

async function deleteBatch(
  tx: Tx,
  table: typeof cases | typeof events | typeof traceSteps,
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
}
