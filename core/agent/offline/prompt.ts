import { isBuiltLike, isIntroducedAsOrder } from "../../shop/order-numbers.ts";
import type { Language } from "../../values/language.ts";
import type { Run } from "../assistant.ts";
import type { Progress } from "../progress.ts";
import { lastWordsIn } from "../request/request.ts";
import { addFacts, type Fact, type FactOf, factsOfKind, orderIdsIn, traceIds } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import type { Hints } from "./hints.ts";
import { withNumbersAs } from "./learning/examples.ts";
import type { Ask } from "./reading/asks.ts";
import { CHARACTERS_READ } from "./reading/message.ts";
import { type Section, sectionsFor } from "./sections.ts";

/** All that the answer to one ask starts from. */
export interface Prompt extends Run {
  ask: Ask;
  hints: Hints;
  language: Language;
  progress: Progress;
  /** The words before it, in this message or else the last, less order numbers. */
  saidLast: string;
  /** What is known of the orders that it is about, and the word that others were not found. */
  own: Fact[];
  orders: FactOf<"order">[];
  /** The sections that may answer it, best first. */
  sections: Section[];
}

export async function promptsFor(hints: Hints, run: Run, progress: Progress): Promise<Prompt[]> {
  const started = performance.now();
  const { records, request, trace } = run;
  const read = await Promise.all([hints, ...hints.also].map(async (ask) => ({ ask, own: await ownFor(ask, records) })));
  const allOwn = read.flatMap(({ own }) => own);
  const placedAt = factsOfKind(allOwn, "order").at(-1)?.placedAt;
  const prompts = await Promise.all(
    read.map(async ({ ask, own }) => {
      const lead = request.text.slice(0, Math.max(0, request.text.indexOf(ask.written))).trim();
      const saidLast = withNumbersAs(" ", (hints.also[0] && lead) || lastWordsIn(request)).slice(0, CHARACTERS_READ);
      // A refund's quote brings the sections that it turns on.
      const sections = ask === hints && hints.wantsRefund ? [] : await sectionsFor(ask, saidLast, records, placedAt);
      const orders = factsOfKind(own, "order");
      return { ...run, ask, hints, language: request.language, progress, saidLast, own, orders, sections };
    }),
  );
  progress.facts = addFacts([], [...allOwn, ...prompts.flatMap(({ sections }) => sections)]);
  const durationMs = performance.now() - started;
  trace.push({ step: "prepare", outcome: progress.procedure, sourceIds: traceIds(progress.facts), durationMs });
  return prompts;
}

/** A SKU or a form's name is no missing order. A number is one when it stands alone, is called one, or is like theirs. */
async function ownFor({ orders, written }: Ask, records: Records): Promise<Fact[]> {
  const own = records.isLinked ? await records.mentioned(orders) : [];
  const theirs = written && own[0] ? orderIdsIn([...own, await records.orders()]) : [];
  const isOrder = (number: string): boolean =>
    theirs.length === 0 || isBuiltLike(number, theirs) || isIntroducedAsOrder(number, written);
  return own.filter(({ kind, id }) => kind !== "missing" || isOrder(id.replace("missing:", "")));
}
