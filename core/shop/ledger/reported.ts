import { DAY_MS, MINUTE_MS } from "../../values/dates.ts";
import { sum } from "../../values/money.ts";
import { collectedOf, type OutsideCredit, type OutsideRefund, type ReportedTotal } from "../order.ts";
import type { Order } from "../tables.ts";
import { type Confirmed, creditIn, type Dealing, dealingsIn } from "./entries.ts";

// Where the shop's refunds and credits meet ours, so that one which both tell of counts once.

const totalOf = (all: { amountMinor: number }[]): number => sum(all.map(({ amountMinor }) => amountMinor));

/** The shop's times have whole seconds. */
const isSince = (at: string, since: string): boolean => Date.parse(at) > Date.parse(since) - 1000;

/** A credit's time may be cut to the second, the minute or the day. Any zone's midnight is a whole quarter hour. */
function mayBeSince(at: string, since: string): boolean {
  const time = Date.parse(at);
  const cutMs = time % (15 * MINUTE_MS) === 0 ? DAY_MS : ([MINUTE_MS, 1000].find((unit) => time % unit === 0) ?? 1);
  return time + cutMs > Date.parse(since);
}

/** `unclear` is an imported total that may or may not count a refund of ours. */
export function othersRefunds(
  { outsideRefunds, reportedTotals }: Order,
  ours: Dealing[],
): { outside: OutsideRefund[]; unclear: ReportedTotal | undefined } {
  const paid = ours.filter(({ moneyMinor }) => moneyMinor > 0);
  // A connected shop reports ours under the payout's id, even before it has a receipt.
  const known = paid.flatMap(({ begun, done }) => [begun.pay?.payoutId, done.pay?.reference]);
  const outside = outsideRefunds.filter(({ reference }) => !reference || !known.includes(reference));
  for (const dealing of paid) {
    const booking = outside.findLastIndex((refund) => isBookingOf(dealing, refund));
    if (booking >= 0) outside.splice(booking, 1);
  }
  const sent = paid.flatMap(({ begun, moneyMinor }) =>
    begun.pay ? { amountMinor: moneyMinor, at: begun.pay.at } : [],
  );
  let unclear: ReportedTotal | undefined;
  for (const report of reportedTotals) {
    const at = report.asOf ?? report.importedAt;
    const byThen = (all: OutsideRefund[]): number => totalOf(all.filter((refund) => refund.at <= at));
    const { othersMinor, confirmedMinor } = report;
    const unlistedMinor = othersMinor === undefined ? confirmedMinor : othersMinor - byThen(outside);
    const amountMinor =
      unlistedMinor ?? newInReport(report.totalMinor - byThen(outside), byThen(sent), report.asOf !== null);
    if (amountMinor === null) unclear ??= report;
    else if (amountMinor > 0) outside.push({ amountMinor, at });
  }
  return { outside, unclear };
}

/** Staff book a manual payout in a connected shop, and shops list a change's difference, with no mark of ours. */
function isBookingOf({ begun, done, moneyMinor, isRefund }: Dealing, refund: OutsideRefund): boolean {
  const isUnmarked = refund.reference
    ? begun.pay?.provider === "manual" && refund.reference.startsWith("gid://")
    : !isRefund;
  const until = done.pay ? Date.parse(done.pay.at) + DAY_MS : Infinity;
  const isInTime = !!begun.pay && isSince(refund.at, begun.pay.at) && Date.parse(refund.at) <= until;
  return isUnmarked && isInTime && refund.amountMinor === moneyMinor;
}

/** How much of a total's unexplained part is someone else's refund. Null when that cannot be told. */
function newInReport(unexplainedMinor: number, oursMinor: number, isDated: boolean): number | null {
  if (unexplainedMinor <= 0) return 0;
  if (oursMinor === 0) return unexplainedMinor;
  return isDated && unexplainedMinor >= oursMinor ? unexplainedMinor - oursMinor : null;
}

const answersOn = ({ ledger }: Order): Confirmed[] => ledger.filter((entry) => entry.type === "confirmed");

/** Where we reduced an order with no credit note, its lines show that, and the shop's credited total does not. */
function reducedMinorOf({ outsideCredits, ledger }: Order): number {
  const isReduction = ({ reference }: OutsideCredit): boolean =>
    ledger.some((entry) => entry.type === "held" && entry.actionId === reference && !entry.creditNote);
  return totalOf(outsideCredits.filter(isReduction));
}

/** All that the shop's account has taken off its balance other than by a payment. */
export function statedCreditsOf(order: Order): number {
  const reducedMinor = reducedMinorOf(order);
  return Math.max(totalOf(order.outsideCredits), reducedMinor + (order.reportedCredits.at(-1)?.totalMinor ?? 0));
}

