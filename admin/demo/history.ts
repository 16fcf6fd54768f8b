import { and, inArray, lt, ne } from "drizzle-orm";
import { closeIdle } from "../../core/cases/minute-checks.ts";
import { outbox } from "../../core/cases/outbox/tables.ts";
import { cases } from "../../core/cases/tables.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { DAY_MS, later, MINUTE_MS } from "../../core/values/dates.ts";
import { knowAccounts } from "./history/accounts.ts";
import { MORNINGS } from "./history/mornings.ts";
import { play } from "./history/play.ts";
import { channelOf, saveRegulars } from "./history/regulars.ts";
import { repeatCases } from "./history/repeats.ts";
import { PAST, type Script, WAITING } from "./history/scripts.ts";

/** Other customers' conversations, past and waiting, so that the queue and the reports have something to show. */
export async function seedHistory(store: Store, clock: { now: Date }, today: Date): Promise<void> {
  const stage = { store, clock, orders: 0 };
  const played = new Map<string, Script>();
  await store.within("qinghe", saveRegulars);
  for (const [position, script] of PAST.entries()) {
    clock.now = later(today, -(script.minutesAgo + position * 7) * MINUTE_MS);
    played.set(await play(stage, script, { channel: channelOf(script.who), inSlack: false }), script);
  }
  clock.now = today;
  await store.within("qinghe", async (tx) => {
    // These never happened in the workspace, so they have no cards there.
    await tx.delete(outbox).where(and(inArray(outbox.caseId, [...played.keys()]), ne(outbox.type, "reply")));
    await repeatCases(tx, played);
    // Staff have been through all but the latest loose ends.
    await tx
      .update(cases)
      .set({ looseAt: null })
      .where(lt(cases.looseAt, later(today, -3 * DAY_MS)));
    await closeIdle(tx);
  });
  for (const script of WAITING) {
    clock.now = later(today, -script.minutesAgo * MINUTE_MS);
    await play(stage, script, { channel: channelOf(script.who), inSlack: true });
  }
  for (const { channel, question } of MORNINGS) {
    clock.now = later(today, -question.minutesAgo * MINUTE_MS);
    await play(stage, question, { channel, inSlack: true });
  }
  clock.now = today;
  await store.within("qinghe", knowAccounts);
  // `showInWorkspace` posts what is to be seen, at the time that it was written.
  await store.within("qinghe", (tx) => tx.update(outbox).set({ status: "done" }));
}
