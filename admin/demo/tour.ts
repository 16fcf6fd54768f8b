import type { Bilingual, Language } from "../../core/values/language.ts";
import { attached, both, type Prompt, SUGGESTIONS, type SuggestionGroup } from "./suggestions.ts";

/** A button that the page points to, for as long as it is the last of its step's that is on offer. */
interface Cue {
  side: "customer" | "staff";
  actionId: string;
  hint: Bilingual;
}

interface TourStep extends Pick<Prompt, "file" | "watch"> {
  title: Bilingual;
  text: Bilingual;
  cues: Cue[];
  /** What to notice once it is over. */
  after: Bilingual;
}

export interface Tour {
  /** Changes with "Start over", which is how an open page knows. */
  seededAt: Date;
  /** The shop's, so that a message's time agrees with the times in it. */
  timeZone: string;
  /** Each language has an account of its own, so its channel reads naturally and its orders are untouched. */
  buyer: Record<Language, Pick<Prompt, "user" | "channel">>;
  staff: Required<NonNullable<Prompt["watch"]>>;
  steps: TourStep[];
  more: SuggestionGroup[];
}

const approvals = { user: "UADMIN", channel: "CAPPROVALS" };
const triage = { user: "UADMIN", channel: "CTRIAGE" };

const cue = (side: Cue["side"], actionId: string, en: string, zh: string): Cue => ({
  side,
  actionId,
  hint: { en, zh },
});

export const STEPS: TourStep[] = [
  {
    title: both(["Get a cited answer", "有出处的回答"]),
    text: both(["How long is the warranty?", "保修期多久？"]),
    cues: [],
    after: both([
      "The answer names its policy, revision and date. Staff had nothing to do.",
      "回答注明了政策、版本和生效日期，不需要员工出面。",
    ]),
  },
  {
    title: both(["Approve a refund", "批准一笔退款"]),
    text: both(["Please refund QH-6007", "我想退款，订单号 QH-4007"]),
    watch: approvals,
    cues: [
      cue(
        "staff",
        "refund_approve",
        "No money has moved. Ada's card has the sum and the rule behind it. Press Approve.",
        "钱还没有动。Ada 的卡片上列出了金额和依据，请点击“批准”。",
      ),
    ],
    after: both([
      "The outcome is in Iris's thread. Qinghe says “paid” only with a receipt.",
      "结果已发到 Yan 的话题里。拿到回执后，青禾才会说“已支付”。",
    ]),
  },
  {
    title: both(["Order the same again", "照上次再订一批"]),
    text: both(["Same again please", "照上次的再来一批"]),
    watch: approvals,
    cues: [
      cue("customer", "action_pick_2", "As Iris, pick the usual order, QH-6004.", "请替 Yan 选择要重订的 QH-4006。"),
      cue(
        "customer",
        "action_confirm",
        "Qinghe reads it back at today's prices. Confirm it.",
        "青禾按今天的价格复述了订单，请确认。",
      ),
      cue(
        "staff",
        "action_approve",
        "Ada sees the goods, and what the account owes. Approve the order.",
        "Ada 能看到订购内容和该客户的欠款，请批准下单。",
      ),
    ],
    after: both([
      "The outcome is in Iris's thread. An approved order is placed once, and gets its number.",
      "结果已发到 Yan 的话题里。获批的订单只会下一次，并附上订单号。",
    ]),
  },
  {
    title: both(["Claim with a photo", "凭照片申请售后"]),
    text: both(["One vase in QH-6005 arrived broken", "QH-4006 有一个花瓶收到就是碎的"]),
    file: attached("cracked-vase.jpg"),
    watch: approvals,
    cues: [
      cue("customer", "action_confirm", "As Iris, choose how to put it right.", "请替 Yan 选择处理方式。"),
      cue(
        "staff",
        "action_approve",
        "Ada's card links to the photo, and a person judges it. Approve the claim.",
        "Ada 的卡片附有照片链接，由人来判断。请点击批准。",
      ),
    ],
    after: both([
      "The outcome is in Iris's thread. The same vase cannot be claimed twice.",
      "结果已发到 Yan 的话题里。同一个花瓶不能重复申请。",
    ]),
  },
  {
    title: both(["Hand over to a person", "转给人工"]),
    text: both(["I'd like to talk to a person", "请转人工客服"]),
    watch: triage,
    cues: [
      cue(
        "staff",
        "case_reply",
        "Qinghe steps back, and Ada gets a card. Press Reply to answer Iris, and then Close.",
        "青禾不再作答，Ada 收到了卡片。请点击“回复”答复 Yan，然后点击“关闭”。",
      ),
    ],
    after: both([
      "That is the tour. The admin site has these cases, their accounts and the policies.",
      "导览到此结束。这些会话、客户和政策都可以在管理后台查看。",
    ]),
  },
];

export function demoTour(seededAt: Date, timeZone: string): Tour {
  const buyer = { en: { user: "UIRIS", channel: "CWILLOW" }, zh: { user: "UYAN", channel: "CCEDAR" } };
  return { seededAt, timeZone, buyer, staff: triage, steps: STEPS, more: SUGGESTIONS };
}
