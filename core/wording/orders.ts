import type { Day } from "../values/dates.ts";
import type { Bilingual } from "../values/language.ts";

interface OrderWords {
  titles: Record<"order" | "shipment" | "invoice" | "quote" | "credit" | "refunds", (order: string) => string>;
  lists: Record<"recent" | "open" | "unpaid", Record<"title" | "none", string>>;
  listLeads: Record<"open" | "unpaid", string>;
  olderOnes: string;
  purchaseOrder(number: string): string;
  colleagues: string;
  invoicedAs(number: string): string;
  notInvoiced: string;
  owed(amount: string, dueOn: Day | null): string;
  overdue(amount: string, dueOn: Day): string;
  owedInAll(amount: string): string;
  status: Record<"unpaid" | "paid" | "shipped" | "fulfilled" | "delivered" | "cancelled", string>;
  dispatch: Record<
    "not_dispatched" | "partly_dispatched" | "in_transit" | "dispatched" | "delivered" | "cancelled",
    string
  >;
  payment: Record<"unpaid" | "partly_paid" | "paid" | "credited", string>;
  partlyDispatched: string;
  partlyPaid: string;
  withPayment(status: string, payment: string): string;
  neverPaid: string;
  backorder(item: string, shipped: number, ordered: number, expectedOn: Day | null): string;
  notAllSent(item: string, expectedOn: Day | null): string;
  otherCharges(amount: string): string;
  summary(order: string, status: string, placedOn: Day): string;
  givenBack(refunded: string | false, credited: string | false, left: string): string;
  contents(items: string): string;
  total(amount: string, shipping: string): string;
  delivered(order: string, day: Day, placedOn?: Day): string;
  deliveredOn(day: Day, isPart: boolean): string;
  leftAnyway: string;
  returned(items: string): string;
  notAccessible(order: string): string;
  shipment(order: string, status: string): string;
  carrier(name: string): string;
  tracking(number: string): string;
  trackAt(url: string): string;
  latestEvent(day: Day, text: string): string;
  expected(day: Day): string;
  noTracking: string;
  invoice(order: string, number: string, amount: string, issuedOn?: Day): string;
  invoiceTitle(title: string): string;
  nothingOwed: string;
  noInvoice(order: string): string;
}

