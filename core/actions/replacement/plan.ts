import { sum, sumMinor } from "../../values/money.ts";
import { unlessCovered, unlessDeliveredWithin, unlessPriced } from "../changes/planning/conditions.ts";
import { leaveToStaff, NO_GOODS, type Planner, refuse, settling } from "../changes/planning/plan.ts";
import { unitsOf, unlessHeld } from "../changes/planning/units.ts";
import type { RequestOf } from "../changes/request.ts";

/** A claim has days of its own, and nothing has to come back first. */
export const planClaim: Planner<RequestOf<"replacement" | "claim_refund">> = ({ kind, items }, inputs, rules) => {
  const claims = rules.actions?.replacement;
  if (!claims) return leaveToStaff("turned_off");
  const refused =
    unlessPriced(inputs.order) ??
    unlessDeliveredWithin(claims.days, items, inputs) ??
    unlessHeld(items, inputs) ??
    (claims.coversExcluded ? undefined : unlessCovered(items, inputs.order, rules));
  if (refused) return refused;

  const units = unitsOf(items, inputs);
  const paidMinor = sumMinor(units);
  if (kind === "claim_refund")
    return paidMinor > 0
      ? { ...NO_GOODS, units, ...settling(-paidMinor, inputs.order) }
      : refuse({ code: "nothing_to_refund" });

  const variantOf = (id: string) => inputs.bought.find(({ itemId }) => itemId === id)?.variant;
  const soldOut = units.map(({ itemId }) => variantOf(itemId)).find((variant) => variant?.available === false);
  if (soldOut) return refuse({ code: "sold_out", variant: soldOut.name });
  // A gift costs the merchant something to send again, although nothing was paid for it.
  const worth = units.map(
    ({ itemId, quantity, amountMinor }) => amountMinor || quantity * (variantOf(itemId)?.priceMinor ?? 0),
  );
  return { ...NO_GOODS, units, goodsMinor: sum(worth) };
};
