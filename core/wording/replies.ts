import type { Day } from "../values/dates.ts";
import type { Bilingual } from "../values/language.ts";

interface ReplyWords {
  greeting: string;
  welcome: string;
  uncovered: string;
  unsure: string;
  choices: Record<"refund/question" | "order-status/status" | "invoice/lookup", string>;
  torn: string;
  maybe: string;
  offerPerson: string;
  anythingElse: string;
  whichOne: string;
  whichOrder: string;
  orYourOrder: string;
  yourOrders: string;
  onlyTheOrder: string;
  shallIRequest: string;
  fromPolicy(title: string): string;
  otherLanguageOnly: string;
  lookupFailed: string;
  nothingRequested: string;
  pressToWithdraw: string;
  pressToConfirm: string;
  accessChanged: string;
  unlinked: string;
  tooMany(limit: number): string;
  attachmentKept: string;
  sentPrivately: string;
  staffWrotePrivately(name: string): string;
  sources: string;
  citation(title: string, revision: number, effectiveOn: Day): string;
  offline: string;
  demo: string;
  thanksForRating: string;
}

export const replyWords: Bilingual<ReplyWords> = {
  en: {
    greeting:
      "Hello! I can explain our policies, look up your orders, deliveries and invoices, and prepare a refund for approval. What do you need?",
    welcome: "You're welcome.",
    uncovered: "I couldn't find an answer to that, and I'd rather not guess. Shall I ask a person?",
    unsure: "I'm not sure what you need. Is it one of these?",
    choices: { "refund/question": "A refund", "order-status/status": "My order", "invoice/lookup": "An invoice" },
    torn: "I'm not sure that I have the answer. Is it about one of these?",
    maybe: "I'm not sure that I have the answer. Is it about this?",
    offerPerson: "That sounds like a matter for our team. Shall I ask a person?",
    anythingElse: "All right. Tell me if you need anything else.",
    whichOne: "Which one do you mean?",
    orYourOrder: "If it is about one of your orders, pick it and I'll check.",
    yourOrders: "Here are your recent orders. Pick one to see more.",
    onlyTheOrder: "I'm not sure what you need, but here is where the order stands.",
    shallIRequest: "Shall I request it?",
    whichOrder: "Which order is this about? Pick one, or send me its number.",
    fromPolicy: (title) => `From “${title}”:`,
    otherLanguageOnly: "This part of the policy exists only in Chinese.",
    lookupFailed: "I couldn't reach the records just now. Please try again, or ask for a person.",
    nothingRequested: "Understood. I haven't requested anything new.",
    pressToWithdraw: "Your request stands until you withdraw it with the button below.",
    pressToConfirm: "I haven't requested this yet. If it is what you mean, say yes or press the button.",
    accessChanged:
      "The records that I may show you have changed, so I can't answer that here. Please send a new message.",
    unlinked:
      "I can't see any orders for you yet, because your Slack account isn't linked to a customer. " +
      "I've asked our team to link it, and I'll carry on here once they have. If you were given a code, you can enter it now.",
    tooMany: (limit) =>
      `You've reached the limit of ${limit} requests an hour. Please try again later, or ask for a person.`,
    attachmentKept: "I can't open attachments, but our team can see yours.",
    sentPrivately: "I've sent you the answer in a direct message, because it holds your own records.",
    staffWrotePrivately: (name) => `${name} has replied to you in your direct messages with me.`,
    sources: "Sources",
    citation: (title, revision, effectiveOn) => `${title} (revision ${revision}, effective ${effectiveOn})`,
    offline: "Offline assistant: no AI model is in use.",
    demo: "Demo data, all fictional.",
    thanksForRating: "Thanks for the feedback.",
  },
  zh: {
    greeting: "您好！我可以解答政策，查询您的订单、物流和发票，也可以帮您提交退款审批。请问需要什么帮助？",
    welcome: "不客气。",
    uncovered: "我没能找到这个问题的答案，不便猜测。需要为您转人工吗？",
    unsure: "我不太确定您的需求，是下面哪一项？",
    choices: { "refund/question": "退款", "order-status/status": "查订单", "invoice/lookup": "查发票" },
    torn: "我不确定是否找到了答案。您问的是下面哪一项？",
    maybe: "我不确定是否找到了答案。您问的是这个吗？",
    offerPerson: "这件事可能需要同事来处理。需要为您转人工吗？",
    anythingElse: "好的。还有其他需要，请随时告诉我。",
    whichOne: "请问您指的是哪一项？",
    orYourOrder: "如果是问您的某个订单，请点选，我来帮您查。",
    yourOrders: "这是您最近的订单，点选可以查看详情。",
    onlyTheOrder: "我不太确定您的需求，先告诉您这个订单目前的情况。",
    shallIRequest: "需要为您提交申请吗？",
    whichOrder: "请问是哪个订单？可以点选，也可以直接发订单号。",
    fromPolicy: (title) => `根据《${title}》：`,
    otherLanguageOnly: "这部分政策只有英文版。",
    lookupFailed: "暂时查不到记录，请稍后再试，或转人工。",
    nothingRequested: "好的，我没有提交新的申请。",
    pressToWithdraw: "此前的申请仍然有效；如需撤回，请点下面的按钮。",
    pressToConfirm: "这笔退款还没有提交。如果正是您要申请的，请回复“是”或点击按钮确认。",
    accessChanged: "您可查看的记录有变动，这里无法继续回复。请重新发一条消息。",
    unlinked:
      "您的 Slack 账号还没有关联客户，所以我暂时看不到订单。" +
      "已请同事为您关联，完成后我会在这里继续处理。如果您有验证码，也可以现在输入。",
    tooMany: (limit) => `您已达到每小时 ${limit} 次请求的上限。请稍后再试，或转人工。`,
    attachmentKept: "我无法查看附件，但同事可以看到。",
    sentPrivately: "回复涉及您的个人记录，已通过私信发给您。",
    staffWrotePrivately: (name) => `${name} 已回复您，请查看我发给您的私信。`,
    sources: "依据",
    citation: (title, revision, effectiveOn) => `${title}（第 ${revision} 版，${effectiveOn} 生效）`,
    offline: "离线助手：未使用 AI 模型。",
    demo: "演示数据，均为虚构。",
    thanksForRating: "感谢您的反馈。",
  },
};
