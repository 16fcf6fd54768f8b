import { unlessCovered, unlessPriced, unlessUnshipped } from "../changes/planning/conditions.ts";
import { type ChangeInputs, type Planner, type Refused, refuse } from "../changes/planning/plan.ts";
import { priceSwaps, type Swap, unlessHeld, unlessSwappable } from "../changes/planning/units.ts";
import type { RequestOf } from "../changes/request.ts";
import { isWithin, unitsLeft } from "../units.ts";

export const planItemChange: Planner<RequestOf<"item_change">> = ({ items }, inputs, rules) =>
  unlessUnshipped(items, inputs.order) ??
  unlessPriced(inputs.order) ??
  unlessHeld(items, inputs) ??
  unlessCovered(items, inputs.order, rules) ??
  unlessSwappable(items, inputs) ??
  unlessSomethingStays(items, inputs) ??
  priceSwaps(items, inputs);

/** Taking everything off is a cancellation, which has its own rule and also refunds the shipping. */
function unlessSomethingStays(swaps: Swap[], inputs: ChangeInputs): Refused | undefined {
  const dropped = swaps.filter(({ variantId }) => variantId === null);
  const held = Object.values(unitsLeft(inputs.order)).flat();
  return isWithin(held, dropped) ? refuse({ code: "nothing_kept" }) : undefined;
}
