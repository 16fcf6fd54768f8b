import type { Bilingual } from "../values/language.ts";

interface ImportWords {
  counts(counts: Record<"added" | "changed" | "unchanged" | "links", number>): string;
  withoutOwner(count: number, examples: string): string;
  unclear(count: number, examples: string): string;
  withoutDeliveryDate(count: number): string;
  noProvider: string;
  linksSkipped(slackIds: string): string;
}

export const importWords: Bilingual<ImportWords> = {
  en: {
    counts: ({ added, changed, unchanged, links }) =>
      `Orders: ${added} new, ${changed} changed, ${unchanged} unchanged. Slack links: ${links}.`,
    withoutOwner: (count, examples) => `Orders with no owner, which no customer can read: ${count} (${examples}).`,
    unclear: (count, examples) =>
      `Orders whose amounts do not add up: ${count} (${examples}). Their refund requests go to staff.`,
    withoutDeliveryDate: (count) =>
      `Dispatched orders with no delivery date: ${count}. The refund window counts from delivery, so their refund requests go to staff until a date is recorded.`,
    linksSkipped: (slackIds) =>
      `Not linked, because they were unlinked, erased or linked to another customer: ${slackIds}. Link them on the customer's page if that is right.`,
    noProvider:
      "No payment provider is chosen, so refund requests go to staff. Choose one in Settings, or with: qinghe merchant set --provider",
  },
  zh: {
    counts: ({ added, changed, unchanged, links }) =>
      `订单：新增 ${added}，更新 ${changed}，未变 ${unchanged}。Slack 关联：${links}。`,
    withoutOwner: (count, examples) => `没有归属客户的订单，任何客户都看不到：${count} 个（${examples}）。`,
    unclear: (count, examples) => `金额对不上的订单：${count} 个（${examples}）。这些订单的退款申请会转人工。`,
    withoutDeliveryDate: (count) =>
      `已发货但没有签收日期的订单：${count} 个。退货期限从签收起算，登记日期之前，这些订单的退款申请会转人工。`,
    linksSkipped: (slackIds) =>
      `以下用户曾被解除关联、删除或已关联其他客户，因此没有关联：${slackIds}。如确有需要，请在客户页面中关联。`,
    noProvider: "尚未选择支付渠道，退款申请会转人工。请在设置中选择。",
  },
};
