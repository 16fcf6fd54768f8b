import { LRUCache } from "lru-cache";
import { DAY_MS, HOUR_MS } from "../../values/dates.ts";
import { type Figure, figuresIn, impliedIn, isSameFigure, valuesOf, wordsAround } from "../../values/figures.ts";
import { distinct } from "../../values/groups.ts";
import { decimalPlaces } from "../../values/money.ts";
import { plainText } from "../../values/numerals.ts";
import { anyOf } from "../../values/patterns.ts";
import type { Request } from "../request/request.ts";
import { type Fact, factsOfKind, latestQuotes } from "../tools/facts.ts";
import {
  datesAfter,
  factorsIn,
  isOneStepFrom,
  isPeriodWorkedOut,
  isReckonedWith,
  isSumOf,
  isWorkedOut,
  sharesIn,
} from "./arithmetic.ts";
import { isOnlyRepeated, numbersIn } from "./customers-figures.ts";
import { type RecordLine, type Statement, sentencesOf } from "./statements.ts";

export type Given = Pick<Request, "text" | "quoted" | "history" | "today" | "ownProcedures" | "merchant"> & {
  facts: Fact[];
  /** The words stand beside an order or a quote, where any sum would pass for its price. */
  isPricing?: boolean;
};

const isDenied = wordsAround(
  anyOf(
    "i",
    /(?:n't|\b(?:not|cannot|unable to|never|no|rather than|instead of))\b(?! (?:worry|problem|only|more|later|less))/,
    /不是|并非|而非|[无没]法|不能|不会|不支持|没有(?!问题)|并无|不到|不足|未找到/,
  ),
  anyOf(
    "i",
    /\b(?:isn't|is not|doesn't|does not) (?:right|correct|what|the|match|appear|apply|possible|in|on|something)\b/,
    /\b(?:is (?:more than|incorrect|wrong|too)|exceeds|can(?:'t|not) be)\b|不对|有误|不符|不正确|不准确|超[过出]了/,
  ),
);
const isRefund = wordsAround(
  anyOf(
    "i",
    /\b(?:refund(?:ed|able)?|(?:get|receive) back)(?: (?:of|you|amount|is|was|will|would|be|comes|to|for|order|\S*\d))*:? $/,
    /退(?:款|还|回|给您|您)?(?:金额|总额)?[为是: ]{0,2}(?:人民币)?$/,
  ),
  /^ ?(?:back\b|refund\b|is refundable|(?:can|will|would) be refunded|的?退款|可以?退)/i,
);
/** Only a source sets one. */
const isThreshold = wordsAround(
  /\b(?:m(?:in|ax)imum (?:of|is)|free from) $|(?:最[低高]|满) ?$/i,
  /^ ?(?:m(?:in|ax)imum\b|起)/i,
);
/** Time that has passed or is left, rather than time that the merchant allows or promises. */
const isElapsed = wordsAround(
  /\b(?:been|had|waited|only|since|expected)\b|已经?|才|还[有剩]|过[去了]|预计/i,
  /^ ?(?:ago|(?:is |are )?left|remain|since|from now|have passed|is (?:still |well )?(?:with|in|out|past|beyond)|[前了]|[还仍]在)/i,
);
const AGO = /^ ?(?:ago|[前])/;
const BEST_MATCHES = 4;
/** Trying out sums is costly, so a draft of nothing but figures is not searched to its end. */
const [WORKED_OUT_MAX, WORKING_CHARACTERS] = [40, 600];
/** A closure's last day tells when work resumes. */
const DAYS_TO_RESUME = [1, 2, 3, 4].map((days) => ({ unit: "hour", value: days * 24 }));
const STAFF_SAID = /\b(?:colleague|team|staff)\b|同事|客服|工作人员/i;
const ROUGHLY = /\b(?:about|around|roughly)\b|大约|大概|左右/i;
const AT_BEST = /\b(?:at least|as (?:soon|little|few) as|from)\b|最快|至少|最少/i;

/** What a period is for, the more particular first: "return within 30 days of delivery" is about returns. */
const TOPICS = [
  /warrant|guarantee|保修|质保/i,
  /return|refund|exchang|\bback\b|退|换货|寄回|到账/i,
  /invoice|发票|开票/i,
  /deliver|ship|dispatch|发货|送达|配送/i,
  /\bdata\b|conversation|数据|对话|会话/i,
];

/** By a passage's text, whose first line is its title. */
const passagesRead = new LRUCache<string, { sentence: string; figures: Figure[]; topics: RegExp[] }[]>({
  max: 2000,
  memoMethod: (text) =>
    sentencesOf(text).map((sentence, at, all) => ({
      sentence,
      figures: [...figuresIn(sentence), ...impliedIn(sentence, all[at - 1])],
      topics: TOPICS.filter((topic) => topic.test(`${matterOf(text.split("\n")[0] ?? "")} ${sentence}`)),
    })),
});

/** The amounts, periods and dates that no source gives, for the order or the matter that they are said of. */
export function unsourcedFigures(
  statements: Statement[],
  citedIds: string[],
  lines: RecordLine[],
  given: Given,
): Figure[] {
  const found = statements.flatMap((statement) => figuresIn(statement.text).map((figure) => ({ figure, statement })));
  if (found.length === 0) return [];
  const { facts, text: request, quoted, history, today } = given;
  const citesPolicy = facts.some(({ id, kind }) => kind === "passage" && citedIds.includes(id));
  const passages = factsOfKind(facts, "passage").flatMap(({ id, title, lines, isNotice }, rank) => {
    const isAtHand = isNotice || (citesPolicy ? citedIds.includes(id) : rank < BEST_MATCHES);
    return passagesRead.memo([title, ...lines].join("\n")).map((read) => ({ ...read, isAtHand }));
  });
  const records = lines.map((record) => ({ ...record, figures: figuresIn(record.line) }));
  const earlier = (from: string): string[] => history.filter((each) => each.from === from).map(({ text }) => text);
  const typed = plainText([request, ...quoted.map(({ text }) => text), ...earlier("customer")].join("\n"));
  const typedFigures = figuresIn(typed);
  const typedValues = new Set([...typedFigures.map(({ value }) => value), ...numbersIn(typed)]);
  // Our earlier replies passed these checks, but may have repeated a customer's figure.
  const told = figuresIn(plainText(earlier("assistant").join("\n"))).filter(({ value }) => !typedValues.has(value));
  const promised = figuresIn(plainText(earlier("staff").join("\n")));
  const everySource = [...passages, ...records].flatMap(({ figures }) => figures);

  const quotes = quotesIn(facts, given.merchant.currency);
  const atHand = passages.filter(({ isAtHand }) => isAtHand);
  const stated = atHand.flatMap(({ figures }) => figures);
  // A reply must show what it multiplies by: among all of a policy's numbers, one would fit any slip.
  const inView = [typed, ...statements.map(({ text }) => text)].join("\n");
  const reckoning = { figures: found.map(({ figure }) => figure), factors: factorsIn(inView) };

  // Read once, since a sentence may hold thousands of figures.
  const sentences = distinct(found.map(({ statement }) => statement.sentence));
  const figuresOf = new Map(sentences.map((sentence) => [sentence, figuresIn(sentence).slice(0, WORKED_OUT_MAX)]));

  const standsApart = (figure: Figure, sentence: string): boolean =>
    isReckonedWith(figure, reckoning) ||
    (figuresOf.get(sentence) ?? []).some(
      (each) => each.kind === figure.kind && each.value !== figure.value && !typedValues.has(each.value),
    );

  const isSourced = (figure: Figure, statement: Statement): boolean => {
    const { orderIds, namesOrder, sentence, lead } = statement;
    const text = figure.before + figure.written + figure.after;
    const isIn = (figures: Figure[]): boolean =>
      figures.some(
        (source) =>
          isSameFigure(source, figure, ROUGHLY.test(text)) &&
          (!source.isLowEnd || figure.isLowEnd || AT_BEST.test(text)),
      );
    const isOfOneOrder = namesOrder && orderIds.length === 1;
    const own = records.filter(({ orderId }) => !orderId || orderIds.length === 0 || orderIds.includes(orderId));
    const isTyped = typedValues.has(figure.value) || isIn(typedFigures);
    if (own.some(({ line }) => countsGoods(figure, line))) return true;
    if (isDenied(figure) && (isTyped || isIn(everySource))) return true;
    if (STAFF_SAID.test(lead + text) && isIn(promised)) return true;

    const mayRepeat = isTyped && !(given.isPricing && figure.kind === "amount");
    const isRepeated = mayRepeat && isOnlyRepeated(figure, statement, !namesOrder && standsApart(figure, sentence));
    const inRecords = own.some(({ figures }) => isIn(figures));
    const inPolicy = passages.some(({ figures }) => isIn(figures));

    if (figure.kind === "date") {
      const theirs = valuesOf(typedFigures, "date")
        .slice(0, 3)
        .map((date) => dayNear(today, date));
      const days = [today, ...theirs, ...own.flatMap(({ line }) => line.match(/\d{4}-\d\d-\d\d/g) ?? [])];
      const inNotices = valuesOf(stated, "date").map((date) => dayNear(today, date));
      const workedOut = [...datesAfter(days, stated), ...datesAfter([today, ...inNotices], DAYS_TO_RESUME)];
      return (
        inRecords || inPolicy || isRepeated || isIn([...told, ...figuresIn(today)]) || workedOut.includes(figure.value)
      );
    }
    if (figure.kind === "period") {
      if (isElapsed(figure) && (isTyped || own.some(({ line }) => isDistanceTo(line, today, figure)))) return true;
      const now = isElapsed(figure) ? valuesOf(figuresIn(today), "date") : [];
      if (spansDates([...valuesOf(figuresOf.get(sentence) ?? [], "date"), ...now], today, figure)) return true;
      if (AGO.test(figure.after))
        return atHand.some(({ sentence }) => sentence.includes(figure.written + figure.after[0]));
      const topic = TOPICS.find((each) => each.test(text));
      const onTopic = passages.filter(({ topics, isAtHand }) =>
        topic && topics.length > 0 ? topics.includes(topic) : isAtHand,
      );
      return (
        inRecords || isRepeated || onTopic.some(({ figures }) => isIn(figures)) || (!isIn(everySource) && isIn(told))
      );
    }
    const refundable = own.filter(({ kind }) => kind === "quote" || kind === "refunds");
    if (isRefund(figure) && refundable.some(({ kind, figures }) => kind === "quote" || figures.length > 0))
      return (
        refundable.some(({ figures }) => isIn(figures)) ||
        (inPolicy && !namesOrder && orderIds.length === 0) ||
        (!isOfOneOrder && isSumOf(figure.value, quotes))
      );
    // Another section's fee would excuse many a wrong one.
    const isOfMatter = isIn(stated) || (inPolicy && (isTyped || isIn(told)));
    return inRecords || isOfMatter || isRepeated || (own.length === 0 && isIn(told));
  };

  const doubtful = new Set(found.filter(({ figure, statement }) => !isSourced(figure, statement)));
  if (doubtful.size === 0) return [];

  // A small bare number is more likely a count than a sum.
  const supposed = [...valuesOf(typedFigures, "amount"), ...[...typedValues].filter((value) => value >= 100)];
  const sourced = found.flatMap((each) => (doubtful.has(each) ? [] : each.figure));
  const passed = [...sourced];
  const statedAmounts = valuesOf(stated, "amount");
  const statedShares = sharesIn(atHand.map(({ sentence }) => sentence).join("\n"));
  const follows = (figure: Figure, { sentence }: Statement): boolean => {
    if (figure.kind !== "amount")
      return figure.kind === "period" && isPeriodWorkedOut(figure, passed, stated, reckoning.factors);
    // Arithmetic may give a part of what the rules would refund, and never more.
    if (isThreshold(figure) || (isRefund(figure) && quotes.length > 0 && figure.value >= Math.max(...quotes)))
      return false;
    // The customer's figure is not proved by what was worked out from it.
    const known = valuesOf(supposed.includes(figure.value) ? sourced : passed, "amount");
    const terms = distinct([...known, ...supposed]).filter((term) => term !== figure.value);
    const working = `${sentence} ${sentences[sentences.indexOf(sentence) - 1] ?? ""}`.slice(0, WORKING_CHARACTERS);
    // The customer's figure may be set against a rule that the reply cites without repeating.
    const isOffRule = (theirs: number): boolean =>
      theirs !== figure.value && isOneStepFrom(figure.value, theirs, statedAmounts, statedShares);
    return isWorkedOut(figure.value, working, terms, reckoning.factors) || supposed.some(isOffRule);
  };
  const tried = [...doubtful].slice(0, WORKED_OUT_MAX);
  // Twice, since a reply may give its result before its working.
  for (const each of [...tried, ...tried])
    if (doubtful.has(each) && follows(each.figure, each.statement)) {
      doubtful.delete(each);
      passed.push(each.figure);
    }
  return [...doubtful].map(({ figure }) => figure);
}

/** 块 is yuan, and also counts flat things: "2 块地垫" is two mats where a record lists mats. */
function countsGoods({ written, after }: Figure, line: string): boolean {
  const noun = written.endsWith("块") && /^\p{Script=Han}{2}/u.exec(after)?.[0];
  return Boolean(noun && line.match(/\p{Script=Han}+(?= × \d)/gu)?.some((goods) => goods.includes(noun)));
}

function quotesIn(facts: Fact[], currency: string): number[] {
  return latestQuotes(facts).flatMap(({ record: { result } }) =>
    "amountMinor" in result ? result.amountMinor / 10 ** decimalPlaces(currency) : [],
  );
}

function dayNear(today: string, date: number): string {
  return new Date(Date.UTC(Number(today.slice(0, 4)), Math.floor(date / 100) - 1, date % 100))
    .toISOString()
    .slice(0, 10);
}

/** Whether the period runs between two of its sentence's dates, counting the last day or not. Each is checked itself. */
function spansDates(dates: number[], today: string, { unit, value }: Figure): boolean {
  const lengths = unit === "hour" ? [value, value - 24].filter((hours) => hours > 0) : [];
  const ends = datesAfter(
    dates.map((date) => dayNear(today, date)),
    lengths.map((hours) => ({ unit, value: hours })),
  );
  return ends.some((end) => dates.includes(end));
}

/** A section on invoices is no source on returns for standing in the returns policy. */
function matterOf(title: string): string {
  return title.split(" › ").findLast((part) => TOPICS.some((topic) => topic.test(part))) ?? "";
}

/** Whether a date in the line lies that far from today, counting the last day or not. */
function isDistanceTo(line: string, today: string, { unit, value }: Figure): boolean {
  return (line.match(/\d{4}-\d\d-\d\d/g) ?? []).some((day) => {
    const aheadMs = Date.parse(day) - Date.parse(today);
    return unit === "hour" && [Math.abs(aheadMs), aheadMs + DAY_MS].includes(value * HOUR_MS);
  });
}
