import { isAboutAnOrder, procedureOf } from "../../procedures/built-in.ts";
import type { Progress } from "../progress.ts";
import { addFacts, type Fact, factsOfKind } from "../tools/facts.ts";
import type { Run } from "./run.ts";
import { traceIds } from "./run.ts";

/** Fetches what a usual request needs, so that one model call is enough. */
export async function prefetch({ request: { hints }, records, trace }: Run, progress: Progress): Promise<void> {
  const started = performance.now();
  const asks = hints.also ? [hints, hints.also] : [hints];
  const own: Fact[] = records.isLinked ? await records.mentioned(hints.mentions) : [];
  if (own.length === 0 && records.isLinked) {
    if (asks.some(({ intent }) => procedureOf(intent) === "refund-status"))
      own.push(...(await records.recentRefunds()));
    if (asks.some(({ intent }) => isAboutAnOrder(intent) && procedureOf(intent) !== "refund-status"))
      own.push(await records.orders());
  }
  const placedAt = factsOfKind(own, "order").at(-1)?.placedAt;
  const passages = await Promise.all(
    asks.filter(({ text }) => text).map(({ text }) => records.passages(text, placedAt)),
  );
  progress.facts = addFacts(addFacts([], own), passages.flat());
  trace.push({
    step: "prepare",
    outcome: progress.procedure,
    sourceIds: traceIds(progress.facts),
    durationMs: performance.now() - started,
  });
}
