import { sql } from "drizzle-orm";
import { statement } from "../platform/db/statements.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { groupBy } from "../values/groups.ts";
import { lockCase } from "./cases.ts";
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
