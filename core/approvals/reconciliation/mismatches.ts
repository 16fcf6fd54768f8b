import { SHOP } from "../../connectors/order-shop.ts";
import type { ProviderRecord } from "../../connectors/provider.ts";
import type { ProviderName } from "../../merchants/settings.ts";
import { collectedInVain, standing } from "../../shop/ledger/standing.ts";
import type { Order } from "../../shop/tables.ts";
import { DAY_MS, HOUR_MS } from "../../values/dates.ts";
import { sum } from "../../values/money.ts";
import type { MismatchCode } from "../../wording/staff/mismatches.ts";
import { digestOf } from "../digest.ts";
import { needsAPerson } from "../execution/settlement.ts";
import { amountOfStep, type Decision, type Payout, type Proposal } from "../tables.ts";

/** A payout that is simply on its way has no outcome either, so it gets some time. */
const PATIENCE_MS: Record<ProviderName, number> = {
  simulated: HOUR_MS,
  stripe: 10 * DAY_MS,
  [SHOP]: 10 * DAY_MS,
  manual: 3 * DAY_MS,
};

/** Where an approved proposal, its decisions and its payouts do not fit together. */
export function faultsOf(proposal: Proposal, made: Payout[], decided: Decision[], now: Date): MismatchCode[] {
  const { status, step, steps } = proposal;
  const waitedMs = Number(now) - Number(proposal.decidedAt);
  const [first] = made;
  const current = made.find((payout) => payout.step === step);
  const isAboutToBegin = status === (step === 0 ? "approved" : "paying") && !current;
  if (!first || made.length < step + (isAboutToBegin ? 0 : 1))
    return !isAboutToBegin || step > 0 ? ["payout_missing"] : waitedMs > HOUR_MS ? ["no_outcome"] : [];

  const strays = (payout: Payout): boolean =>
    payout.orderId !== proposal.orderId ||
    payout.currency !== proposal.currency ||
    payout.amountMinor !== amountOfStep(proposal, payout.step) ||
    (payout.step === steps - 1 && payout.provider !== proposal.provider) ||
    (payout !== current && (payout.step > step || payout.status !== "paid"));
  const order = { ...proposal, id: proposal.orderId, paymentReference: first.paymentReference };
  const approvals = decided.filter(({ verdict, digest }) => verdict === "approve" && digest === proposal.digest);
  const isOverdue = current ? needsAPerson(current, now) || waitedMs > PATIENCE_MS[current.provider] : false;
  const faults = {
    not_as_proposed:
      made.some(strays) ||
      status !== (current?.status === "paid" || current?.status === "failed" ? current.status : "paying"),
    approvals_missing: approvals.length < proposal.quorum || approvals.length < decided.length,
    digest_differs: proposal.digest !== digestOf(order, proposal),
    no_outcome: status === "paying" && isOverdue,
  };
  return (Object.keys(faults) as (keyof typeof faults)[]).filter((code) => faults[code]);
}

/** Whether the provider's records under a payout's id bear it out. */
export function agrees(payout: Payout, [record, second]: ProviderRecord[]): boolean {
  if (second || (record && (record.amountMinor !== payout.amountMinor || record.currency !== payout.currency)))
    return false;
  if (payout.status === "failed") return !record;
  return payout.status !== "paid" || (record?.status === "paid" && record.receiptId === payout.receiptId);
}

/** Where what we did to an order passes what it had to give. The shop's own refunds are the shop's to answer for. */
export function excessesOf(order: Order): MismatchCode[] {
  const { lines, dealings, collectedMinor, mixesCurrencies } = standing(order);
  const ours = mixesCurrencies ? [] : dealings.filter(({ changed }) => !changed || changed.differenceMinor > 0);
  const moneyMinor = sum(ours.map((dealing) => dealing.moneyMinor));
  const givenMinor = moneyMinor + sum(ours.map(({ creditMinor }) => creditMinor));
  // A connected shop may show a change before its step is recorded.
  const isTwice = lines.some(({ item, held, settled, sent }) => {
    const onTheirWay = sum(sent.map(({ quantity, deliveredAt }) => (deliveredAt ? 0 : quantity)));
    return (order.shop ? 0 : held) + onTheirWay + settled > item.quantity;
  });
  const costMinor = order.totalMinor + sum(ours.map(collectedInVain));
  const isPastCap = moneyMinor > collectedMinor || givenMinor > Math.max(costMinor, collectedMinor);
  return [...(isTwice ? ["settled_twice" as const] : []), ...(isPastCap ? ["past_its_cap" as const] : [])];
}
