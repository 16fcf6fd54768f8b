import type { Bilingual } from "../values/language.ts";
import type { ExceptionGround } from "./refunds.ts";

interface PayoutWords {
  lower: Record<"button" | "title" | "submit" | "amount" | "reason", string>;
  loweredFrom(amount: string): string;
  exception(ground: ExceptionGround): string;
  grounds: Record<ExceptionGround, string>;
  unclaimed: string;
  claimedBy(who: string): string;
  claim: string;
  record: Record<"title" | "submit" | "reference", string>;
}

const englishGrounds = {
  damage: "Damaged goods",
  wrong_goods: "Wrong goods",
  shortage: "Missing goods",
  goodwill: "Goodwill",
};
const chineseGrounds = { damage: "商品破损", wrong_goods: "错发", shortage: "少件", goodwill: "善意补偿" };

export const payoutWords: Bilingual<PayoutWords> = {
  en: {
    lower: {
      button: "Lower the amount",
      title: "Lower the amount",
      submit: "Propose",
      amount: "New amount",
      reason: "Reason, which the customer reads",
    },
    loweredFrom: (amount) => `Lowered by an approver from ${amount}.`,
    exception: (ground) => `An exception outside the refund rules: ${englishGrounds[ground]}.`,
    grounds: englishGrounds,
    unclaimed: "To be paid by hand. Claim it first, so that nobody else pays it too.",
    claimedBy: (who) => `${who} is paying this. Nobody else should.`,
    claim: "I will pay this",
    record: { title: "Record the payment", submit: "Record", reference: "Payment reference" },
  },
  zh: {
    lower: { button: "调低金额", title: "调低金额", submit: "提交", amount: "新的金额", reason: "原因（客户会看到）" },
    loweredFrom: (amount) => `审批人已调低金额，原为 ${amount}。`,
    exception: (ground) => `退款规则之外的特批：${chineseGrounds[ground]}。`,
    grounds: chineseGrounds,
    unclaimed: "需要手工打款。请先认领，以免他人重复打款。",
    claimedBy: (who) => `${who} 正在打款，其他人请勿再付。`,
    claim: "由我打款",
    record: { title: "登记打款", submit: "登记", reference: "付款流水号" },
  },
};
