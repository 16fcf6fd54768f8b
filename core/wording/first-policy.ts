import type { Bilingual } from "../values/language.ts";

export interface FirstPolicyAnswers {
  windowDays: number;
  needsReturn: boolean;
  refundsShipping: boolean;
  cancelBeforeDispatch: boolean;
  /** Each of these is left out of the policy when it is not given. */
  claimDays?: number;
  dispatchDays?: number;
  paymentDays?: number;
}

export const FIRST_SECTIONS = ["window", "return", "amount", "cancelling", "claims", "dispatch", "payment"] as const;

interface FirstPolicyWords {
  title: string;
  sections(
    answers: FirstPolicyAnswers,
  ): Record<(typeof FIRST_SECTIONS)[number], [heading: string, text: string | undefined]>;
}

const days = (count: number, kind: string = ""): string => `${count} ${kind}${count === 1 ? "day" : "days"}`;
const given = (count: number | undefined, say: (count: number) => string): string | undefined =>
  count === undefined ? undefined : say(count);

export const firstPolicyWords: Bilingual<FirstPolicyWords> = {
  en: {
    title: "Returns and terms",
    sections: (answers) => ({
      window: ["Return window", `You can return goods for a refund within ${days(answers.windowDays)} of delivery.`],
      return: [
        "Sending goods back",
        answers.needsReturn
          ? "We refund goods once they have come back to our warehouse."
          : "We can refund goods before they have come back to our warehouse.",
      ],
      amount: [
        "What is refunded",
        `We refund what you paid for the returned goods. ${
          answers.refundsShipping
            ? "If the whole order is returned, we also refund the shipping charge."
            : "The shipping charge is not refunded."
        }`,
      ],
      cancelling: [
        "Cancelling an order",
        answers.cancelBeforeDispatch
          ? "You can cancel an order until it is dispatched, and we refund it in full."
          : "To cancel an order, please ask our staff.",
      ],
      claims: [
        "Damaged, wrong or missing goods",
        given(
          answers.claimDays,
          (count) =>
            `Tell us of damaged, wrong or missing goods within ${days(count)} of delivery, and we replace them.`,
        ),
      ],
      dispatch: [
        "Dispatch time",
        given(answers.dispatchDays, (count) => `We usually ship an order within ${days(count, "working ")}.`),
      ],
      payment: [
        "Payment terms",
        given(answers.paymentDays, (count) => `Payment is due within ${days(count)} of the invoice date.`),
      ],
    }),
  },
  zh: {
    title: "退货与交易条款",
    sections: (answers) => ({
      window: ["退货期限", `商品签收后 ${answers.windowDays} 天内可以申请退货退款。`],
      return: [
        "寄回商品",
        answers.needsReturn ? "仓库收到退回的商品后，我们才会退款。" : "商品退回仓库之前，我们就可以退款。",
      ],
      amount: [
        "退款金额",
        `我们按退回商品的实付金额退款。${answers.refundsShipping ? "整单退货时，运费也会退还。" : "运费不予退还。"}`,
      ],
      cancelling: [
        "取消订单",
        answers.cancelBeforeDispatch ? "发货前可以取消订单，我们全额退款。" : "如需取消订单，请联系我们的同事。",
      ],
      claims: [
        "破损、错发或漏发",
        given(answers.claimDays, (count) => `商品破损、错发或漏发，请在签收后 ${count} 天内告知，我们会补发。`),
      ],
      dispatch: ["发货时间", given(answers.dispatchDays, (count) => `订单通常在 ${count} 个工作日内发货。`)],
      payment: ["付款账期", given(answers.paymentDays, (count) => `请在发票日期起 ${count} 天内付款。`)],
    }),
  },
};
