import type { Priority } from "../../../core/values/priority.ts";
import type { Regular } from "./regulars.ts";

const [JUN, MEI, OMAR, ADA] = ["USUPPORT", "UAPPROVER1", "UAPPROVER2", "UADMIN"];

/** What happens next, so many minutes later. */
export type Step = { after: number } & (
  | { says: string }
  | { rates: "helpful" | "unhelpful" }
  | { by: string; decides: "approve" | "reject" }
  | { by: string; replies: string; closesAfter?: number }
  | { by: string; takes: { priority?: Priority; tags?: string[]; note?: string; snoozesDays?: number } }
);

export interface Script<Who = Regular> {
  minutesAgo: number;
  who: Who;
  /** `{order}` stands for the number of its order. */
  asks: string;
  /** It has an order of its own, delivered so many days before. */
  delivered?: number;
  steps?: Step[];
  /** How many times more it happened. */
  repeats?: number;
}

const days = (count: number): number => count * 24 * 60;
const approved = (by: string, after: number): Step[] => [{ after, by, decides: "approve" }];
const settled = (by: string, after: number, replies: string, closesAfter: number): Step[] => [
  { after, by, replies, closesAfter },
];

/** Orders are numbered in this sequence, so add new ones at the end. */
export const PAST: Script[] = [
  { minutesAgo: days(27), who: "chen", asks: "{order} 我要退款", delivered: 6, steps: approved(OMAR, 12) },
  { minutesAgo: days(25), who: "ines", asks: "How long is the warranty?", delivered: 9, repeats: 38 },
  { minutesAgo: days(24), who: "theo", asks: "Do you offer gift wrapping?", delivered: 4 },
  { minutesAgo: days(22), who: "wang", asks: "{order} 收到的杯子是碎的", delivered: 1 },
  { minutesAgo: days(20), who: "ines", asks: "Please refund {order}", delivered: 21, steps: approved(OMAR, 32) },
  { minutesAgo: days(19), who: "zhao", asks: "可以开增值税专用发票吗？", delivered: 3, repeats: 30 },
  {
    minutesAgo: days(17),
    who: "theo",
    asks: "I want a refund for {order}",
    delivered: 11,
    steps: [{ after: 42, by: MEI, decides: "reject" }],
  },
  { minutesAgo: days(15), who: "chen", asks: "有实体店吗？", delivered: 8, repeats: 5 },
  { minutesAgo: days(14), who: "wang", asks: "请帮我退掉 {order}", delivered: 18, steps: approved(OMAR, 52) },
  { minutesAgo: days(14), who: "ines", asks: "Do you offer gift wrapping?", delivered: 2, repeats: 3 },
  { minutesAgo: days(12), who: "zhao", asks: "{order} 的发票开了吗？", delivered: 5, repeats: 4 },
  { minutesAgo: days(10), who: "theo", asks: "Please change the name on the invoice for {order}", delivered: 4 },
  { minutesAgo: days(9), who: "chen", asks: "运费是多少？", delivered: 7, repeats: 42 },
  { minutesAgo: days(7), who: "zhao", asks: "{order} 申请退款", delivered: 4, steps: approved(MEI, 77) },
  { minutesAgo: days(7), who: "wang", asks: "{order} 我要退款", delivered: 36 },
  {
    minutesAgo: days(5),
    who: "ines",
    asks: "Do you ship abroad?",
    delivered: 3,
    steps: [
      { after: 1, rates: "unhelpful" },
      { after: 1, says: "Can I talk to a person?" },
      ...settled(ADA, 18, "We can't ship to Lisbon ourselves, but we can deliver to your forwarder in Shanghai.", 40),
    ],
  },
  { minutesAgo: days(4), who: "theo", asks: "Please refund {order}", delivered: 26, steps: approved(OMAR, 92) },
  {
    minutesAgo: days(3),
    who: "chen",
    asks: "转人工",
    delivered: 2,
    steps: settled(JUN, 9, "您好，我是客服 Jun，刚才电话里说的事已经帮您记下了。", 25),
    repeats: 9,
  },
  { minutesAgo: days(2), who: "zhao", asks: "聊天记录保存多久？", delivered: 6, repeats: 4 },
  { minutesAgo: days(2), who: "wang", asks: "Do you offer gift wrapping?", delivered: 5 },
  { minutesAgo: days(1), who: "ines", asks: "Where is order {order}?", delivered: 1 },
  { minutesAgo: days(41), who: "zhao", asks: "{order} 我要退款", delivered: 9, steps: approved(MEI, 140) },
  { minutesAgo: days(33), who: "theo", asks: "How long does delivery take?", repeats: 44 },
  { minutesAgo: days(29), who: "wang", asks: "退货期限是几天？", repeats: 40 },
  {
    minutesAgo: days(6),
    who: "zhao",
    asks: "茶壶有裂纹能保修吗？",
    steps: [{ after: 2, rates: "unhelpful" }],
  },
  {
    minutesAgo: days(37),
    who: "theo",
    asks: "I was charged twice for my last order",
    steps: settled(
      MEI,
      310,
      "Sorry about that. The second charge was only a hold, and the bank has released it.",
      1260,
    ),
    repeats: 4,
  },
  {
    minutesAgo: days(31),
    who: "ines",
    asks: "I'd like to speak to someone, please",
    steps: settled(OMAR, 26, "Omar here. As agreed on the phone, I've sent the trade price list to your office.", 95),
    repeats: 7,
  },
  {
    minutesAgo: days(21),
    who: "wang",
    asks: "我被重复扣款了",
    steps: settled(JUN, 47, "已和支付平台核实，多出的一笔是预授权，今天会自动解冻。", 190),
    repeats: 6,
  },
];

/** These are still with staff, and are in the workspace too: some for each view of the queue. */
export const WAITING: Script[] = [
  {
    minutesAgo: days(1) + 200,
    who: "zhao",
    asks: "我要投诉，上一批茶具的包装太差了",
    steps: [
      { after: 14, by: MEI, replies: "非常抱歉。我请仓库查一下这批货的包装记录，有结果马上回复您。" },
      { after: 2, by: MEI, takes: { tags: ["包装"], note: "仓库说两天内给答复。", snoozesDays: 3 } },
    ],
  },
  {
    minutesAgo: 420,
    who: "ines",
    asks: "I'd like to talk to a person",
    steps: [
      { after: 1, by: ADA, takes: { tags: ["trade"], note: "She rang earlier about cups for 80 rooms." } },
      {
        after: 11,
        by: ADA,
        replies: "Hello Inês, Ada here. Which glaze would you like for the 80 rooms, and by when?",
      },
    ],
  },
  {
    minutesAgo: 150,
    who: "wang",
    asks: "请转人工客服",
    steps: [{ after: 6, by: JUN, replies: "王先生您好，我是客服 Jun。请问有什么可以帮您？" }],
  },
  {
    minutesAgo: 15,
    who: "theo",
    asks: "I was charged twice for {order}",
    delivered: 3,
    steps: [{ after: 4, by: ADA, takes: { priority: "high", tags: ["billing"], note: "Checking with the bank." } }],
  },
  {
    minutesAgo: 95,
    who: "chen",
    asks: "{order} 我被重复扣款了",
    delivered: 2,
    steps: [{ after: 3, by: JUN, takes: { tags: ["billing"] } }],
  },
  { minutesAgo: 4, who: "zhao", asks: "请给我一份你们保存的我的个人数据" },
  { minutesAgo: 2, who: "theo", asks: "Could I speak to a real person?" },
];
