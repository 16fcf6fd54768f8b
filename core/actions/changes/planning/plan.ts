import type { RefundRules } from "../../../policies/revisions/document.ts";
import type { Units } from "../../../shop/ledger/swaps.ts";
import type { Item } from "../../../shop/order.ts";
import type { Day } from "../../../values/dates.ts";
import type { Bilingual } from "../../../values/language.ts";
import { sum } from "../../../values/money.ts";
import type { ChangeRefusal, ChangeReview } from "../../../wording/changes/refusals.ts";
import { creditFirst, type Given, type OrderFacts } from "../../facts.ts";
import type { ActionRequest } from "../request.ts";

/** A variant as the catalogue had it, at this customer's price. */
export interface Stocked {
  id: string;
  productId: string;
  name: Bilingual;
  priceMinor: number;
  currency: string;
  available: boolean;
}

/** What a line was before an earlier change. */
type FormerLine = Pick<Item, "variantId" | "quantity" | "paidMinor">;

/** All that a plan reads beside the request and the rules. Nothing personal: it is kept with the proposal. */
export interface ChangeInputs {
  order: OrderFacts;
  currency: string;
  /** The lines that the request names, and the variant that each one is. */
  bought: { itemId: string; name: Bilingual; variant: Stocked | null; formerly?: FormerLine[] }[];
  pricesIncludeTax?: boolean;
  /** The variants that it asks for, as far as the catalogue knows them. */
  wanted: Stocked[];
  invoice: { number: string; issuedOn: Day | null } | null;
  /** The order already has the address or the title that is asked for. */
  isAlreadySo: boolean;
  /** The day of the first request, so that our delay never costs the customer. */
  requestedOn: Day;
}

export interface Effect {
  outcome: "ready" | "awaiting_return";
  units: Units[];
  /** At most one of these two is above zero. */
  refundMinor: number;
  owedMinor: number;
  /** Given back off the unpaid balance, beside `refundMinor`. */
  creditMinor?: number;
  creditNote?: boolean;
  /** What is owed joins the unpaid balance, and the change waits for no payment. */
  isBilled?: true;
  goodsMinor: number;
  /** The invoice that is issued again. */
  invoiceNumber?: string;
}

export type Refused = { outcome: "refused"; refusal: ChangeRefusal } | { outcome: "review"; review: ChangeReview };
export type ChangePlan = Effect | Refused;

/** Pure, so that a saved request can be replayed under other rules. Called only while its kind is on. */
export type Planner<Request extends ActionRequest> = (
  request: Request,
  inputs: ChangeInputs,
  rules: RefundRules,
) => ChangePlan;

export const NO_GOODS: Effect = { outcome: "ready", units: [], refundMinor: 0, owedMinor: 0, goodsMinor: 0 };

export const refuse = (refusal: ChangeRefusal): Refused => ({ outcome: "refused", refusal });
export const leaveToStaff = (review: ChangeReview): Refused => ({ outcome: "review", review });

/** The money of a plan whose goods come to `netMinor` more than was paid for them. */
export function settling(netMinor: number, order: OrderFacts): Omit<Effect, "outcome" | "units" | "goodsMinor"> {
  const { amountMinor: refundMinor, ...credit } = creditFirst(Math.max(0, -netMinor), order);
  return {
    refundMinor,
    ...credit,
    owedMinor: Math.max(0, netMinor),
    ...(netMinor > 0 && order.unpaid && { isBilled: true }),
  };
}

export function givenBy({ refundMinor, creditMinor = 0, creditNote = false }: Effect): Required<Given> {
  return { amountMinor: refundMinor, creditMinor, creditNote };
}

export function isEffect(plan: ChangePlan): plan is Effect {
  return plan.outcome === "ready" || plan.outcome === "awaiting_return";
}

export function unitsIn({ units }: Effect): number {
  return sum(units.map(({ quantity }) => quantity));
}
