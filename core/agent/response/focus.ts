import type { Plan } from "../../actions/refund/request.ts";
import { numberKey } from "../../shop/order-numbers.ts";
import type { Memory } from "../memory.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request.ts";
import { factsOfKind } from "../tools/facts.ts";

/** What the next request may take for granted. */
export function focusAfter({ hints, memory }: Request, progress: Progress, plans: Plan[]): Memory["focus"] {
  const orderIds =
    plans.length > 0
      ? plans.map(({ assessment }) => assessment.order.id)
      : factsOfKind(progress.facts, "order").map(({ orderId }) => orderId);
  if (orderIds.length === 0 && (progress.procedure === "other" || progress.procedure === "policy-question"))
    return memory.focus && { ...memory.focus, wantsRefund: false };
  const mentions = orderIds.map((written) => ({ written, key: numberKey(written), looksLikeOrder: true }));
  return plans.length > 0
    ? { intent: "refund/request", wantsRefund: true, mentions }
    : { intent: hints.intent, wantsRefund: hints.wantsRefund, mentions };
}
