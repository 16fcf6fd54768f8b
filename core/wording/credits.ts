import type { Bilingual } from "../values/language.ts";
import type { ActionStatus } from "./actions.ts";

type Receipted = (order: string, amount: string, reference: string, simulated: boolean) => string;
type Sentence = (order: string, amount: string) => string;

/** What is said of an amount that comes off an unpaid balance. It is "credited", and never "paid". */
interface CreditWords {
  eligible: Sentence;
  none(order: string, isPartlyPaid: boolean): string;
  inCredit(amount: string): string;
  comesOff(amount: string): string;
  billed(amount: string): string;
  status: Record<Exclude<ActionStatus, "paid" | "waiting_return">, Sentence>;
  credited: Receipted;
  reduced: Receipted;
  heading(amount: string, order: string, isCancellation: boolean): string;
  approve(amount: string): string;
  toCredit(amount: string, withNote: boolean): string;
  before: Record<"replacement" | "exchange", (goods: string) => string> &
    Record<"refund" | "credit", (amount: string, goods: string) => string>;
  dueBack(amount: string): string;
}

const simulatedEn = (simulated: boolean): string => (simulated ? " (SIMULATED: no real account changed)" : "");
const simulatedZh = (simulated: boolean): string => (simulated ? "（SIMULATED 模拟：没有真实账目变动）" : "");

export const creditWords: Bilingual<CreditWords> = {
  en: {
    eligible: (order, amount) => `Order ${order} qualifies for a credit of ${amount} against its unpaid balance.`,
    none: (order, isPartlyPaid) =>
      `No credit ${isPartlyPaid ? "or refund " : ""}has been requested for order ${order}.`,
    inCredit: (amount) => `${amount} in credit`,
    comesOff: (amount) => `${amount} comes off the order's unpaid balance if it is approved.`,
    billed: (amount) => `It costs ${amount} more, which is added to the order's unpaid balance.`,
    status: {
      pending: (order, amount) =>
        `Your request for a credit of ${amount} on order ${order} is waiting for approval. Nothing has been credited yet.`,
      approved: (order, amount) => `Your credit of ${amount} on order ${order} is approved, and will be recorded next.`,
      paying: (order, amount) => `Your credit of ${amount} on order ${order} is approved. It is not recorded yet.`,
      failed: (order, amount) => `Your credit of ${amount} on order ${order} could not be recorded.`,
      rejected: (order, amount) => `Your request for a credit of ${amount} on order ${order} was declined.`,
      withdrawn: (order) => `Your request for a credit on order ${order} is withdrawn.`,
      voided: (order) => `Your earlier request for a credit on order ${order} no longer stands.`,
      expired: (order) => `Your request for a credit on order ${order} was not decided in time.`,
    },
    credited: (order, amount, note, simulated) =>
      `${amount} has been credited to order ${order}. Credit note: ${note}${simulatedEn(simulated)}.`,
    reduced: (order, amount, reference, simulated) =>
      `Order ${order} has been reduced by ${amount}, which is credited against what you owe. Reference: ${reference}${simulatedEn(simulated)}.`,
    heading: (amount, order, isCancellation) =>
      `${isCancellation ? "Cancel and credit" : "Credit"} ${amount} · ${order}`,
    approve: (amount) => `Approve and credit ${amount}`,
    toCredit: (amount, withNote) =>
      `To credit against the unpaid balance: ${amount}${withNote ? "" : ". There is no invoice yet, so the order is reduced, with no credit note."}`,
    before: {
      replacement: (goods) => `Already replaced: ${goods}`,
      exchange: (goods) => `Already exchanged: ${goods}`,
      refund: (amount, goods) => `Already refunded: ${amount}${goods && ` (${goods})`}`,
      credit: (amount, goods) => `Already credited: ${amount}${goods && ` (${goods})`}`,
    },
    dueBack: (amount) => `Still due to the customer after a step that failed: ${amount}`,
  },
  zh: {
    eligible: (order, amount) => `订单 ${order} 符合条件，可从未付金额中冲减 ${amount}。`,
    none: (order, isPartlyPaid) => `订单 ${order} 还没有冲减${isPartlyPaid ? "或退款" : ""}申请。`,
    inCredit: (amount) => `冲减 ${amount}`,
    comesOff: (amount) => `批准后会从订单的未付金额中冲减 ${amount}。`,
    billed: (amount) => `差价 ${amount} 计入订单的未付金额。`,
    status: {
      pending: (order, amount) => `订单 ${order} 冲减 ${amount} 的申请正在等待审批，目前尚未冲减。`,
      approved: (order, amount) => `订单 ${order} 冲减 ${amount} 的申请已获批准，即将入账。`,
      paying: (order, amount) => `订单 ${order} 冲减 ${amount} 的申请已获批准，尚未入账。`,
      failed: (order, amount) => `订单 ${order} 的 ${amount} 未能冲减。`,
      rejected: (order, amount) => `订单 ${order} 冲减 ${amount} 的申请未获批准。`,
      withdrawn: (order) => `订单 ${order} 的冲减申请已撤回。`,
      voided: (order) => `订单 ${order} 此前的冲减申请已作废。`,
      expired: (order) => `订单 ${order} 的冲减申请未能及时审批。`,
    },
    credited: (order, amount, note, simulated) =>
      `订单 ${order} 已冲减 ${amount}。贷项通知单：${note}${simulatedZh(simulated)}。`,
    reduced: (order, amount, reference, simulated) =>
      `订单 ${order} 的应付金额已冲减 ${amount}。单号：${reference}${simulatedZh(simulated)}。`,
    heading: (amount, order, isCancellation) => `${isCancellation ? "取消并冲减" : "冲减"} ${amount} · ${order}`,
    approve: (amount) => `批准并冲减 ${amount}`,
    toCredit: (amount, withNote) =>
      `从未付金额中冲减：${amount}${withNote ? "" : "。尚未开票，直接调减订单，无需贷项通知单。"}`,
    before: {
      replacement: (goods) => `此前已补发：${goods}`,
      exchange: (goods) => `此前已换货：${goods}`,
      refund: (amount, goods) => `此前已退款：${amount}${goods && `（${goods}）`}`,
      credit: (amount, goods) => `此前已冲减：${amount}${goods && `（${goods}）`}`,
    },
    dueBack: (amount) => `因某一步未能完成，仍应退还客户：${amount}`,
  },
};
