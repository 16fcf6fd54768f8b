import type { ProcedureId } from "../../../core/procedures/built-in.ts";
import type { WrittenProcedure } from "../../../core/procedures/own.ts";
import { t } from "../visit.ts";

export function builtInLabel(id: ProcedureId): string {
  return {
    refund: t("Refunds and cancellations", "退款与取消"),
    "refund-status": t("Where a refund stands", "退款进度"),
    "order-status": t("Order status", "订单状态"),
    delivery: t("Delivery", "物流"),
    invoice: t("Invoices", "发票"),
    "policy-question": t("Questions about policy", "政策咨询"),
    human: t("Matters for a person", "需要人工的事项"),
    other: t("Greetings and anything else", "问候及其他"),
  }[id];
}

export function toolLabel(tool: WrittenProcedure["withheld"][number]): string {
  return {
    propose_refund: t("Request a refund", "提交退款申请"),
    propose_address_change: t("Offer an address change", "办理修改地址"),
    propose_item_change: t("Offer an item change", "办理修改商品"),
    propose_exchange: t("Offer an exchange", "办理换货"),
    propose_replacement: t("Take a claim", "受理商品问题"),
    propose_invoice_change: t("Offer an invoice change", "办理修改发票"),
    quote_refund: t("Quote a refund", "试算退款"),
    get_order: t("Read an order", "查看订单"),
    list_orders: t("List orders", "列出订单"),
    get_shipment: t("Read a shipment", "查看物流"),
    get_invoice: t("Read an invoice", "查看发票"),
    search_policies: t("Search policies", "检索政策"),
  }[tool];
}

export function whenItApplies({ examples: [example], builtIn }: WrittenProcedure): string {
  if (example || !builtIn) return t(`Requests like “${example}”`, `类似“${example}”的请求`);
  return t(`Always, for: ${builtInLabel(builtIn)}`, `所有“${builtInLabel(builtIn)}”类请求`);
}

export function whatItDoes({ builtIn, replaces, withheld, handsOff }: WrittenProcedure): string {
  const base = builtIn && builtInLabel(builtIn);
  const tools = withheld.map(toolLabel);
  return [
    !base && t("Its own steps", "使用自己的步骤"),
    base && replaces && t(`Replaces the steps of “${base}”`, `替换“${base}”的步骤`),
    base && !replaces && t(`Adds to the steps of “${base}”`, `补充“${base}”的步骤`),
    tools.length > 0 && t(`May not: ${tools.join(", ").toLowerCase()}`, `不得${tools.join("、")}`),
    handsOff && t("Always hands off", "一律转人工"),
  ]
    .filter(Boolean)
    .join(" · ");
}
