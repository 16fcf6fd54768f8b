import { and, eq, sql } from "drizzle-orm";
import { statement } from "../platform/db/statements.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { groupBy } from "../values/groups.ts";
import { lockCase } from "./cases.ts";
import type { Activity } from "./phase.ts";
import { type Case, cases } from "./tables.ts";

/** The case moved on while the agent worked: a new message, a member of staff, or another worker. */
export class Overtaken extends Error {}

/** The person's link, or an order's owner, changed while the agent worked. What was read so far may not be used. */
export class AccessChanged extends Overtaken {}

export type Held = Pick<Case, "merchantId" | "id" | "version">;
type Watch = Held & { controller: AbortController };

const LOOK_EVERY_MS = 500;
const watchesOn = new WeakMap<Store, Set<Watch>>();

export async function lockUnchanged(tx: Tx, { id, version }: Held): Promise<Case> {
  const locked = await lockCase(tx, id);
  if (locked?.version !== version) throw new Overtaken();
  return locked;
}

const saveIfUnchanged = statement((db, id, version, activity, language, procedure, sealed, tokens, now) =>
  db
    .update(cases)
    .set({
      version: sql`${cases.version} + 1`,
      activity: sql`${activity}`,
      phase: sql`${activity}`,
      language: sql`${language}`,
      procedure: sql`${procedure}`,
      sealed: sql`${sealed}`,
      tokens: sql`${cases.tokens} + ${tokens}`,
      activeAt: sql`${now}`,
    })
    .where(and(eq(cases.id, id), eq(cases.version, version))),
);

type Checkpoint = Pick<Case, "language" | "procedure" | "sealed"> & { activity: Activity };

/** Saves work in progress under the next version. While the agent works, its activity is the case's phase. */
export async function checkpoint(tx: Tx, { id, version }: Held, saved: Checkpoint, tokens: number): Promise<void> {
  const { activity, language, procedure, sealed } = saved;
  const now = tx.now.toISOString();
  const { count } = await saveIfUnchanged(tx, id, version, activity, language, procedure, sealed, tokens, now);
  if (count === 0) throw new Overtaken();
}

/** Runs a slow call, and aborts it once the case has moved on, in this process or in any other. */
export async function untilOvertaken<T>(
  store: Store,
  held: Held,
  call: (overtaken: AbortSignal) => Promise<T>,
): Promise<T> {
  const watch = { ...held, controller: new AbortController() };
  const watches = watchesOn.get(store) ?? startLooking(store);
  watches.add(watch);
  try {
    return await call(watch.controller.signal);
  } catch (error) {
    throw watch.controller.signal.aborted ? new Overtaken() : error;
  } finally {
    watches.delete(watch);
  }
}

/** One query for each merchant serves all the calls in flight. It stops when there are none. */
function startLooking(store: Store): Set<Watch> {
  const watches = new Set<Watch>();
  const look = async (): Promise<void> => {
    const byMerchant = groupBy([...watches], ({ merchantId }) => merchantId);
    // A look that fails only delays the abort: the commit checks the version too.
    await Promise.allSettled([...byMerchant].map(([merchantId, own]) => abortOvertaken(store, merchantId, own)));
    if (watches.size > 0) setTimeout(look, LOOK_EVERY_MS).unref();
    else watchesOn.delete(store);
  };
  setTimeout(look, LOOK_EVERY_MS).unref();
  watchesOn.set(store, watches);
  return watches;
}

const versionsOf = statement((db, ids) =>
  db.select({ id: cases.id, version: cases.version }).from(cases).where(sql`${cases.id} = any(${ids})`),
);

async function abortOvertaken(store: Store, merchantId: string, watches: Watch[]): Promise<void> {
  const ids = watches.map(({ id }) => id);
  const rows = await store.within(merchantId, (tx) => versionsOf(tx, ids));
  const versions = new Map(rows.map(({ id, version }) => [id, version]));
  for (const { id, version, controller } of watches) if (versions.get(id) !== version) controller.abort();
}
