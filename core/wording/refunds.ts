import type { Day } from "../values/dates.ts";
import type { Bilingual } from "../values/language.ts";
import type { ActionStatus } from "./actions.ts";

export type Refusal =
  | {
      code: "not_paid" | "nothing_left" | "already_cancelled" | "in_transit" | "no_cancellation" | "too_many";
    }
  | { code: "excluded"; itemIds: string[] }
  | { code: "window_closed"; deliveredOn: Day; lastDay: Day; windowDays: number };

/** Why the rules alone cannot settle a request. */
export type Review =
  | "no_rules"
  | "no_provider"
  | "delivery_unknown"
  | "rejected_before"
  | "order_cancelled"
  | "refunds_unclear"
  | "other_action"
  | "return_damaged"
  | "resent_undelivered"
  | "partly_paid"
  | "partly_dispatched"
  | "disputed"
  | "amounts_unclear";

export type RefundKind = "return" | "cancellation" | "exception" | "claim";

export interface RefundFigures {
  order: string;
  amount: string;
  items: string;
}

interface RefundWords {
  eligible(refund: RefundFigures, isCancellation: boolean): string;
  line(item: string, amount: string): string;
  shipping(amount: string, refunded: boolean): string;
  comesTo(amount: string): string;
  cancels: string;
  cancelsTheRest: string;
  /** With nothing remaining, the whole order is cancelled. */
  cancelled(items: string, remaining: string): string;
  withShipping(amount: string): string;
  earlier(amount: string): string;
  leftOut(items: string): string;
  requestBy(lastDay: Day): string;
  returnFirst: string;
  refused(order: string, refusal: Refusal, items: string): string;
  review(order: string, review: Review): string;
  status: Record<Exclude<ActionStatus, "paid">, (refund: RefundFigures) => string>;
  paid(refund: RefundFigures, receipt: string, simulated: boolean): string;
  reportedByShop(order: string, amount: string): string;
  none(order: string | null): string;
  alreadyOpen: string;
  returnArrived: string;
  requoted: string;
  lowered(from: string, to: string): string;
  byException: string;
}

