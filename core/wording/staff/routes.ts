import type { Bilingual } from "../../values/language.ts";

/** What approvers read of who will carry an action out. */
interface RouteWords {
  paidBy: Record<"manual" | "stripe", string>;
  method(name: string): string;
  transaction(number: string): string;
  disputed: string;
}

export const routeWords: Bilingual<RouteWords> = {
  en: {
    paidBy: {
      manual: "Staff pay the money back by hand.",
      stripe: "The money goes back through Stripe, to the original payment.",
    },
    method: (name) => `Paid with: ${name}`,
    transaction: (number) => `Transaction number: ${number}`,
    disputed: "The buyer has disputed this payment. Their bank may return the money as well.",
  },
  zh: {
    paidBy: { manual: "款项由员工手工退回。", stripe: "款项通过 Stripe 原路退回。" },
    method: (name) => `支付方式：${name}`,
    transaction: (number) => `交易流水号：${number}`,
    disputed: "买家已对这笔付款发起争议，银行可能另行退款。",
  },
};
