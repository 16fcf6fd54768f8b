import { humanButton, withdrawButtons } from "../approvals/buttons.ts";
import type { News } from "../approvals/kind.ts";
import type { Action, ActionOnOrder } from "../approvals/records.ts";
import { type Button, passageSource, type Source } from "../cases/outbox/notice.ts";
import type { CitedRule } from "../policies/revisions/document.ts";
import type { InForce } from "../policies/revisions/in-force.ts";
import { passagesExplaining } from "../policies/search/passages.ts";
import { describeItems } from "../shop/describe-items.ts";
import { type ItemQuantity, quantityOf } from "../shop/order.ts";
import { returnNumber } from "../shop/return-number.ts";
import type { Order } from "../shop/tables.ts";
import { type Language, present } from "../values/language.ts";
import { returnWords } from "../wording/returns.ts";

// What the customer is told of a request, whatever its kind.

export type Told = Required<Omit<News, "handOff" | "holdsAddress">> & News;

export function sourcesFor(revision: InForce | null, rules: CitedRule[], language: Language, zone: string): Source[] {
  return revision ? passagesExplaining(revision, rules, language, zone).map(passageSource) : [];
}

/** Adds a new proposal's buttons and, while goods are awaited, the merchant's own words on sending them back. */
export function withNextSteps(
  told: Told,
  proposal: ActionOnOrder,
  revision: InForce | null,
  language: Language,
  zone: string,
): Told {
  const buttons = withdrawButtons(proposal, language);
  if (proposal.status !== "waiting_return") return { ...told, buttons };
  const words = returnWords[language];
  const address = revision?.document.rules?.returnAddress;
  const passage = sourcesFor(revision, ["return"], language, zone)[0]?.lines.map((line) => `> ${line}`) ?? [];
  const lines = [
    told.text,
    ...passage,
    words.number(returnNumber(proposal.orderId)),
    address && words.address(address),
  ];
  const tracking = { kind: "return_tracking", proposalId: proposal.id, label: words.addTracking } as const;
  return { ...told, text: present(lines).join("\n"), buttons: [...buttons, tracking] };
}

/** Whether a request that waited for its goods goes for approval now that the warehouse has some. */
export function hasArrived(order: Order, outdated: Action, next: Action | undefined): boolean {
  return outdated.status === "waiting_return" && next?.status === "pending" && order.returned.length > 0;
}

/** The news of a request that was planned again, with whatever did not come back as it should. */
export function toldAgain(
  order: Order,
  outdated: Action,
  next: Action | undefined,
  opening: string,
  told: Told,
  language: Language,
): Told {
  const awaited = hasArrived(order, outdated, next) ? outdated.lines : [];
  const { damaged, short } = shortfallOf(order, awaited, next?.lines ?? [], language);
  const lacking = present([
    damaged && returnWords[language].damaged(damaged),
    short && returnWords[language].short(short),
  ]);
  const buttons = [...told.buttons, ...(lacking.length > 0 ? [humanButton(language)] : [])];
  return { ...told, buttons, text: present([opening, ...lacking, told.text]).join("\n") };
}

/** Names what was awaited and is not covered by the plan that followed the warehouse's receipt. */
export function shortfallOf(
  order: Order,
  awaited: ItemQuantity[],
  covered: ItemQuantity[],
  language: Language,
): Record<"damaged" | "short", string> {
  const [damaged, short]: [ItemQuantity[], ItemQuantity[]] = [[], []];
  for (const itemId of new Set(awaited.map((line) => line.itemId))) {
    const lacking = quantityOf(awaited, itemId) - quantityOf(covered, itemId);
    const unfit = Math.min(lacking, quantityOf(order.damaged, itemId));
    if (unfit > 0) damaged.push({ itemId, quantity: unfit });
    if (lacking > unfit) short.push({ itemId, quantity: lacking - unfit });
  }
  return { damaged: describeItems(order, damaged, language), short: describeItems(order, short, language) };
}

/** Numbers the buttons that hold a request, which a press finds again by that, and gives them. */
export function numberedButtons(all: News[]): Extract<Button, { request: unknown }>[] {
  const own = all.flatMap(({ buttons = [] }) => buttons.filter((button) => "request" in button));
  return own.map((button, part) => Object.assign(button, { part }));
}
