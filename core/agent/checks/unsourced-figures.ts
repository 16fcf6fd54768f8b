import { type Figure, figuresIn, isSameFigure, wordsAround } from "../../values/figures.ts";
import { distinct } from "../../values/groups.ts";
import { factorsIn, fitsItsWeekday, isAStep, isBillOf, sharesIn, TERMS_MAX } from "./arithmetic.ts";
import { isElapsed, isOnlyRepeated, isTyped } from "./customers-figures.ts";
import type { Equation } from "./equations.ts";
import { isRefund, isSourced, recordsFor, type Sources } from "./sources.ts";
import type { Said, Statement } from "./statements.ts";

/** Trying out sums is costly, so a draft of nothing but figures is not searched to its end. */
const [TRIED_MAX, BILL_LINES] = [40, 3];
/** A closure's last day tells when work resumes. The draft must say so, or name the right weekday. */
const DAYS_TO_RESUME = figuresIn("1 day, 2 days, 3 days, 4 days");
const RESUMES = /\b(?:resum|reopen|again|back|next|tomorrow|earliest|from)|恢复|开工|最[早快]|明天|[日号)] ?起/i;
const isDeadline = wordsAround(
  /\b(?:until|by|before|through|last day|deadline|expect|close|end)|最[晚迟]|截止|预计|[到至]/i,
  /^ ?之?前|截止/,
);
const isThreshold = wordsAround(
  /\b(?:m(?:in|ax)imum (?:of|is)|free from) $|(?:最[低高]|满) ?$/i,
  /^ ?(?:m(?:in|ax)imum\b|起)/i,
);

/** A figure stands if a source gives it, if it is left the customer's, or if it follows from figures that stand. */
export function unsourcedFigures(statements: Statement[], sources: Sources, equations: Equation[]): Figure[] {
  const said = statements.flatMap(({ figures }) => figures);
  const standing = new Set<Figure>(said.filter((figure) => isSourced(figure, sources)));
  const tried = said.filter((figure) => !standing.has(figure)).slice(0, TRIED_MAX);
  // A reply must show what it multiplies by: among all of a policy's numbers, one would fit any slip.
  const factors = factorsIn([...statements.map(({ text }) => text), sources.customer.text].join("\n"));

  const theirs = tried.filter(
    (figure) => isTyped(figure, sources.customer) && !(sources.isPricing && figure.kind === "amount"),
  );
  for (const figure of theirs) {
    const isShownAlready = [...standing].some((each) => isSameFigure(figure, each));
    const isTerm = equations.some(({ terms }) => terms.includes(figure));
    const isInSentence = [...standing].some((each) => isSameFigure(figure, each) && figure.lead.includes(each.written));
    const isApart = isTerm || isInSentence || standsApart(figure, said.slice(0, TRIED_MAX), factors, sources);
    if ((isTerm && isShownAlready) || isOnlyRepeated(figure, isApart)) standing.add(figure);
  }

  const unworked = [...standing];
  // Twice, since a reply may give its result before its working.
  for (const figure of [...tried, ...tried]) {
    if (standing.has(figure) || !mayBeWorkedOut(figure, sources)) continue;
    // The customer's figure is not proved by what was worked out from it.
    const shown = isTyped(figure, sources.customer)
      ? unworked.filter(({ value }) => value !== figure.value)
      : [...standing];
    const isResult = equations.some(
      ({ result, terms }) => result === figure && terms.every((each) => shown.includes(each)),
    );
    const isRepeated = shown.some((each) => !unworked.includes(each) && isSameFigure(figure, each));
    if (isResult || isRepeated || follows(figure, shown.slice(0, TRIED_MAX), factors, sources)) standing.add(figure);
  }
  return said.filter((figure) => !standing.has(figure));
}

/** Whether the draft sets a customer's figure against one of the merchant's, or works an amount out from it. */
function standsApart(figure: Said, said: Said[], factors: number[], { customer, today }: Sources): boolean {
  const others = said.filter(({ kind, value }) => kind !== figure.kind || value !== figure.value);
  const isSetAgainst = ({ kind, value, sentence }: Said): boolean =>
    sentence === figure.sentence && kind === figure.kind && !customer.values.has(value);
  const lengths = figure.kind === "period" && figure.count > 1 ? [1, ...factors].map((by) => by * figure.count) : [];
  const isWorkedFrom = (result: Said): boolean =>
    figure.kind === "amount"
      ? isAStep(result, [figure], others, factors, today) || isBillOf(result.value - figure.value, amountsOf(others))
      : isAStep(result, others, [], lengths, today);
  if (figure.namesOrder) return false;
  return others.some((other) => isSetAgainst(other) || (other.kind === "amount" && isWorkedFrom(other)));
}

/** Only a source sets a threshold. A refund may be a part of what the rules give, and never more. */
function mayBeWorkedOut(figure: Said, { quotes }: Sources): boolean {
  if (figure.kind !== "amount") return true;
  if (!isRefund(figure) || quotes.length === 0) return !isThreshold(figure);
  return figure.value < Math.max(...quotes);
}

/** Whether the figure is a step from those `shown`, or from the customer's or a record's by a rule that is cited. */
function follows(figure: Said, shown: Figure[], factors: number[], sources: Sources): boolean {
  const { customer, cited, today } = sources;
  const step = (starts: Figure[], others: Figure[], by: number[] = []): boolean =>
    isAStep(figure, starts, others, by, today);
  const rules = cited.flatMap(({ figures }) => figures);
  const theirs = customer.terms.filter(({ value }) => value !== figure.value);
  const now = figuresIn(today);
  const onRecord = recordsFor(figure, sources).flatMap(({ figures }) => figures);
  const periods = shown.filter(({ kind }) => kind === "period");
  if (figure.kind === "date") {
    const lengths = isDeadline(figure) && periods.length === 0 ? rules : periods;
    const isSoon =
      (fitsItsWeekday(figure, today) ?? RESUMES.test(figure.text)) && step([...now, ...rules], DAYS_TO_RESUME);
    return isSoon || step([...now, ...theirs, ...onRecord, ...shown], lengths);
  }
  if (figure.kind === "period") {
    const dates = figuresIn(figure.working.slice(0, figure.sentence.length)).filter(({ kind }) => kind === "date");
    const isFromToday = isElapsed(figure) && step(now, [...dates, ...onRecord]);
    return isFromToday || step(dates, dates) || step(periods, [...periods, ...rules], factors);
  }
  const terms = [...shown, ...theirs];
  if (step(terms, terms, factors) || step(theirs, rules, sharesIn(cited.map(({ sentence }) => sentence).join("\n"))))
    return true;
  // Anything longer, such as two pallets and a liftgate, counts only where its parts stand close by.
  const amounts = amountsOf(terms);
  const near = amountsOf(figuresIn(figure.working)).filter((value) => amounts.includes(value));
  const counts = factorsIn(figure.working).slice(0, TERMS_MAX);
  const products = counts.flatMap((one) => counts.map((other) => one * other));
  return (
    isBillOf(figure.value, amounts, BILL_LINES) ||
    isBillOf(figure.value, near) ||
    isBillOf(figure.value, near, BILL_LINES, counts) ||
    isBillOf(figure.value, near, 1, products)
  );
}

function amountsOf(figures: Figure[]): number[] {
  return distinct(figures.flatMap(({ kind, value }) => (kind === "amount" ? value : [])));
}