/** Credits of ours that an import may or may not count, and the most of them that it can. */
interface Unclear {
  unclear: Dealing[];
  unclearMinor: number;
}

interface Credits extends Unclear {
  /** The shop's credits that are not ours. */
  outside: OutsideCredit[];
  /** Those of ours that it does not state. */
  unstated: Dealing[];
}

export function othersCredits(order: Order, ours: Dealing[]): Credits {
  const outside = [...order.outsideCredits];
  let unstated = ours.filter(({ actionId, done, creditMinor, at }) => {
    if (creditMinor === 0) return false;
    const note = done.credit?.reference;
    const named = outside.findIndex(({ reference }) => reference && [actionId, note].includes(reference));
    const alike = outside.findIndex(
      (credit) => !(note && credit.reference) && credit.amountMinor === creditMinor && mayBeSince(credit.at, at),
    );
    const position = named >= 0 ? named : alike;
    const stated = outside[position];
    if (!stated) return true;
    // One note may cover several credits.
    const amountMinor = stated.amountMinor - creditMinor;
    outside.splice(position, 1, ...(amountMinor > 0 ? [{ amountMinor, at: stated.at, reference: note }] : []));
    return false;
  });
  const unclear: Dealing[] = [];
  let unclearMinor = 0;
  let explainedMinor = totalOf(order.outsideCredits) - reducedMinorOf(order);
  for (const [position, { totalMinor, asOf, importedAt }] of order.reportedCredits.entries()) {
    const at = asOf ?? importedAt;
    let amountMinor = totalMinor - explainedMinor;
    const mayCount = (dealing: Dealing): boolean => dealing.at <= at && dealing.creditMinor <= amountMinor;
    const next = order.reportedCredits[position + 1];
    const isOvertaken =
      next && !next.asOf && !answersOn(order).some((each) => each.at >= at && each.at < next.importedAt);
    // An approver answers for the latest total, so a question that is still open passes on to it.
    if (!asOf && isOvertaken && unstated.some(mayCount)) continue;
    explainedMinor = Math.max(explainedMinor, totalMinor);
    const unanswered: Dealing[] = [];
    unstated = unstated.filter((dealing) => {
      if (!mayCount(dealing)) return true;
      const answer = answersOn(order).find((each) => each.at >= at || each.actionIds.includes(dealing.actionId));
      if (!asOf && answer && !answer.actionIds.includes(dealing.actionId)) return true;
      if (!asOf && !answer) unanswered.push(dealing);
      else amountMinor -= dealing.creditMinor;
      return false;
    });
    const mayBeOursMinor = Math.min(Math.max(0, amountMinor), creditIn(unanswered));
    unclear.push(...unanswered);
    unclearMinor += mayBeOursMinor;
    if (amountMinor > mayBeOursMinor) outside.push({ amountMinor: amountMinor - mayBeOursMinor, at });
  }
  return { outside, unstated, unclear, unclearMinor };
}

/** A reference for an action's credit, once the shop's account shows it. */
export function creditShown(order: Order, actionId: string): string | undefined {
  const dealings = dealingsIn(order.ledger);
  const own = dealings.find((dealing) => dealing.actionId === actionId);
  if (!own || othersCredits(order, dealings).unstated.includes(own)) return undefined;
  const stated = order.outsideCredits.findLast(
    ({ amountMinor, at }) => amountMinor === own.creditMinor && at >= own.at,
  );
  if (!own.creditNote) return stated && order.id;
  // One under the action's own id was inferred from lowered lines, which prove no credit note.
  return stated?.reference === actionId ? undefined : stated?.reference;
}

/** The credits of ours by which the shop's balance has fallen without saying so, or may have. */
export function creditsInBalance(order: Order, unstated: Dealing[]): Unclear & { confirmed: Dealing[] } {
  const answers = answersOn(order);
  const confirmed = unstated.filter(({ actionId }) => answers.some(({ actionIds }) => actionIds.includes(actionId)));
  const fallSince = (dealing: Dealing): number => {
    const then = answers.findLast(({ at }) => at >= dealing.at) ?? dealing;
    // What staff collected for a change raised the order's total, and left its balance alone.
    const forChanges = dealingsIn(order.ledger).flatMap(({ changed, done }) =>
      changed && changed.at > then.at ? (done.collect ?? []) : [],
    );
    return collectedOf(order) - then.collectedMinor - totalOf(forChanges);
  };
  const unclear = unstated.filter((each) => !confirmed.includes(each) && fallSince(each) >= each.creditMinor);
  return { confirmed, unclear, unclearMinor: Math.min(creditIn(unclear), Math.max(0, ...unclear.map(fallSince))) };
}