export const orderWords: Bilingual<OrderWords> = {
  en: {
    titles: {
      order: (order) => `Order ${order}`,
      shipment: (order) => `Shipment of ${order}`,
      invoice: (order) => `Invoice for ${order}`,
      quote: (order) => `Refund quote for ${order}`,
      credit: (order) => `Credit quote for ${order}`,
      refunds: (order) => (order ? `Refunds on ${order}` : "Your refunds"),
    },
    lists: {
      recent: { title: "Your recent orders", none: "I have no orders on record for you." },
      open: { title: "Your open orders", none: "None of your orders is waiting for dispatch, delivery or payment." },
      unpaid: { title: "Your unpaid orders", none: "Nothing is unpaid on your orders." },
    },
    listLeads: { open: "These are still open:", unpaid: "These are not yet paid in full:" },
    olderOnes: "There are older ones too. Give me an order or purchase-order number to see one.",
    purchaseOrder: (number) => `Your purchase order is ${number}.`,
    colleagues: "A colleague of yours placed it.",
    invoicedAs: (number) => `Its invoice is ${number}.`,
    notInvoiced: "It has no invoice yet.",
    owed: (amount, dueOn) => `${amount} is still to be paid${dueOn ? `, due on ${dueOn}` : ""}.`,
    overdue: (amount, dueOn) => `${amount} is still to be paid. It was due on ${dueOn}, and is overdue.`,
    owedInAll: (amount) => `In all, ${amount} is unpaid.`,
    status: {
      unpaid: "not yet paid",
      paid: "paid and not yet dispatched",
      shipped: "in transit",
      fulfilled: "dispatched",
      delivered: "delivered",
      cancelled: "cancelled",
    },
    dispatch: {
      not_dispatched: "not yet dispatched",
      partly_dispatched: "partly dispatched",
      in_transit: "in transit",
      dispatched: "dispatched",
      delivered: "delivered",
      cancelled: "cancelled",
    },
    payment: { unpaid: "not yet paid", partly_paid: "partly paid", paid: "paid", credited: "credited in full" },
    partlyDispatched: "partly dispatched",
    partlyPaid: "partly paid",
    withPayment: (status, payment) => `${status}, and ${payment}`,
    neverPaid: "nothing was charged",
    backorder: (item, shipped, ordered, expectedOn) =>
      `${item}: ${shipped} of ${ordered} sent, with ${ordered - shipped} to follow${expectedOn ? `, expected on ${expectedOn}` : ""}.`,
    notAllSent: (item, expectedOn) =>
      `Not yet sent in full: ${item}${expectedOn ? `, with the rest expected on ${expectedOn}` : ""}.`,
    otherCharges: (amount) => `It includes ${amount} in tips, duties or other charges.`,
    summary: (order, status, placedOn) => `Order ${order}, placed on ${placedOn}, is ${status}.`,
    givenBack: (refunded, credited, left) =>
      `Of that, ${[refunded && `${refunded} has been refunded`, credited && `${credited} has been credited`].filter(Boolean).join(" and ")}, which leaves ${left}.`,
    contents: (items) => `It holds ${items}.`,
    total: (amount, shipping) => `The total is ${amount}, including ${shipping} for shipping.`,
    delivered: (order, day, placedOn) =>
      `Order ${order}${placedOn ? `, placed on ${placedOn},` : ""} was delivered on ${day}.`,
    deliveredOn: (day, isPart) => `${isPart ? "What was sent" : "It"} arrived on ${day}.`,
    leftAnyway: "It was cancelled, but the parcel had already left.",
    returned: (items) => `Our warehouse has received back ${items}.`,
    notAccessible: (order) => `I can't find order ${order} among your orders. Please check the number.`,
    shipment: (order, status) => `Order ${order} is ${status}.`,
    carrier: (name) => `The carrier is ${name}.`,
    tracking: (number) => `The tracking number is ${number}.`,
    trackAt: (url) => `Track it at ${url} .`,
    latestEvent: (day, text) => `Latest update, ${day}: ${text}.`,
    expected: (day) => `It is expected on ${day}.`,
    noTracking: "There is no tracking information for it.",
    invoice: (order, number, amount, issuedOn) =>
      `Invoice ${number} for order ${order} was issued${issuedOn ? ` on ${issuedOn},` : ""} for ${amount}.`,
    invoiceTitle: (title) => `It is made out to ${title}.`,
    nothingOwed: "Nothing is left to pay on it.",
    noInvoice: (order) => `There is no invoice on record for order ${order}.`,
  },
  zh: {
    titles: {
      order: (order) => `订单 ${order}`,
      shipment: (order) => `${order} 的物流`,
      invoice: (order) => `${order} 的发票`,
      quote: (order) => `${order} 的退款试算`,
      credit: (order) => `${order} 的冲减试算`,
      refunds: (order) => (order ? `${order} 的退款记录` : "您的退款记录"),
    },
    lists: {
      recent: { title: "您最近的订单", none: "您名下还没有订单记录。" },
      open: { title: "未完结的订单", none: "目前没有待发货、待签收或待付款的订单。" },
      unpaid: { title: "未付清的订单", none: "您的订单目前没有未付款项。" },
    },
    listLeads: { open: "以下订单尚未完结：", unpaid: "以下订单尚未付清：" },
    olderOnes: "还有更早的订单未列出，告诉我订单号或采购单号即可查询。",
    purchaseOrder: (number) => `采购单号为 ${number}。`,
    colleagues: "这是您同事下的订单。",
    invoicedAs: (number) => `发票号为 ${number}。`,
    notInvoiced: "尚未开票。",
    owed: (amount, dueOn) => `尚有 ${amount} 未付${dueOn ? `，付款期限为 ${dueOn}` : ""}。`,
    overdue: (amount, dueOn) => `尚有 ${amount} 未付，付款期限为 ${dueOn}，现已逾期。`,
    owedInAll: (amount) => `未付款项合计 ${amount}。`,
    status: {
      unpaid: "尚未付款",
      paid: "已付款，尚未发货",
      shipped: "运输中",
      fulfilled: "已发货",
      delivered: "已签收",
      cancelled: "已取消",
    },
    dispatch: {
      not_dispatched: "尚未发货",
      partly_dispatched: "部分发货",
      in_transit: "运输中",
      dispatched: "已发货",
      delivered: "已签收",
      cancelled: "已取消",
    },
    payment: { unpaid: "尚未付款", partly_paid: "已付部分款项", paid: "已付款", credited: "已全额冲减" },
    partlyDispatched: "部分发货",
    partlyPaid: "已付部分款项",
    withPayment: (status, payment) => `${status}，${payment}`,
    neverPaid: "未曾扣款",
    backorder: (item, shipped, ordered, expectedOn) =>
      `${item}：共 ${ordered} 件，已发 ${shipped} 件，还有 ${ordered - shipped} 件待发${expectedOn ? `，预计日期为 ${expectedOn}` : ""}。`,
    notAllSent: (item, expectedOn) => `尚未发齐的商品：${item}${expectedOn ? `，其余预计日期为 ${expectedOn}` : ""}。`,
    otherCharges: (amount) => `其中另含小费、关税等其他费用 ${amount}。`,
    summary: (order, status, placedOn) => `订单 ${order} 于 ${placedOn} 下单，当前状态：${status}。`,
    givenBack: (refunded, credited, left) =>
      `其中${[refunded && `已退款 ${refunded}`, credited && `已冲减 ${credited}`].filter(Boolean).join("、")}，余下 ${left}。`,
    contents: (items) => `商品：${items}。`,
    total: (amount, shipping) => `合计 ${amount}，其中运费 ${shipping}。`,
    delivered: (order, day, placedOn) =>
      `订单 ${order} ${placedOn ? `于 ${placedOn} 下单，` : ""}已签收，签收日期为 ${day}。`,
    leftAnyway: "该订单已取消，但包裹此前已经寄出。",
    deliveredOn: (day, isPart) => `${isPart ? "已发部分的" : ""}签收日期为 ${day}。`,
    returned: (items) => `仓库已收到退回的${items}。`,
    notAccessible: (order) => `在您的订单中没有找到 ${order}，请核对订单号。`,
    shipment: (order, status) => `订单 ${order} 当前状态：${status}。`,
    carrier: (name) => `承运商是 ${name}。`,
    tracking: (number) => `运单号为 ${number}。`,
    trackAt: (url) => `查询地址：${url} 。`,
    latestEvent: (day, text) => `最新动态（${day}）：${text}。`,
    expected: (day) => `预计 ${day} 送达。`,
    noTracking: "目前没有物流信息。",
    invoice: (order, number, amount, issuedOn) =>
      `订单 ${order} 的发票 ${number} 已${issuedOn ? `于 ${issuedOn} ` : ""}开具，金额 ${amount}。`,
    invoiceTitle: (title) => `抬头为 ${title}。`,
    nothingOwed: "没有未付余额。",
    noInvoice: (order) => `订单 ${order} 没有开票记录。`,
  },
};
