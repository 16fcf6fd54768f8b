import { isAboutAnOrder, procedureOf } from "../../procedures/built-in.ts";
import type { Hints } from "../offline/hints.ts";
import { mentionOf } from "../offline/reading/message.ts";
import { sectionsFor } from "../offline/sections.ts";
import type { Progress } from "../progress.ts";
import { addFacts, type Fact, factsOfKind } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import type { Run } from "./run.ts";
import { traceIds } from "./run.ts";

/** Fetches what a usual request needs, so that one model call is enough. */
export async function prefetch({ request: { hints }, records, trace }: Run, progress: Progress): Promise<void> {
  const started = performance.now();
  const own = records.isLinked ? await ownRecords(hints, records) : [];
  const placedAt = factsOfKind(own, "order").at(-1)?.placedAt;
  const passages = await Promise.all([hints, ...hints.also].map((ask) => sectionsFor(ask, records, placedAt)));
  progress.facts = addFacts(addFacts([], own), passages.flat());
  trace.push({
    step: "prepare",
    outcome: progress.procedure,
    sourceIds: traceIds(progress.facts),
    durationMs: performance.now() - started,
  });
}

async function ownRecords(hints: Hints, records: Records): Promise<Fact[]> {
  const asks = [hints, ...hints.also];
  const numbers = new Map(asks.flatMap(({ orders }) => orders).map((each) => [each.key, each]));
  const own = await records.mentioned([...numbers.values()]);
  const unplaced = asks.filter(({ intent, orders }) => isAboutAnOrder(intent) && (!own.length || !orders.length));
  const onRefunds = unplaced.filter(
    ({ intent }) => procedureOf(intent) === "refund-status" || intent === "refund/decline",
  );
  if (onRefunds.length > 0) {
    // "My refund" is this case's, if it has one.
    const requested = factsOfKind(await records.mentioned(hints.before?.requested?.map(mentionOf) ?? []), "refunds");
    own.push(...(requested.length > 0 ? requested : await records.recentRefunds()));
  }
  return unplaced.length > onRefunds.length ? [...own, await records.orders()] : own;
}