const english: RefundWords = {
  eligible: ({ order, amount }, isCancellation) =>
    isCancellation
      ? `Order ${order} has not been dispatched, so it can be cancelled for a refund of ${amount}.`
      : `Order ${order} qualifies for a refund of ${amount}.`,
  line: (item, amount) => `${item}: ${amount}.`,
  shipping: (amount, refunded) => (refunded ? `Shipping: ${amount}.` : `Shipping (${amount}) is not refunded.`),
  comesTo: (amount) => `The refund will come to ${amount}.`,
  cancelled: (items, remaining) =>
    `Cancelled: ${items}. ${remaining ? `Still on the order: ${remaining}` : "Nothing remains on the order"}.`,
  cancelsTheRest: "This cancels units that have not been sent yet. What has already shipped stays as it is.",
  cancels: "It has not been dispatched, so this is a cancellation.",
  withShipping: (amount) => `The amount includes ${amount} for shipping.`,
  earlier: (amount) => `An earlier refund of ${amount} is taken into account.`,
  leftOut: (items) => `Not refundable: ${items}.`,
  requestBy: (lastDay) => `The last day to ask is ${lastDay}.`,
  returnFirst: "The goods must reach our warehouse before the request goes for approval.",
  refused(order, refusal, items) {
    switch (refusal.code) {
      case "not_paid":
        return `Order ${order} has not been paid for, so there is nothing to refund.`;
      case "nothing_left":
        return `There is nothing left to refund for those items on order ${order}.`;
      case "already_cancelled":
        return `Order ${order} is already cancelled, so there is nothing more to do.`;
      case "too_many":
        return `That is more than order ${order} has left to refund.`;
      case "in_transit":
        return `Order ${order} is on its way, so it can't be cancelled or refunded now. You can ask again once it is delivered.`;
      case "no_cancellation":
        return `Order ${order} can't be cancelled before dispatch under this policy.`;
      case "excluded":
        return `Order ${order} can't be refunded: the policy excludes ${items} from returns.`;
      case "window_closed":
        return `Order ${order} can't be refunded: it was delivered on ${refusal.deliveredOn}, and the ${refusal.windowDays}-day return window ended on ${refusal.lastDay}.`;
    }
  },
  review: (order, review) =>
    ({
      no_rules: `A refund for order ${order} needs a person to review it.`,
      resent_undelivered: `Those items on order ${order} were replaced or exchanged, and I have no delivery date for what we sent, so a person needs to confirm it.`,
      no_provider: `A refund for order ${order} needs a person to arrange it.`,
      delivery_unknown: `I have no delivery date for order ${order}, so a person needs to confirm it before a refund.`,
      rejected_before: `A refund for order ${order} was already decided, so a person needs to look at it again.`,
      partly_paid: `Order ${order} is not paid in full in my records, so a person needs to work out its refund.`,
      partly_dispatched: `Only part of order ${order} has been dispatched, so a person needs to work out its refund.`,
      disputed: `The payment for order ${order} has been disputed, so a person needs to handle its refund.`,
      amounts_unclear: `The amounts on order ${order} need a person to check them before a refund.`,
      other_action: `Another request for these items of order ${order} is under way, so a person needs to look at both.`,
      return_damaged: `The goods of order ${order} came back damaged, so a person needs to decide the refund.`,
      refunds_unclear: `The earlier refunds on order ${order} need a person to check them first.`,
      order_cancelled: `Order ${order} is cancelled but not fully refunded in my records, so a person needs to check it.`,
    })[review],
  status: {
    waiting_return: ({ order, items }) =>
      `Your request for order ${order} (${items}) is recorded. It goes for approval once our warehouse receives the goods. No money has moved yet.`,
    pending: ({ order, amount, items }) =>
      `Your refund request of ${amount} for order ${order} (${items}) is waiting for approval. No money has moved yet.`,
    approved: ({ order, amount }) => `Your refund of ${amount} for order ${order} is approved, and payment is next.`,
    paying: ({ order, amount }) =>
      `Your refund of ${amount} for order ${order} is approved. Its payment is not confirmed yet.`,
    failed: ({ order, amount }) =>
      `The payment of your ${amount} refund for order ${order} failed, so you have not received it.`,
    rejected: ({ order, amount }) =>
      `Your refund request of ${amount} for order ${order} was declined. No money has moved.`,
    withdrawn: ({ order }) => `Your refund request for order ${order} is withdrawn. No money has moved.`,
    voided: ({ order }) => `Your earlier refund request for order ${order} no longer stands.`,
    expired: ({ order }) => `Your refund request for order ${order} was not decided in time. No money has moved.`,
  },
  paid: ({ order, amount }, receipt, simulated) =>
    `Your refund of ${amount} for order ${order} has been paid. Receipt: ${receipt}${simulated ? " (SIMULATED: no real money moved)" : ""}.`,
  reportedByShop: (order, amount) => `The shop's records show an earlier refund of ${amount} on order ${order}.`,
  none: (order) =>
    order ? `No refund has been requested for order ${order}.` : "You have no refund requests on record.",
  alreadyOpen: "This order already has a refund under way, so I haven't made another request.",
  returnArrived: "Our warehouse has received your return.",
  lowered: (from, to) => `Our team has lowered your refund from ${from} to ${to}.`,
  byException: "an exception by our team",
  requoted: "The order or its policy changed, so I worked the refund out again.",
};

