import { LRUCache } from "lru-cache";
import { type Figure, figuresIn, impliedIn, isSameFigure, wordsAround } from "../../values/figures.ts";
import { decimalPlaces } from "../../values/money.ts";
import { plainText } from "../../values/numerals.ts";
import type { Request } from "../request/request.ts";
import { type Fact, factsOfKind, latestQuotes } from "../tools/facts.ts";
import { factorsIn, isBillOf } from "./arithmetic.ts";
import { type Customer, customerOf, isDenied, isTyped } from "./customers-figures.ts";
import { type RecordLine, type Said, sentencesOf } from "./statements.ts";

export type Given = Pick<Request, "text" | "quoted" | "history" | "today" | "ownProcedures" | "merchant"> & {
  facts: Fact[];
  /** The words stand beside an order or a quote, where any sum would pass for its price. */
  isPricing?: boolean;
};
type Sentence = { sentence: string; figures: Figure[]; topics: RegExp[] };

/** Every figure that a draft's writer was shown, by where it stood. */
export interface Sources extends Given {
  policy: Sentence[];
  /** The policy that is cited, with the notices. Where none is cited, the best matches. */
  cited: Sentence[];
  records: (RecordLine & { figures: Figure[] })[];
  customer: Customer;
  told: Figure[];
  promised: Figure[];
  /** What the rules would refund on each order. */
  quotes: number[];
}

const BEST_MATCHES = 4;
/** What a period is for, the more particular first: "return within 30 days of delivery" is about returns. */
const TOPICS = [
  /warrant|guarantee|保修|质保/i,
  /return|refund|exchang|\bback\b|退|换货|寄回|到账/i,
  /invoice|发票|开票/i,
  /deliver|ship|dispatch|发货|送达|配送/i,
  /\bdata\b|conversation|数据|对话|会话/i,
];
/** "90 days from delivery" says when a period starts, and not what it is for. */
const STARTING_POINT = /\b(?:from|of|after) (?:the )?(?:delivery|invoice)\b|(?:送达|开票|发票)(?:后|之?日)/gi;
const STAFF_SAID = /\b(?:colleague|team|staff)\b|同事|客服|工作人员/i;
const AT_BEST = /\b(?:at least|as (?:soon|little|few) as|from)\b|最快|至少|最少/i;
const isMoney = wordsAround(/[付退收欠费价额省减赔要][^,]{0,4}$/, /^(?:钱|\d|.{0,3}[费金款])/);
/** "一天 $8" is a price by the day, and promises no day. The @ stands for the period. */
const RATE = /(?:[$¥€£][\d,.]+|\d ?美?元) ?@(?:[,)]|$)|@ ?(?:就?是|[要收]|is|costs)? ?(?:[$¥€£]|[\d,.]+ ?美?元)/;
export const isRefund = wordsAround(
  /\b(?:refund(?:ed|able)?|(?:get|receive) back)(?: (?:of|you|amount|is|was|will|would|be|comes|to|for|order|\S*\d))*:? $|退(?:款|还|回|给您|您)?(?:金额|总额)?[为是: ]{0,2}(?:人民币)?$/i,
  /^ ?(?:back\b|refund\b|is refundable|(?:can|will|would) be refunded|的?退款|可以?退)/i,
);

/** By a passage's text, whose first line is its title. */
const passagesRead = new LRUCache<string, Sentence[]>({
  max: 2000,
  memoMethod(text) {
    // A section on invoices is no source on returns for standing in the returns policy.
    const matter = (text.split("\n")[0] ?? "").split(" › ").findLast((part) => TOPICS.some((each) => each.test(part)));
    return sentencesOf(text).map((sentence, at, all) => ({
      sentence,
      figures: [...figuresIn(sentence), ...impliedIn(sentence, all[at - 1])],
      topics: TOPICS.filter((topic) => topic.test(`${matter ?? ""} ${sentence}`)),
    }));
  },
});

