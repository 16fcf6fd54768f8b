import type { Proposal } from "../../approvals/tables.ts";
import type { Button } from "../../cases/outbox/notice.ts";
import type { RefundRules } from "../../policies/revisions/document.ts";
import { type ItemQuantity, quantityOf } from "../../shop/order.ts";
import { returnNumber } from "../../shop/return-number.ts";
import type { Order } from "../../shop/tables.ts";
import type { Language } from "../../values/language.ts";
import { returnWords } from "../../wording/returns.ts";
import { describeItems } from "../refund/describe.ts";

/** `passage` is the merchant's own text on sending goods back. Nothing is said unless goods are awaited. */
export function returnInstructions(
  { status, orderId }: Proposal,
  rules: RefundRules | null | undefined,
  passage: string[] | undefined,
  language: Language,
): string[] {
  if (status !== "waiting_return") return [];
  const words = returnWords[language];
  return [
    ...(passage ?? []).map((line) => `> ${line}`),
    words.number(returnNumber(orderId)),
    ...(rules?.returnAddress ? [words.address(rules.returnAddress)] : []),
  ];
}

export function trackingButtons({ id, status }: Proposal, language: Language): Button[] {
  const label = returnWords[language].addTracking;
  return status === "waiting_return" ? [{ kind: "return_tracking", proposalId: id, label }] : [];
}

/** What was awaited and is not covered by the plan that followed the warehouse's receipt. */
export function shortfallOf(
  order: Order,
  awaited: ItemQuantity[],
  covered: ItemQuantity[],
): Record<"damaged" | "short", ItemQuantity[]> {
  const [damaged, short]: [ItemQuantity[], ItemQuantity[]] = [[], []];
  for (const itemId of new Set(awaited.map((line) => line.itemId))) {
    const lacking = quantityOf(awaited, itemId) - quantityOf(covered, itemId);
    const unfit = Math.min(lacking, quantityOf(order.damaged, itemId));
    if (unfit > 0) damaged.push({ itemId, quantity: unfit });
    if (lacking > unfit) short.push({ itemId, quantity: lacking - unfit });
  }
  return { damaged, short };
}

export function explainShortfall(
  order: Order,
  awaited: ItemQuantity[],
  covered: ItemQuantity[],
  language: Language,
): string[] {
  const shortfall = shortfallOf(order, awaited, covered);
  return (["damaged", "short"] as const)
    .filter((why) => shortfall[why].length > 0)
    .map((why) => returnWords[language][why](describeItems(order, shortfall[why], language)));
}
