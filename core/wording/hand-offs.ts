import type { Bilingual } from "../values/language.ts";

/** The reasons that a merchant can send to a person or a channel of their own. */
export const ROUTED_REASONS = [
  "sales",
  "finance",
  "delivery",
  "safety",
  "exception",
  "claim",
  "payment",
  "change",
  "legal",
] as const;

/** The reasons that a model may give. The rest are the application's own. */
export const MODEL_HAND_OFF_REASONS = ["asked", ...ROUTED_REASONS, "cannot_help", "unsure"] as const;

export type HandOffReason =
  | (typeof MODEL_HAND_OFF_REASONS)[number]
  | "data_export"
  | "data_erase"
  | "procedure"
  | "attachment"
  | "document"
  | "file_not_sent"
  | "too_long"
  | "budget"
  | "failed_checks"
  | "model_failed"
  | "refund_review"
  | "refund_expired"
  | "action_review"
  | "action_expired"
  | "payout_failed"
  | "payout_unknown"
  | "staff_joined"
  | "named_staff"
  | "listening"
  | "loose_end";

interface HandOffWords {
  openings: Partial<Record<HandOffReason, string>>;
  passed: string;
  added: string;
  urgent: string;
  away(backAt: string): string;
  closed(hasRequestUnderWay: boolean): string;
  /** For staff. */
  reasons: Record<HandOffReason, string>;
}

// A reason may be a guess, which is a help to staff and would mislead the customer. So these name no matter.
const UNSETTLED: Bilingual<string> = {
  en: "I'm sorry, I can't settle this myself. ",
  zh: "很抱歉，这件事我无法直接处理。",
};
const UNARRANGED: Bilingual<string> = {
  en: "I can't arrange this myself, and nothing has been ordered or changed yet. ",
  zh: "这件事我无法直接办理，目前没有下单，也没有做任何改动。",
};

const englishOpenings: Partial<Record<HandOffReason, string>> = {
  safety:
    "If anything is unsafe, please stop using it and keep people clear. If anyone is hurt or in danger, call the emergency services. ",
  delivery: UNSETTLED.en,
  exception: "Only a person can make an exception, and nothing has been decided yet. ",
  claim: UNSETTLED.en,
  payment: UNSETTLED.en,
  sales: UNARRANGED.en,
  change: UNARRANGED.en,
  legal: "I can't advise on legal matters or formal complaints. ",
  data_export: "Your request for a copy of your personal data is recorded. ",
  data_erase: "Your request to erase your personal data is recorded. Nothing has been erased yet. ",
  attachment: "I can't open attachments myself. ",
  too_long: "That message is longer than the 8,000 characters I can read. ",
  budget: "I've reached my limit of work for this request. ",
  failed_checks: "I couldn't put together an answer that I can stand behind. ",
  model_failed: "I couldn't work out an answer. ",
};

const chineseOpenings: Partial<Record<HandOffReason, string>> = {
  safety: "如果商品有安全隐患，请立即停止使用并远离。如有人受伤或有人身危险，请拨打急救或火警电话。",
  delivery: UNSETTLED.zh,
  exception: "特殊处理需要人工决定，目前还没有结论。",
  claim: UNSETTLED.zh,
  payment: UNSETTLED.zh,
  sales: UNARRANGED.zh,
  change: UNARRANGED.zh,
  legal: "法律问题和正式投诉我无法答复。",
  data_export: "已记录您获取个人数据副本的请求。",
  data_erase: "已记录您删除个人数据的请求，目前尚未删除任何内容。",
  attachment: "我无法查看附件。",
  too_long: "这条消息超过了我能阅读的 8,000 字上限。",
  budget: "这个请求已达到我的处理上限。",
  failed_checks: "我没能给出有把握的答复。",
  model_failed: "我没能得出答复。",
};

