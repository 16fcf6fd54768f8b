import type { Day } from "../../values/dates.ts";
import type { Bilingual } from "../../values/language.ts";
import { clip } from "../../values/text.ts";
import { type ChangeRefusal, refusalWords } from "../changes/refusals.ts";

export type OrderRefusal =
  | { code: "nothing" | "mixed_currencies" | "too_dear" }
  | { code: "no_such_order"; written: string }
  | { code: "unknown_product"; words: string }
  | { code: "sold_out"; name: Bilingual }
  | { code: "bad_quantity" | "too_many_lines" | "bad_purchase_order"; most: number }
  | { code: "overlong_address" }
  | Extract<ChangeRefusal, { code: "incomplete_address" }>;

interface Line {
  name: string;
  variantId: string;
  unit: string | null;
  quantity: number;
  each: string;
  total: string;
}

type Stage = "pending" | "approved" | "failed" | "rejected" | "withdrawn" | "voided" | "expired";

/** What a buyer reads of a quote or a new order. */
interface BuyerWords {
  kind: string;
  invite(hasPatterns: boolean): string;
  chooseGoods: string;
  sameAs(order: string): string;
  whichCustomer: string;
  whichProduct(words: string, hasMore: boolean): string;
  whichAddress: string;
  enterAddress: string;
  why(refusal: OrderRefusal): string;
  refused(refusal: OrderRefusal): string;
  quoteHeading: string;
  onlyAQuote: string;
  orderThis: string;
  heading: string;
  line(line: Line): string;
  inStock: string;
  leadTime(days: number): string;
  short(stock: number | null, wanted: number, due: Day | null): string;
  notAsStated(price: string): string;
  leftOut(words: string, quantity: number): string;
  total(amount: string, freight?: { title: string; amount: string }): string;
  forCustomer(name: string): string;
  purchaseOrder(number: string | null): string;
  deliverTo(address: string, isNew: boolean): string;
  repeats: Record<"purchase_order" | "basket", (number: string | null, day: Day) => string>;
  replacesEarlier: string;
  comesOnTop: string;
  pressToConfirm: string;
  confirm: string;
  catalogueChanged: string;
  sentAgain: string;
  enteredByStaff: string;
  /** The `what` of the sentences below. */
  named(total: string, purchaseOrder: string | null): string;
  status: Record<Stage, (what: string) => string>;
  awaitsPayment(what: string, link: string): string;
  placed(what: string, number: string, simulated: boolean): string;
}

const count = (number: number): string => number.toLocaleString("en-US");

