import { LRUCache } from "lru-cache";
import { findMentions, numberKey } from "../../shop/order-numbers.ts";
import { type Figure, figuresIn } from "../../values/figures.ts";
import { distinct } from "../../values/groups.ts";
import { plainText } from "../../values/numerals.ts";
import { anyOf } from "../../values/patterns.ts";
import { type Fact, factsOfKind, orderIdsIn } from "../tools/facts.ts";

/** One clause of a draft, and what it is said of. */
interface Clause {
  text: string;
  sentence: string;
  /** The words before it in its sentence. */
  lead: string;
  /** Its sentence and the one before, where its working would stand. */
  working: string;
  /** The orders that it names or, failing that, may be about. Empty when it could be any. */
  orderIds: string[];
  namesOrder: boolean;
}
export type Said = Figure & Clause;
export type Statement = Clause & { figures: Said[] };

const [CONTEXT_CHARACTERS, WORKING_CHARACTERS] = [120, 600];
const SENTENCE_END = /(?<=[.!?])\s|[。!?;\n]/;
/** "And" joins two clauses, unless it stands between two numbers, as in "K-1 and K-2 are paid". */
const CLAUSE_START = anyOf(
  "i",
  /(?<=,)(?!\d{3}\b| 20\d\d\b(?!-))|(?<=\))(?=[和及与、])|(?= (?:but|while|whereas|so) )/,
  /(?<!\d)(?= and )|(?= and (?!(?:order )?[#\w-]{0,20}\d))/,
);
const TURNS_TO_OTHERS = /\b(?:other|both|either|each|first|second|latter|former)\b|另|两[个笔单]|分别|前者|后者/i;

export function sentencesOf(text: string): string[] {
  return plainText(text)
    .split(SENTENCE_END)
    .flatMap((sentence) => sentence.replace(/^[>\s]+/, "").trim() || []);
}

/** Nearly every draft is held against the same sections of policy. */
const policyRead = new LRUCache<string, string[]>({ max: 2000, memoMethod: sentencesOf });

/** What a draft says in its own words: a sentence quoted whole from policy needs no check. */
export function statementsIn(draft: string, facts: Fact[]): Statement[] {
  const ordersNamedIn = orderFinder(facts);
  const goods = goodsOf(facts);
  const quotable = new Set(factsOfKind(facts, "passage").flatMap(({ lines }) => policyRead.memo(lines.join("\n"))));
  const sentences = sentencesOf(draft).filter((sentence) => !quotable.has(sentence));
  let current: string[] = [];
  return sentences.flatMap((sentence, at) => {
    const inSentence = ordersNamedIn(sentence);
    const working = `${sentence} ${sentences[at - 1] ?? ""}`.slice(0, WORKING_CHARACTERS);
    let end = 0;
    return sentence.split(CLAUSE_START).map((text) => {
      const named = ordersNamedIn(text);
      const holders = goods.filter(({ word }) => text.toLowerCase().includes(word)).map(({ orderId }) => orderId);
      if (named.length > 0) current = named;
      else if (TURNS_TO_OTHERS.test(text)) current = [];
      else if (holders.length > 0 && !holders.some((id) => current.includes(id))) current = holders;
      const lead = sentence.slice(Math.max(0, end - CONTEXT_CHARACTERS), end);
      end += text.length;
      // A sentence may name its order only at the end: "You get ¥59 back, for K-2."
      const looksAhead = current.length > 0 && !current.some((id) => inSentence.includes(id));
      const orderIds = looksAhead ? [...current, ...inSentence] : current;
      const clause = { text, sentence, lead, working, orderIds, namesOrder: named.length > 0 };
      return { ...clause, figures: figuresIn(text).map((figure) => ({ ...figure, ...clause })) };
    });
  });
}

export interface RecordLine {
  orderId: string | null;
  kind: Fact["kind"];
  line: string;
}

/**
 * The lines of the records, each with the order that it is about. Orders that were only listed vouch for nothing,
 * unless the draft names or cites them, or has no other order or product to mean.
 */
export function recordsMeant(statements: Statement[], citedIds: string[], facts: Fact[]): RecordLine[] {
  const meant = new Set([
    ...statements.flatMap(({ orderIds }) => orderIds),
    ...orderIdsIn(facts.filter(({ id, kind }) => kind === "order" || citedIds.includes(id))),
  ]);
  const meansAny = meant.size === 0 && !facts.some(({ id, kind }) => kind === "product" && citedIds.includes(id));
  return linesOf(facts)
    .filter(({ orderId }) => !orderId || meansAny || meant.has(orderId))
    .map((record) => ({ ...record, line: plainText(record.line) }));
}

function linesOf(facts: Fact[]): RecordLine[] {
  return facts.flatMap((fact) => {
    if (fact.kind === "passage" || fact.kind === "missing") return [];
    const orderOf = (at: number): string | null => (fact.kind === "orders" ? fact.orderIds[at] : fact.orderId) ?? null;
    const lines = [...fact.lines.map((line, at) => ({ orderId: orderOf(at), line })), ...(fact.asides ?? [])];
    return lines.map((each) => ({ ...each, kind: fact.kind }));
  });
}

/** An order is named by its number, or by one that only its records hold, such as its invoice's. */
function orderFinder(facts: Fact[]): (text: string) => string[] {
  const missing = factsOfKind(facts, "missing").map(({ id }) => id.replace("missing:", ""));
  const [ids, lines] = [distinct([...orderIdsIn(facts), ...missing]), linesOf(facts)];
  const ownerOf = (number: string): (string | null)[] => {
    const owners = distinct(lines.flatMap(({ orderId, line }) => (line.includes(number) ? [orderId] : [])));
    return owners.length === 1 ? owners : [];
  };
  return (text) => {
    const mentions = findMentions(text.replace(/[¥$€£]\s?[\d,.]+/g, " "));
    const named = ids.filter((id) => mentions.some(({ key }) => key === numberKey(id)));
    const owners = mentions.flatMap(({ written, looksLikeOrder }) => (looksLikeOrder ? ownerOf(written) : []));
    return named.length > 0 ? named : ids.filter((id) => owners.includes(id));
  };
}

/** The words by which a draft may point to an order through its goods. A Chinese name ends in what the thing is. */
function goodsOf(facts: Fact[]): { orderId: string; word: string }[] {
  return factsOfKind(facts, "order").flatMap(({ orderId, items }) =>
    items
      .flatMap(({ name, nameZh }) => [name, nameZh ?? ""])
      .flatMap((name) => name.toLowerCase().match(/[a-z]{3,}|\p{sc=Han}{2}(?!\p{sc=Han})/gu) ?? [])
      .map((word) => ({ orderId, word: word.replace(/s$/, "") })),
  );
}
