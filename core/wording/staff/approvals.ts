import type { Bilingual } from "../../values/language.ts";
import type { ActionStatus } from "../actions.ts";
import type { RefundKind } from "../refunds.ts";

export type DecisionRefusal =
  | "not_an_approver"
  | "own_refund"
  | "own_exception"
  | "over_limit"
  | "already_settled"
  | "already_decided"
  | "expired"
  | "changed"
  | "needs_reason";

interface ApprovalWords {
  heading(kind: RefundKind, amount: string, order: string): string;
  customer: string;
  askedBy: string;
  orderOf: string;
  ofTheCompany: string;
  order: string;
  placed(day: string): string;
  delivered(day: string): string;
  partlyDelivered(day: string): string;
  amount: string;
  total(amount: string): string;
  rule: string;
  received(items: string): string;
  shortReturn(items: string): string;
  uncheckedCategory(items: string): string;
  proposedBy(who: string): string;
  dispatchedAnyway(order: string): string;
  theirWords: string;
  writtenSince: string;
  wordsGone: string;
  openThread: string;
  attachment: string;
  approve(kind: RefundKind, amount: string): string;
  reject: string;
  stopDispatch: string;
  stopUnits: string;
  confirmDispatch: { title: string; yes: string; no: string };
  waiting(have: number, need: number, expiresAt: string): string;
  decision(verdict: "approve" | "reject", who: string, at: string): string;
  status: Record<ActionStatus, string>;
  outcomeUnknown: string;
  receipt(id: string, simulated: boolean): string;
  orderNumber(number: string, simulated: boolean): string;
  simulated: string;
  reminder(order: string): string;
  refusals: Record<DecisionRefusal, string>;
  rejection: Record<
    "title" | "submit" | "close" | "reason" | "typedReason" | "typedHint" | "note" | "noteHint",
    string
  >;
}