const chinese: RefundWords = {
  eligible: ({ order, amount }, isCancellation) =>
    isCancellation
      ? `订单 ${order} 尚未发货，可以取消并退款 ${amount}。`
      : `订单 ${order} 符合退款条件，可退 ${amount}。`,
  line: (item, amount) => `${item}：${amount}。`,
  shipping: (amount, refunded) => (refunded ? `运费：${amount}。` : `运费 ${amount} 不予退还。`),
  comesTo: (amount) => `届时可退 ${amount}。`,
  cancelled: (items, remaining) =>
    `已取消：${items}。${remaining ? `订单中还有：${remaining}` : "订单中已没有其他商品"}。`,
  cancelsTheRest: "本次取消的是尚未发出的商品，已发出的部分不受影响。",
  cancels: "订单尚未发货，按取消订单处理。",
  withShipping: (amount) => `金额含运费 ${amount}。`,
  earlier: (amount) => `已计入此前的退款 ${amount}。`,
  leftOut: (items) => `不可退：${items}。`,
  requestBy: (lastDay) => `最晚可在 ${lastDay} 提出申请。`,
  returnFirst: "商品需先寄回仓库，之后才会提交审批。",
  refused(order, refusal, items) {
    switch (refusal.code) {
      case "not_paid":
        return `订单 ${order} 尚未付款，没有可退的金额。`;
      case "nothing_left":
        return `订单 ${order} 的这些商品已没有可退的金额。`;
      case "already_cancelled":
        return `订单 ${order} 已取消，无需再次申请。`;
      case "too_many":
        return `申请的数量超过了订单 ${order} 剩余可退的数量。`;
      case "in_transit":
        return `订单 ${order} 正在运输途中，现在无法取消或退款。签收后可以再申请。`;
      case "no_cancellation":
        return `按照政策，订单 ${order} 不能在发货前取消。`;
      case "excluded":
        return `订单 ${order} 无法退款：${items}属于政策规定的不可退商品。`;
      case "window_closed":
        return `订单 ${order} 无法退款：它于 ${refusal.deliveredOn} 签收，${refusal.windowDays} 天的退货期限已于 ${refusal.lastDay} 结束。`;
    }
  },
  review: (order, review) =>
    ({
      no_rules: `订单 ${order} 的退款需要人工审核。`,
      resent_undelivered: `订单 ${order} 的这些商品办理过补发或换货，我没有新寄出商品的签收日期，需要人工确认。`,
      no_provider: `订单 ${order} 的退款需要人工安排。`,
      delivery_unknown: `我这里没有订单 ${order} 的签收日期，退款前需要人工确认。`,
      rejected_before: `订单 ${order} 的退款此前已有审批结果，需要人工重新查看。`,
      partly_paid: `记录显示订单 ${order} 尚未付清，退款金额需要人工核算。`,
      partly_dispatched: `订单 ${order} 只发出了部分商品，退款金额需要人工核算。`,
      disputed: `订单 ${order} 的付款存在争议，退款需要人工处理。`,
      amounts_unclear: `订单 ${order} 的金额需要先由人工核对，才能退款。`,
      other_action: `订单 ${order} 的这些商品另有申请在处理中，需要人工一并查看。`,
      return_damaged: `订单 ${order} 的商品退回时已损坏，需要由人工决定如何退款。`,
      refunds_unclear: `订单 ${order} 此前的退款记录需要先由人工核对。`,
      order_cancelled: `订单 ${order} 已取消，但记录中尚未全额退款，需要人工核对。`,
    })[review],
  status: {
    waiting_return: ({ order, items }) =>
      `订单 ${order}（${items}）的申请已登记。仓库收到退货后会提交审批，目前尚未退款。`,
    pending: ({ order, amount, items }) =>
      `订单 ${order}（${items}）的退款申请已提交，金额 ${amount}，正在等待审批。目前尚未退款。`,
    approved: ({ order, amount }) => `订单 ${order} 的 ${amount} 退款已获批准，即将打款。`,
    paying: ({ order, amount }) => `订单 ${order} 的 ${amount} 退款已获批准，打款结果尚未确认。`,
    failed: ({ order, amount }) => `订单 ${order} 的 ${amount} 退款打款失败，款项没有到账。`,
    rejected: ({ order, amount }) => `订单 ${order} 的 ${amount} 退款申请未获批准，没有发生退款。`,
    withdrawn: ({ order }) => `订单 ${order} 的退款申请已撤回，没有发生退款。`,
    voided: ({ order }) => `订单 ${order} 此前的退款申请已作废。`,
    expired: ({ order }) => `订单 ${order} 的退款申请未能及时审批，没有发生退款。`,
  },
  paid: ({ order, amount }, receipt, simulated) =>
    `订单 ${order} 的 ${amount} 退款已支付。回执：${receipt}${simulated ? "（SIMULATED 模拟：没有真实资金变动）" : ""}。`,
  reportedByShop: (order, amount) => `商家记录显示，订单 ${order} 此前有一笔 ${amount} 的退款。`,
  none: (order) => (order ? `订单 ${order} 还没有退款申请。` : "您目前没有退款申请。"),
  alreadyOpen: "这个订单已有一笔退款在处理中，因此没有重复提交。",
  returnArrived: "仓库已收到您的退货。",
  lowered: (from, to) => `同事将您的退款金额从 ${from} 调整为 ${to}。`,
  byException: "人工特批",
  requoted: "订单或适用的政策有变动，我重新计算了退款。",
};

export const refundWords: Bilingual<RefundWords> = { en: english, zh: chinese };