export function sourcesOf(given: Given, citedIds: string[], records: RecordLine[]): Sources {
  const passages = factsOfKind(given.facts, "passage");
  const citesPolicy = passages.some(({ id }) => citedIds.includes(id));
  const cited = passages.filter(
    ({ id, isNotice }, rank) => isNotice || (citesPolicy ? citedIds.includes(id) : rank < BEST_MATCHES),
  );
  const read = ({ title, lines }: Fact): Sentence[] => passagesRead.memo([title, ...lines].join("\n"));
  const earlier = (by: string): string =>
    given.history.flatMap(({ from, text }) => (from === by ? text : [])).join("\n");
  const customer = customerOf([given.text, ...given.quoted.map(({ text }) => text), earlier("customer")].join("\n"));
  return {
    ...given,
    policy: passages.flatMap(read),
    cited: cited.flatMap(read),
    records: records.map((record) => ({ ...record, figures: figuresIn(record.line) })),
    customer,
    // Our earlier replies passed these checks, but may have repeated a customer's figure.
    told: figuresIn(plainText(earlier("assistant"))).filter(({ value }) => !customer.values.has(value)),
    promised: figuresIn(plainText(earlier("staff"))),
    quotes: latestQuotes(given.facts).flatMap(({ record: { result } }) =>
      "amountMinor" in result ? result.amountMinor / 10 ** decimalPlaces(given.merchant.currency) : [],
    ),
  };
}

/** The records of the orders that a figure may be about, and those of no order. */
export function recordsFor({ orderIds }: Said, { records }: Sources): Sources["records"] {
  return records.filter(({ orderId }) => !orderId || orderIds.length === 0 || orderIds.includes(orderId));
}

/** Whether a source gives the figure, for the order or the matter that it is said of. */
export function isSourced(figure: Said, sources: Sources): boolean {
  const { policy, cited, records, customer, told, promised, quotes, today } = sources;
  const { kind, orderIds } = figure;
  const words = figure.before + figure.written + figure.after;
  const mayBeLowEnd = figure.isLowEnd || AT_BEST.test(words);
  const isIn = (figures: Figure[]): boolean =>
    figures.some((source) => isSameFigure(figure, source) && (mayBeLowEnd || !source.isLowEnd));
  const gives = ({ figures }: { figures: Figure[] }): boolean => isIn(figures);
  const [own, inPolicy] = [recordsFor(figure, sources), policy.some(gives)];
  const isAnywhere = inPolicy || records.some(gives);

  if ((isAnywhere || isTyped(figure, customer)) && isDenied(figure)) return true;
  if (STAFF_SAID.test(figure.lead + words) && isIn(promised)) return true;
  if (kind === "period" && figure.count === 1 && RATE.test(`${figure.before}@${figure.after}`)) return true;
  if (own.some(({ line }) => countsPieces(figure, line))) return true;
  // What can be refunded is for the order's assessment to say, and not its price or its total.
  const refunds = own.filter(({ kind, figures }) => kind === "quote" || (kind === "refunds" && figures.length > 0));
  if (kind === "amount" && isRefund(figure) && refunds.length > 0) {
    const isTotal = !(figure.namesOrder && orderIds.length === 1) && isBillOf(figure.value, quotes);
    return refunds.some(gives) || isTotal || (inPolicy && orderIds.length === 0);
  }
  // A window of 30 days does not make a delivery 30 days ago.
  if (kind === "period" && /^ ?(?:ago|前)/.test(figure.after))
    return cited.some(({ sentence }) => sentence.includes(figure.written + figure.after[0]));
  if (own.some(gives)) return true;
  if (kind === "date") return inPolicy || isIn([...told, ...figuresIn(today)]);
  // Another section's fee would excuse many a wrong one.
  if (kind === "amount")
    return (
      cited.some(gives) || (inPolicy && isTyped(figure, customer)) || (isIn(told) && (inPolicy || own.length === 0))
    );
  const topic = TOPICS.find((each) => each.test(words));
  const isOpen = !TOPICS.some((each) => each.test(words.replace(STARTING_POINT, "")));
  return (
    policy.some((each) => topic && each.topics.includes(topic) && gives(each)) ||
    cited.some((each) => (isOpen || each.topics.length === 0) && gives(each)) ||
    (!isAnywhere && isIn(told))
  );
}

/** 块 is yuan, and also counts flat things: "6 块" is six pieces where a record counts six, or names the goods. */
function countsPieces(figure: Figure, line: string): boolean {
  if (!figure.written.endsWith("块") || isMoney(figure)) return false;
  const noun = /^\p{sc=Han}{2}/u.exec(figure.after)?.[0];
  return (
    factorsIn(line).includes(figure.value) || Boolean(noun && /^.*(?= × \d)|^[^:]*(?=:)/.exec(line)?.[0].includes(noun))
  );
}