export const handOffWords: Bilingual<HandOffWords> = {
  en: {
    openings: englishOpenings,
    passed: "I've passed this to our team, and a person will reply to you.",
    added: "I've added this to what our team already has, and a person will reply to you.",
    urgent: " It is marked as urgent.",
    away: (backAt) => ` They are away now and back at ${backAt}.`,
    closed: (hasRequestUnderWay) =>
      `Our team has closed this conversation.${hasRequestUnderWay ? " Your open request carries on, and you will hear its outcome here." : ""} If you need anything more, just write again.`,
    reasons: {
      asked: "Asked for a person",
      sales: "Sales: an order, a quote, prices or stock",
      finance: "Finance: a balance, terms or a remittance",
      delivery: "Trouble with a delivery",
      safety: "Danger or injury",
      exception: "Asks for an exception",
      claim: "Damaged, wrong or missing goods",
      payment: "Disputes a charge",
      change: "Wants an order, address or invoice changed",
      legal: "Legal question or threat",
      cannot_help: "Outside what the agent can do",
      data_export: "Asks for a copy of their personal data",
      data_erase: "Asks to have their personal data erased",
      procedure: "One of your procedures applies",
      attachment: "Sent a file that the agent has not read",
      document: "Asks for a document that is not on record",
      file_not_sent: "A file could not be sent in Slack",
      too_long: "Message too long",
      budget: "Budget used up",
      failed_checks: "Draft failed its checks",
      model_failed: "The model gave no usable answer",
      refund_review: "Refund needs a person's review",
      refund_expired: "Refund expired undecided",
      action_review: "An order, change or claim needs a person",
      action_expired: "An order, change or claim expired undecided",
      payout_failed: "Payout failed",
      payout_unknown: "Payout must be checked by hand",
      staff_joined: "Staff joined the thread",
      named_staff: "Wrote to a member of staff",
      unsure: "May be a request",
      listening: "Written where the agent only listens",
      loose_end: "A loose end that staff took up",
    },
  },
  zh: {
    openings: chineseOpenings,
    passed: "已为您转给人工客服，同事会回复您。",
    added: "已补充给人工客服，同事会回复您。",
    urgent: "已标记为紧急。",
    away: (backAt) => `现在是非工作时间，他们将于 ${backAt} 回来。`,
    closed: (hasRequestUnderWay) =>
      `客服已结束本次会话。${hasRequestUnderWay ? "您的申请仍在处理中，有结果会在这里通知您。" : ""}如还有需要，随时留言即可。`,
    reasons: {
      asked: "客户要求人工",
      sales: "销售：订货、报价、价格或库存",
      finance: "财务：余额、账期或汇款",
      delivery: "配送出了问题",
      safety: "安全隐患或人身伤害",
      exception: "请求特殊处理",
      claim: "破损、错发或少件",
      payment: "对扣款有异议",
      change: "要求修改订单、地址或发票",
      legal: "法律问题或投诉",
      cannot_help: "超出助手的能力范围",
      data_export: "要求导出个人数据",
      data_erase: "要求删除个人数据",
      procedure: "按商家的处理流程转人工",
      attachment: "发来的文件助手没有读取",
      document: "索要的单据没有存档",
      file_not_sent: "文件没能通过 Slack 发出",
      too_long: "消息过长",
      budget: "预算已用完",
      failed_checks: "草稿未通过检查",
      model_failed: "模型没有给出可用的回答",
      refund_review: "退款需要人工核对",
      refund_expired: "退款申请超时未审批",
      action_review: "订单、变更或售后申请需要人工处理",
      action_expired: "订单、变更或售后申请超时未审批",
      payout_failed: "打款失败",
      payout_unknown: "打款结果需要人工核对",
      staff_joined: "员工加入了对话",
      named_staff: "客户点名找员工",
      unsure: "可能是一项请求",
      listening: "来自助手只旁听的频道",
      loose_end: "员工接手的未了事项",
    },
  },
};
