import type { Bilingual } from "../../values/language.ts";

/** What staff read of a new order. */
interface OrderCardWords {
  heading(total: string, purchaseOrder: string | null): string;
  approve: string;
  title: string;
  /** Either sum may be empty. */
  balance(owed: string, overdue: string): string;
  overdue(amount: string, orders: string): string;
  newAddress: string;
  addressGone: string;
  inShop: string;
  /** Why staff cannot enter an order yet. */
  lacking: Record<"customer" | "rule" | "link", string> & { sku(words: string, matches: string): string };
  numbers: Record<"taken" | "unreadable", (number: string) => string>;
}

export const orderCardWords: Bilingual<OrderCardWords> = {
  en: {
    heading: (total, purchaseOrder) => `New order for ${total}${purchaseOrder ? ` · ${purchaseOrder}` : ""}`,
    approve: "Approve the order",
    title: "What is ordered",
    balance: (owed, overdue) =>
      owed ? `The account owes ${owed}, of which ${overdue || "nothing"} is overdue.` : "The account owes nothing.",
    overdue: (amount, orders) => `The account is overdue with ${amount} (${orders}).`,
    newAddress: "The account has not used this address before.",
    addressGone: "The address was erased with its case.",
    inShop: "Shopify places it on the buyer's payment terms. A buyer with none gets a link to pay at.",
    lacking: {
      customer: "Choose the account that it is for.",
      rule: "Your rules have not turned new orders on.",
      link: "Link this person to a customer first.",
      sku: (words, matches) => `“${words}” could be several products. Give the SKU of one: ${matches}`,
    },
    numbers: {
      taken: (number) => `${number} is the number of another order. Check the new order's number in your system.`,
      unreadable: (number) => `"${number}" is not an order number.`,
    },
  },
  zh: {
    heading: (total, purchaseOrder) => `新订单 ${total}${purchaseOrder ? ` · ${purchaseOrder}` : ""}`,
    approve: "批准下单",
    title: "订购内容",
    balance: (owed, overdue) =>
      owed ? `该客户尚欠 ${owed}，${overdue ? `其中 ${overdue} 已逾期` : "均未逾期"}。` : "该客户没有欠款。",
    overdue: (amount, orders) => `该客户有 ${amount} 已逾期（${orders}）。`,
    newAddress: "该客户此前没有用过这个地址。",
    addressGone: "地址已随会话一并删除。",
    inShop: "由 Shopify 按买家的账期下单；没有账期的买家会收到付款链接。",
    lacking: {
      customer: "请选择订购账户。",
      rule: "规则中尚未开启新订单。",
      link: "请先把此人关联到客户。",
      sku: (words, matches) => `“${words}”对应多款商品，请填写其中一款的 SKU：${matches}`,
    },
    numbers: {
      taken: (number) => `${number} 是另一笔订单的编号，请在您的系统中核对新订单的编号。`,
      unreadable: (number) => `“${number}”不是订单号。`,
    },
  },
};
