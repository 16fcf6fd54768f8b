import type { Bilingual } from "../values/language.ts";

interface ReturnWords {
  number(returnNumber: string): string;
  address(address: string): string;
  addTracking: string;
  tracking: Record<"title" | "submit" | "number" | "carrier" | "malformed" | "carrierTooLong" | "tooMany", string>;
  trackingAdded(returnNumber: string): string;
  short(items: string): string;
  damaged(items: string): string;
  damagedForStaff(items: string): string;
  fee(amount: string): string;
}

export const returnWords: Bilingual<ReturnWords> = {
  en: {
    number: (returnNumber) => `Your return number is ${returnNumber}. Please write it on the parcel.`,
    address: (address) => `Send it to: ${address}`,
    addTracking: "Add tracking number",
    tracking: {
      title: "Your return parcel",
      submit: "Save",
      number: "Tracking number",
      carrier: "Carrier",
      malformed: "A tracking number has 4 to 40 letters and digits.",
      carrierTooLong: "Give only the carrier's name, in up to 60 characters.",
      tooMany: "This return already has as many parcels as it can. Please tell us of others in the conversation.",
    },
    trackingAdded: (returnNumber) => `Thank you. Our warehouse now has the tracking number for ${returnNumber}.`,
    short: (items) => `Not received, and so not included: ${items}. If it is on its way, ask again once it arrives.`,
    damaged: (items) => `Received damaged, and so not included: ${items}. You can ask a person to look at that.`,
    damagedForStaff: (items) => `Came back damaged, and is not included: ${items}.`,
    fee: (amount) => `Less a restocking fee of ${amount}.`,
  },
  zh: {
    number: (returnNumber) => `您的退货单号是 ${returnNumber}，请写在包裹上。`,
    address: (address) => `寄回地址：${address}`,
    addTracking: "填写寄回运单号",
    tracking: {
      title: "寄回的包裹",
      submit: "保存",
      number: "运单号",
      carrier: "快递公司",
      malformed: "运单号应为 4 到 40 位字母或数字。",
      carrierTooLong: "请只填写快递公司名称，不超过 60 个字。",
      tooMany: "这次退货的包裹数量已达上限，其他包裹请在对话中告诉我们。",
    },
    trackingAdded: (returnNumber) => `谢谢，仓库已收到 ${returnNumber} 的运单号。`,
    short: (items) => `仓库没有收到以下商品，因此未计入：${items}。如果仍在路上，请在送达后再次申请。`,
    damaged: (items) => `以下商品收到时已损坏，因此未计入：${items}。如有异议，可以转人工处理。`,
    damagedForStaff: (items) => `退回时已损坏，未计入：${items}。`,
    fee: (amount) => `已扣除退货手续费 ${amount}。`,
  },
};
