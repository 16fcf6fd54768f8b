import { describeState, isOverdue } from "../../../core/shop/state.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { Badge, type Tone } from "../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../visit.ts";

export function OrderState({ order }: { order: Order }): Html {
  const { merchant, store } = currentVisit();
  const tone: Tone = order.status === "cancelled" ? "quiet" : order.status === "delivered" ? "good" : "waiting";
  return (
    <>
      <span class={`dot ${tone}`} />
      <span class="status">{describeState(order, siteLanguage())}</span>{" "}
      {isOverdue(order, store.clock(), merchant.timeZone) && <Badge tone="bad">{t("Overdue", "已逾期")}</Badge>}
    </>
  );
}
