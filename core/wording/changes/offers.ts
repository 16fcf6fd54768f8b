import type { Bilingual } from "../../values/language.ts";
import type { RequestKind } from "./requests.ts";

/** What a customer reads on the way to a request: the question, the form, and the details read back. */
interface OfferWords {
  /** Asks for what a request still lacks. */
  invite: Record<RequestKind, (order: string) => string>;
  openForm: Record<RequestKind, string>;
  edit: string;
  confirm: string;
  confirmReplacement: string;
  refundInstead(amount: string, isCredit: boolean): string;
  orRefund(amount: string, isCredit: boolean): string;
  pressToConfirm: string;
  useButtons: string;
  quoteChanged: string;
  sendPhoto: string;
  photoKept: string;
  whatToChange: string;
  subjects: Record<"address" | "items" | "invoice", string>;
  addressTitle(order: string): string;
  shipsTo(order: string, address: string): string;
  noAddress(order: string): string;
  changesTitle(order: string): string;
  inCatalogue: string;
}

const englishClaim = (order: string): string => `I'm sorry about that. Which items of order ${order} are affected?`;
const chineseClaim = (order: string): string => `很抱歉给您带来不便。请问订单 ${order} 里哪些商品有问题？`;

export const offerWords: Bilingual<OfferWords> = {
  en: {
    invite: {
      address_change: (order) => `Where should order ${order} go instead? Please enter the new address in the form.`,
      item_change: (order) => `Order ${order} has not been dispatched. What would you like to change?`,
      exchange: (order) => `What would you like to exchange in order ${order}, and for what?`,
      replacement: englishClaim,
      claim_refund: englishClaim,
      invoice_change: (order) => `Please enter the new title and any tax number for the invoice of order ${order}.`,
    },
    openForm: {
      address_change: "Enter the address",
      item_change: "Choose the change",
      exchange: "Choose the exchange",
      replacement: "Choose the items",
      claim_refund: "Choose the items",
      invoice_change: "Enter the details",
    },
    edit: "Edit",
    confirm: "Confirm",
    confirmReplacement: "Confirm the replacement",
    refundInstead: (amount, isCredit) => `${isCredit ? "Credit" : "Refund"} ${amount} instead`,
    orRefund: (amount, isCredit) =>
      `Or you can ask for a ${isCredit ? "credit" : "refund"} of ${amount} for these goods instead.`,
    pressToConfirm: "Nothing is requested yet. If this is right, confirm it and I'll send it for approval.",
    useButtons: "Please use the buttons above. Nothing is requested until you have confirmed the details there.",
    quoteChanged: "Something has changed since I showed you this, so please check it again.",
    sendPhoto: "Please send a photo of what arrived in this conversation, for the person who decides.",
    photoKept: "Thank you for the file. I can't open it myself, but whoever decides your claim will see it.",
    whatToChange: "What would you like to change?",
    subjects: { address: "The delivery address", items: "The items", invoice: "The invoice" },
    addressTitle: (order) => `Address of ${order}`,
    shipsTo: (order, address) => `The delivery address of order ${order} is: ${address}`,
    noAddress: (order) => `I have no delivery address on record for order ${order}.`,
    changesTitle: (order) => `Requests on ${order}`,
    inCatalogue: "Our catalogue has:",
  },
  zh: {
    invite: {
      address_change: (order) => `订单 ${order} 要改寄到哪里？请在表单中填写新地址。`,
      item_change: (order) => `订单 ${order} 尚未发货。请问要怎么改？`,
      exchange: (order) => `请问订单 ${order} 里要换哪件商品，换成什么？`,
      replacement: chineseClaim,
      claim_refund: chineseClaim,
      invoice_change: (order) => `请填写订单 ${order} 发票的新抬头；如有税号，也请一并填写。`,
    },
    openForm: {
      address_change: "填写地址",
      item_change: "选择怎么改",
      exchange: "选择换货",
      replacement: "选择商品",
      claim_refund: "选择商品",
      invoice_change: "填写开票信息",
    },
    edit: "修改",
    confirm: "确认提交",
    confirmReplacement: "确认补发",
    refundInstead: (amount, isCredit) => `改为${isCredit ? "冲减货款" : "退款"} ${amount}`,
    orRefund: (amount, isCredit) => `您也可以不补发，改为申请${isCredit ? "冲减货款" : "退款"} ${amount}。`,
    pressToConfirm: "目前还没有提交申请。核对无误后请点击确认，我会提交审批。",
    useButtons: "请使用上面的按钮。在您点击确认之前，不会提交任何申请。",
    quoteChanged: "情况与刚才相比有变动，请再核对一次。",
    sendPhoto: "请在这个对话里发一张所收商品的照片，供审批人查看。",
    photoKept: "谢谢。我无法查看附件，但审批人可以看到。",
    whatToChange: "请问您想修改什么？",
    subjects: { address: "收货地址", items: "商品规格", invoice: "发票信息" },
    addressTitle: (order) => `${order} 的收货地址`,
    shipsTo: (order, address) => `订单 ${order} 的收货地址是：${address}`,
    noAddress: (order) => `订单 ${order} 没有收货地址的记录。`,
    changesTitle: (order) => `${order} 的申请`,
    inCatalogue: "商品目录里有：",
  },
};
