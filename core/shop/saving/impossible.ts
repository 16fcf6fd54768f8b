import { DAY_MS } from "../../values/dates.ts";
import { InputError } from "../../values/input-error.ts";
import { formatMoney, sum } from "../../values/money.ts";
import { type OrderAccount, totalOf } from "../order.ts";

/** A day's grace, because a date with no time stands for the start of its day. */
export function impossibleDelivery(placedAt: Date | string, deliveredAt: Date | string): InputError | undefined {
  if (new Date(placedAt).getTime() - new Date(deliveredAt).getTime() < DAY_MS) return undefined;
  return new InputError("The delivery date is before the order was placed", "签收日期早于下单时间");
}

/** What an account of an order says that cannot be so. `reportedMinor` is a file's "refunded so far". */
export function impossibilitiesIn(order: OrderAccount, now: Date, reportedMinor: number = 0): InputError[] {
  const { placedAt, deliveredAt, currency } = order;
  const faults = [deliveredAt ? impossibleDelivery(placedAt, deliveredAt) : undefined];
  if (deliveredAt && Date.parse(deliveredAt) > now.getTime() + DAY_MS)
    faults.push(new InputError("The delivery date is in the future", "签收日期不能晚于今天"));
  if (deliveredAt && order.status === "paid")
    faults.push(
      new InputError("It has a delivery date, but its status is not yet dispatched", "有签收日期，但状态是尚未发货"),
    );
  const refundedMinor = Math.max(reportedMinor, sum(order.outsideRefunds.map(({ amountMinor }) => amountMinor)));
  const parts = [
    [order.amountsUnclear ? 0 : refundedMinor, "refunded", "已退款金额"],
    [order.outstandingMinor ?? 0, "outstanding", "未付金额"],
  ] as const;
  const totalMinor = totalOf(order);
  for (const [minor, english, chinese] of parts) {
    if (minor <= totalMinor) continue;
    const [part, total] = [formatMoney(minor, currency), formatMoney(totalMinor, currency)];
    faults.push(
      new InputError(`${part} is ${english} on an order of ${total}`, `${chinese} ${part} 超过了订单总额 ${total}`),
    );
  }
  const overtaxed = order.items.find(({ taxMinor, paidMinor }) => taxMinor > paidMinor)?.name;
  if (overtaxed)
    faults.push(
      new InputError(`The tax on "${overtaxed}" is more than was paid for it`, `“${overtaxed}”的税额超过了实付金额`),
    );
  return faults.filter((fault) => fault !== undefined);
}