export const approvalWords: Bilingual<ApprovalWords> = {
  en: {
    heading: (kind, amount, order) =>
      `${{ return: "Refund", claim: "Refund", cancellation: "Cancel and refund", exception: "Exception: refund" }[kind]} ${amount} · ${order}`,
    customer: "Customer",
    askedBy: "Asked by",
    orderOf: "Whose order",
    ofTheCompany: "a member of the company's Slack organisation",
    order: "Order",
    placed: (day) => `placed ${day}`,
    delivered: (day) => `delivered ${day}`,
    partlyDelivered: (day) => `partly delivered ${day}`,
    amount: "How the amount was reached",
    total: (amount) => `To refund: ${amount}`,
    rule: "The rule that allows it",
    received: (items) => `Warehouse received: ${items}`,
    uncheckedCategory: (items) => `Not checked against the excluded categories, since no category is known: ${items}.`,
    proposedBy: (who) => `Proposed by ${who}, who cannot approve it.`,
    shortReturn: (items) => `Short return. Asked for but not received, and left out of this amount: ${items}.`,
    dispatchedAnyway: (order) =>
      `Order ${order} was cancelled for a refund, but has been dispatched. Recall the parcel or contact the customer.`,
    theirWords: "In the customer's words",
    writtenSince: "Written since",
    wordsGone: "No longer held.",
    openThread: "Open the thread",
    attachment: "Attachment",
    approve: (kind, amount) => (kind === "cancellation" ? `Dispatch stopped: approve ${amount}` : `Approve ${amount}`),
    reject: "Reject",
    stopDispatch: "This order has not been dispatched. Approving confirms that you have stopped its dispatch.",
    stopUnits: "These units have not been dispatched. Approving confirms that you have stopped their dispatch.",
    confirmDispatch: { title: "Is dispatch stopped?", yes: "Yes, approve", no: "Not yet" },
    waiting: (have, need, expiresAt) =>
      `${need > 1 ? `Needs ${need} different approvers; ${have} so far. ` : ""}If nobody decides by ${expiresAt}, it expires and goes to staff.`,
    decision: (verdict, who, at) => `${verdict === "approve" ? "Approved" : "Rejected"} by ${who}, ${at}`,
    status: {
      waiting_return: "Waiting for the return",
      pending: "Waiting for approval",
      approved: "Approved; paying next",
      paying: "Paying",
      paid: "Paid",
      failed: "Payment failed",
      rejected: "Rejected",
      withdrawn: "Withdrawn",
      voided: "Void: the request, order or policy changed",
      expired: "Expired undecided",
    },
    outcomeUnknown: "The provider has not said whether it paid. Qinghe keeps asking; do not pay by hand.",
    receipt: (id, simulated) => `Receipt ${id}${simulated ? " (SIMULATED)" : ""}`,
    orderNumber: (number, simulated) => `Order number ${number}${simulated ? " (SIMULATED)" : ""}`,
    simulated: "Simulated provider: no real money moves.",
    reminder: (order) => `The request${order && ` for ${order}`} is still waiting for a decision.`,
    refusals: {
      not_an_approver:
        "Nothing changed: you don't have the right to approve or reject requests. An admin can grant it.",
      own_exception: "Nothing changed: you proposed this, so someone else must approve it.",
      own_refund: "Nothing changed: you can't decide a request of your own.",
      over_limit: "Nothing changed: this order's refunds and free goods would pass your approval limit.",
      already_settled: "Nothing changed: this request is no longer waiting for a decision.",
      already_decided: "Nothing changed: you have already decided. It needs a different approver.",
      expired: "Nothing changed: this request has expired.",
      changed:
        "The order or its policy changed, so this card is void. If the request still qualifies, a new card follows.",
      needs_reason: "Choose a reason for the customer, or type one.",
    },
    rejection: {
      title: "Reject the request",
      submit: "Reject",
      close: "Cancel",
      reason: "Reason for the customer",
      typedReason: "Or in your own words",
      typedHint: "The customer reads this exactly as you type it.",
      note: "Internal note",
      noteHint: "Staff only. Never shown to the customer or the model.",
    },
  },
  zh: {
    heading: (kind, amount, order) =>
      `${{ return: "退款", claim: "退款", cancellation: "取消订单并退款", exception: "特批退款" }[kind]} ${amount} · ${order}`,
    customer: "客户",
    askedBy: "申请人",
    orderOf: "下单客户",
    ofTheCompany: "该公司 Slack 组织的成员",
    order: "订单",
    placed: (day) => `${day} 下单`,
    delivered: (day) => `${day} 签收`,
    partlyDelivered: (day) => `${day} 部分签收`,
    amount: "金额明细",
    total: (amount) => `应退：${amount}`,
    rule: "适用规则",
    received: (items) => `仓库已收：${items}`,
    uncheckedCategory: (items) => `以下商品类别不明，未核对是否属于不可退换的类别：${items}。`,
    proposedBy: (who) => `由 ${who} 发起，发起人不能批准。`,
    shortReturn: (items) => `退货少件。以下商品已申请但仓库未收到，未计入本次金额：${items}。`,
    dispatchedAnyway: (order) => `订单 ${order} 已取消并退款，却仍然发货了。请拦截包裹或联系客户。`,
    theirWords: "客户原话",
    writtenSince: "此后又写道",
    wordsGone: "已不再保存。",
    openThread: "查看对话",
    attachment: "附件",
    approve: (kind, amount) => (kind === "cancellation" ? `已停止发货，批准 ${amount}` : `批准 ${amount}`),
    reject: "拒绝",
    stopDispatch: "订单尚未发货。批准即表示您确认已停止发货。",
    stopUnits: "这些商品尚未发货。批准即表示您确认已停止发出这些商品。",
    confirmDispatch: { title: "已停止发货了吗？", yes: "是，批准", no: "还没有" },
    waiting: (have, need, expiresAt) =>
      `${need > 1 ? `需要 ${need} 位不同的审批人，已有 ${have} 位。` : ""}若到 ${expiresAt} 仍无人处理，申请将过期并转人工。`,
    decision: (verdict, who, at) => `${who} 于 ${at} ${verdict === "approve" ? "批准" : "拒绝"}`,
    status: {
      waiting_return: "等待退货",
      pending: "等待审批",
      approved: "已批准，即将打款",
      paying: "打款中",
      paid: "已支付",
      failed: "打款失败",
      rejected: "已拒绝",
      withdrawn: "已撤回",
      voided: "已作废：申请、订单或政策有变动",
      expired: "已过期",
    },
    outcomeUnknown: "支付渠道尚未告知是否已打款。青禾会持续查询，请勿手工打款。",
    receipt: (id, simulated) => `回执 ${id}${simulated ? "（SIMULATED 模拟）" : ""}`,
    orderNumber: (number, simulated) => `订单号 ${number}${simulated ? "（SIMULATED 模拟）" : ""}`,
    simulated: "模拟支付：没有真实资金变动。",
    reminder: (order) => `${order ? `${order} 的` : "这项"}申请仍在等待审批。`,
    refusals: {
      not_an_approver: "未做任何更改：您没有批准或拒绝申请的权限，可请管理员授予。",
      own_exception: "未做任何更改：这项申请由您发起，需要由其他人批准。",
      own_refund: "未做任何更改：不能审批自己的申请。",
      over_limit: "未做任何更改：该订单的累计退款和免费寄出的商品会超过您的审批额度。",
      already_settled: "未做任何更改：这项申请已不在等待审批。",
      already_decided: "未做任何更改：您已经审批过了，还需要另一位审批人。",
      expired: "未做任何更改：这笔申请已过期。",
      changed: "订单或政策有变动，这张卡片已作废。如果仍符合条件，会有新的卡片。",
      needs_reason: "请选择或填写给客户的原因。",
    },
    rejection: {
      title: "拒绝申请",
      submit: "拒绝",
      close: "取消",
      reason: "给客户的原因",
      typedReason: "或自行填写",
      typedHint: "客户会原样看到这段话。",
      note: "内部备注",
      noteHint: "仅员工可见，不会给客户或模型看到。",
    },
  },
};
