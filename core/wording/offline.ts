import type { Bilingual } from "../values/language.ts";

/** What only the offline assistant says. */
interface OfflineWords {
  greeting: string;
  welcome: string;
  uncovered: string;
  alsoUncovered: string;
  unsure: string;
  choices: Record<"refund/question" | "order-status/status" | "invoice/lookup", string>;
  torn: string;
  maybe: string;
  nothingDone: string;
  onlyAPress: string;
  whichOne: string;
  whichOrder: string;
  whichGoods(orderId: string): string;
  exchangeOrClaim: string;
  causes: Record<"damaged" | "wrong" | "items", string>;
  wholeOrder: string;
  refund(goods: string): string;
  credit(goods: string): string;
  orYourOrder: string;
  yourOrders: string;
  closest: string;
  fromPolicy(title: string): string;
  otherLanguageOnly: string;
  nothingRequested: string;
}

export const offlineWords: Bilingual<OfflineWords> = {
  en: {
    greeting:
      "Hello! I can explain our policies, look up your orders, deliveries and invoices, and prepare a refund for approval. What do you need?",
    welcome: "You're welcome.",
    uncovered: "I couldn't find an answer to that, and I'd rather not guess. Shall I ask a person?",
    unsure: "I'm not sure what you need. Is it one of these?",
    choices: { "refund/question": "A refund", "order-status/status": "My order", "invoice/lookup": "An invoice" },
    torn: "I'm not sure that I have the answer. Is it about one of these?",
    maybe: "I'm not sure that I have the answer. Is it about this?",
    whichOne: "Which one do you mean?",
    orYourOrder: "If it is about one of your orders, pick it and I'll check.",
    yourOrders: "Here are your recent orders. Pick one to see more.",
    whichOrder: "Which order is this about? Pick one, or send me its number.",
    closest: "I'm not sure that this answers you, but it is the closest that our policies come.",
    fromPolicy: (title) => `From “${title}”:`,
    otherLanguageOnly: "This part of the policy exists only in Chinese.",
    nothingRequested: "Understood. I haven't requested anything new.",
    alsoUncovered: "I couldn't find an answer to the rest of your message. Shall I ask a person?",
    nothingDone: "I haven't done anything further. Tell me if you need anything else.",
    onlyAPress: "Nothing has changed yet, because only the button can do that.",
    whichGoods: (orderId) =>
      `I'm not sure which goods you mean, or how many, so I haven't requested this. Tell me the name and the number to refund. Order ${orderId} holds:`,
    exchangeOrClaim: "Is something wrong with the goods, or would you just like different ones?",
    causes: { damaged: "Damaged or faulty", wrong: "Not what we ordered", items: "Just an exchange" },
    wholeOrder: "the whole order",
    refund: (goods) => `Refund ${goods}`,
    credit: (goods) => `Credit ${goods}`,
  },
  zh: {
    greeting: "您好！我可以解答政策，查询您的订单、物流和发票，也可以帮您提交退款审批。请问需要什么帮助？",
    welcome: "不客气。",
    uncovered: "我没能找到这个问题的答案，不便猜测。需要为您转人工吗？",
    unsure: "我不太确定您的需求，是下面哪一项？",
    choices: { "refund/question": "退款", "order-status/status": "查订单", "invoice/lookup": "查发票" },
    torn: "我不确定是否找到了答案。您问的是下面哪一项？",
    maybe: "我不确定是否找到了答案。您问的是这个吗？",
    whichOne: "请问您指的是哪一项？",
    orYourOrder: "如果是问您的某个订单，请点选，我来帮您查。",
    yourOrders: "这是您最近的订单，点选可以查看详情。",
    whichOrder: "请问是哪个订单？可以点选，也可以直接发订单号。",
    closest: "我不确定这能否回答您的问题，以下是政策里最接近的内容。",
    fromPolicy: (title) => `根据《${title}》：`,
    otherLanguageOnly: "这部分政策只有英文版。",
    nothingRequested: "好的，我没有提交新的申请。",
    alsoUncovered: "您消息里的其余问题，我没能找到答案。需要为您转人工吗？",
    nothingDone: "我没有再做任何操作。还有其他需要，请随时告诉我。",
    onlyAPress: "目前还没有任何改动，这需要您点击按钮。",
    whichGoods: (orderId) =>
      `我不确定您要退哪些商品、退多少，所以没有提交。请告诉我商品名称和数量。订单 ${orderId} 包含：`,
    exchangeOrClaim: "请问是商品有问题，还是只想换一款？",
    causes: { damaged: "破损或有质量问题", wrong: "发错货了", items: "只是想换货" },
    wholeOrder: "整单",
    refund: (goods) => `退${goods}`,
    credit: (goods) => `冲减${goods}`,
  },
};