const english: BuyerWords = {
  kind: "New order",
  invite: (hasPatterns) =>
    `What would you like to order? Choose the goods in the form${hasPatterns ? ", or have one of these again:" : "."}`,
  chooseGoods: "Choose the goods",
  sameAs: (order) => `Same as ${order}`,
  whichCustomer: "Which of your company's accounts is this for?",
  whichProduct: (words, hasMore) =>
    `Which do you mean by “${words}”?${hasMore ? " If it is none of these, press Edit and give more of its name." : ""}`,
  whichAddress: "Where should it go?",
  enterAddress: "Enter the address",
  why(refusal) {
    switch (refusal.code) {
      case "nothing":
        return "An order needs at least one unit of something.";
      case "no_such_order":
        return `I can't find an order “${clip(refusal.written, 60)}” on your account.`;
      case "unknown_product":
        return `I can't find “${clip(refusal.words, 100)}” in our catalogue.`;
      case "sold_out":
        return `${refusal.name.en} is sold out, and I have no date for more.`;
      case "bad_quantity":
        return `I can take from 1 to ${count(refusal.most)} units of each product. For more, our team can help.`;
      case "too_many_lines":
        return `I can take up to ${refusal.most} products in one order. Split it, or our team can enter it.`;
      case "bad_purchase_order":
        return `A PO number can have up to ${refusal.most} ordinary characters.`;
      case "mixed_currencies":
        return "These goods are priced in different currencies, so they need separate orders.";
      case "too_dear":
        return "An order of this value is for our team to take.";
      default:
        return `I can't send it there, because ${refusalWords.en.why(refusal, "")}.`;
    }
  },
  refused: (refusal) => `${english.why(refusal)} This has not been ordered.`,
  quoteHeading: "Your quote:",
  onlyAQuote: "These are today's prices. Nothing is ordered or reserved.",
  orderThis: "Order this",
  heading: "Your order:",
  line: ({ name, variantId, unit, quantity, each, total }) =>
    `${count(quantity)} × ${name}${unit ? `, ${unit}` : ""} [${variantId}] at ${each} = ${total}`,
  inStock: "in stock",
  leadTime: (days) => `lead time ${days} ${days === 1 ? "day" : "days"}`,
  short: (stock, wanted, due) =>
    `${stock === null ? "not enough in stock" : stock > 0 ? `${count(stock)} in stock, ${count(wanted - stock)} short` : "out of stock"}, ${due ? `due about ${due}` : "with no date yet"}`,
  notAsStated: (price) => `not the ${price} that you wrote`,
  leftOut: (words, quantity) =>
    `Left out, because I can't find it in our catalogue: ${count(quantity)} × “${clip(words, 100)}”`,
  total: (amount, freight) =>
    `Total of the goods: ${amount}. ${freight ? `Freight (${freight.title}) is ${freight.amount} more, and any tax comes` : "Any tax and freight come"} on top.`,
  forCustomer: (name) => `For: ${name}`,
  purchaseOrder: (number) => `PO number: ${number ?? "none given"}`,
  deliverTo: (address, isNew) => `Deliver to${isNew ? " (a new address)" : ""}: ${address}`,
  repeats: {
    purchase_order: (number, day) =>
      `This PO number is already on ${number ? `order ${number} of ${day}` : `an order of ${day} that is not placed yet`}.`,
    basket: (number, day) =>
      `The same goods were just ordered, in ${number ? `order ${number} of ${day}` : `an order of ${day} that is not placed yet`}.`,
  },
  replacesEarlier: "This takes the place of your order that is waiting for approval.",
  comesOnTop: "It is too late for me to replace it, so this would be a second order.",
  pressToConfirm: "Nothing is ordered yet. If this is right, confirm it and I'll send it for approval.",
  confirm: "Confirm the order",
  catalogueChanged: "A price or a product has changed since you confirmed it, so please check it again.",
  sentAgain: "Something changed on our side, so your order needs a fresh approval. Its goods and prices are the same.",
  enteredByStaff: "Our team has entered this order for you:",
  named: (total, purchaseOrder) => `order for ${total}${purchaseOrder ? ` (PO number ${purchaseOrder})` : ""}`,
  status: {
    pending: (what) => `Your ${what} is waiting for approval. It has not been placed yet.`,
    approved: (what) => `Your ${what} is approved. I'll give you its number once it is placed.`,
    failed: (what) => `Your ${what} was approved, but could not be placed.`,
    rejected: (what) => `Your ${what} was declined. Nothing has been ordered.`,
    withdrawn: (what) => `Your ${what} is withdrawn. Nothing has been ordered.`,
    voided: (what) => `Your earlier ${what} no longer stands.`,
    expired: (what) => `Your ${what} was not decided in time. Nothing has been ordered.`,
  },
  awaitsPayment: (what, link) => `Your ${what} is approved, and is placed once you have paid for it here: ${link}`,
  placed: (what, number, simulated) =>
    `Your ${what} is placed. Its number is ${number}${simulated ? " (SIMULATED: no real shop)" : ""}.`,
};

const chinese: BuyerWords = {
  kind: "新订单",
  invite: (hasPatterns) => `请问您想订购什么？可以在表单中选择商品${hasPatterns ? "，或照以下订单再订一次：" : "。"}`,
  chooseGoods: "选择商品",
  sameAs: (order) => `照 ${order} 再订`,
  whichCustomer: "请问是为贵公司的哪个账户订购？",
  whichProduct: (words, hasMore) =>
    `请问“${words}”是指哪一款？${hasMore ? "如果都不是，请点“修改”并写得更具体些。" : ""}`,
  whichAddress: "请问寄到哪里？",
  enterAddress: "填写地址",
  why(refusal) {
    switch (refusal.code) {
      case "nothing":
        return "订单至少要有一件商品。";
      case "no_such_order":
        return `您的账户下查不到订单“${clip(refusal.written, 60)}”。`;
      case "unknown_product":
        return `商品目录里找不到“${clip(refusal.words, 100)}”。`;
      case "sold_out":
        return `${refusal.name.zh}已售罄，暂无到货日期。`;
      case "bad_quantity":
        return `每种商品可订 1 到 ${count(refusal.most)} 件，更大的数量请联系我们的同事。`;
      case "too_many_lines":
        return `一笔订单最多可订 ${refusal.most} 种商品，请分开下单，或请同事为您录入。`;
      case "bad_purchase_order":
        return `采购单号最多 ${refusal.most} 个常规字符。`;
      case "mixed_currencies":
        return "这些商品的币种不同，需要分开下单。";
      case "too_dear":
        return "这么大金额的订单需要由同事受理。";
      default:
        return `无法寄往该地址：${refusalWords.zh.why(refusal, "")}。`;
    }
  },
  refused: (refusal) => `${chinese.why(refusal)}这次没有下单。`,
  quoteHeading: "报价如下：",
  onlyAQuote: "以上是今天的价格，尚未下单，也未预留库存。",
  orderThis: "按此订购",
  heading: "您的订单：",
  line: ({ name, variantId, unit, quantity, each, total }) =>
    `${name}${unit ? `，${unit}` : ""} [${variantId}] × ${count(quantity)}，单价 ${each}，小计 ${total}`,
  inStock: "有现货",
  leadTime: (days) => `交期 ${days} 天`,
  short: (stock, wanted, due) =>
    `${stock === null ? "现货不足" : stock > 0 ? `现货 ${count(stock)}，缺 ${count(wanted - stock)}` : "暂无现货"}，${due ? `预计 ${due} 前后到货` : "到货日期未定"}`,
  notAsStated: (price) => `与您写的单价 ${price} 不同`,
  leftOut: (words, quantity) => `商品目录里找不到，未计入：“${clip(words, 100)}” × ${count(quantity)}`,
  total: (amount, freight) =>
    `货款合计：${amount}。${freight ? `另加运费（${freight.title}）${freight.amount}；如有税费` : "如有税费和运费"}，另行计算。`,
  forCustomer: (name) => `订购账户：${name}`,
  purchaseOrder: (number) => `采购单号：${number ?? "未提供"}`,
  deliverTo: (address, isNew) => `收货地址${isNew ? "（新地址）" : ""}：${address}`,
  repeats: {
    purchase_order: (number, day) =>
      `这个采购单号已用于 ${day} 的${number ? `订单 ${number}` : "一笔尚未下单的订购"}。`,
    basket: (number, day) => `相同的商品刚订过，见 ${day} 的${number ? `订单 ${number}` : "一笔尚未下单的订购"}。`,
  },
  replacesEarlier: "这会取代您正在等待审批的那笔订单。",
  comesOnTop: "那笔订单我已无法替换，因此这会是另一笔订单。",
  pressToConfirm: "目前还没有下单。核对无误请确认，我会提交审批。",
  confirm: "确认订购",
  catalogueChanged: "您确认之后价格或商品有变动，请重新核对。",
  sentAgain: "我们这边有变动，您的订单需要重新审批，商品和价格不变。",
  enteredByStaff: "同事已为您录入以下订单：",
  named: (total, purchaseOrder) => `金额为 ${total} 的订单${purchaseOrder ? `（采购单号 ${purchaseOrder}）` : ""}`,
  status: {
    pending: (what) => `您${what}正在等待审批，目前尚未下单。`,
    approved: (what) => `您${what}已批准，下单后我会告知订单号。`,
    failed: (what) => `您${what}已批准，但未能下单。`,
    rejected: (what) => `您${what}未获批准，没有下单。`,
    withdrawn: (what) => `您${what}已撤回，没有下单。`,
    voided: (what) => `您此前${what}已失效。`,
    expired: (what) => `您${what}未能及时审批，没有下单。`,
  },
  awaitsPayment: (what, link) => `您${what}已批准，付款后即正式下单。付款链接：${link}`,
  placed: (what, number, simulated) =>
    `您${what}已下单，订单号 ${number}${simulated ? "（SIMULATED 模拟，不涉及真实店铺）" : ""}。`,
};

export const buyerWords: Bilingual<BuyerWords> = { en: english, zh: chinese };
