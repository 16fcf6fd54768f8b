import type { Day } from "../values/dates.ts";
import type { Bilingual } from "../values/language.ts";

export const DOCUMENT_KINDS = ["invoice", "proof_of_delivery", "credit_note", "other"] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/** Why a customer's file is only in Slack. */
export type NotKept = "too_large" | "too_many" | "unavailable";

interface FileWords {
  kinds: Record<DocumentKind, string>;
  sent(kind: string, order: string, name: string): string;
  noneOnRecord(kind: string, order: string): string;
  notSent(name: string): string;
  notRead(names: string[]): string;
  /** For staff. */
  photosShow(description: string): string;
  pastLimit: Record<Exclude<NotKept, "unavailable">, string>;
  /** For staff. */
  notKept: Record<NotKept | "due", string>;
  statement: {
    sent(name: string): string;
    balance(owed: string, orders: number, overdue: string | null): string;
    notBilled(amount: string): string;
    order(number: string, owed: string, dueOn: Day | null, credited: string | null): string;
    more(orders: number): string;
    nothingOwed: string;
    asOf(now: string, importedAt: string | null): string;
    columns: string[];
    total: string;
    overdue: string;
  };
}

export const fileWords: Bilingual<FileWords> = {
  en: {
    kinds: {
      invoice: "invoice",
      proof_of_delivery: "proof of delivery",
      credit_note: "credit note",
      other: "document",
    },
    sent: (kind, order, name) => `I've attached the ${kind} for ${order}: ${name}`,
    noneOnRecord: (kind, order) => `I have no copy of the ${kind} for ${order} to send.`,
    notSent: (name) => `I couldn't send ${name} here.`,
    notRead: (names) =>
      `I couldn't read ${names.join(", ") || "all of your files"}, but our team can see what you sent.`,
    photosShow: (description) => `The model's description of the photos, which may be wrong: “${description}”`,
    pastLimit: {
      too_large: "A file of more than 20 MB is too large for me. Our team can still open it in Slack.",
      too_many: "I keep only the first 10 files of a message. Our team can still open the others in Slack.",
    },
    notKept: {
      due: "being fetched",
      too_large: "over 20 MB, so only in Slack",
      too_many: "past the tenth file, so only in Slack",
      unavailable: "Slack did not give a copy. The app needs the scope files:read",
    },
    statement: {
      sent: (name) => `I've attached your statement of account: ${name}`,
      balance: (owed, orders, overdue) =>
        `You owe ${owed} on ${orders} ${orders === 1 ? "order" : "orders"}${overdue ? `, of which ${overdue} is overdue` : ""}.`,
      notBilled: (amount) => `That includes ${amount} for orders that are not yet dispatched or invoiced.`,
      order: (number, owed, dueOn, credited) =>
        `• ${number}: ${owed}${dueOn ? `, due on ${dueOn}` : ""}${credited ? `, after ${credited} credited` : ""}`,
      more: (orders) => `• And ${orders} more`,
      nothingOwed: "Nothing is owed on your orders.",
      asOf: (now, importedAt) =>
        `This is from our records at ${now}${importedAt ? `, whose last import was at ${importedAt}` : ""}. A recent payment may not show yet.`,
      columns: [
        "Order",
        "Purchase order",
        "Invoice",
        "Date",
        "Due",
        "Overdue",
        "Currency",
        "Total",
        "Paid",
        "Credited",
        "Credit notes",
        "Balance",
      ],
      total: "Balance",
      overdue: "Overdue",
    },
  },
  zh: {
    kinds: { invoice: "发票", proof_of_delivery: "签收单", credit_note: "冲减凭证", other: "文件" },
    sent: (kind, order, name) => `已附上 ${order} 的${kind}：${name}`,
    noneOnRecord: (kind, order) => `我这里没有 ${order} 的${kind}可以发送。`,
    notSent: (name) => `${name} 没能在这里发出。`,
    notRead: (names) => `我没能读取${names.length > 0 ? ` ${names.join("、")}` : "全部文件"}，但同事可以看到。`,
    photosShow: (description) => `模型对照片的描述（可能有误）：“${description}”`,
    pastLimit: {
      too_large: "超过 20 MB 的文件我无法处理，同事仍可在 Slack 中打开。",
      too_many: "每条消息我只保存前 10 个文件，其余的同事仍可在 Slack 中打开。",
    },
    notKept: {
      due: "正在获取",
      too_large: "超过 20 MB，仅在 Slack 中",
      too_many: "超出 10 个文件，仅在 Slack 中",
      unavailable: "Slack 没有提供副本，应用需要 files:read 权限",
    },
    statement: {
      sent: (name) => `已附上对账单：${name}`,
      balance: (owed, orders, overdue) =>
        `${orders} 个订单共有 ${owed} 未付${overdue ? `，其中 ${overdue} 已逾期` : ""}。`,
      notBilled: (amount) => `其中 ${amount} 来自尚未发货、也未开票的订单。`,
      order: (number, owed, dueOn, credited) =>
        `• ${number}：${owed}${dueOn ? `，${dueOn} 到期` : ""}${credited ? `，已冲减 ${credited}` : ""}`,
      more: (orders) => `• 另有 ${orders} 个订单`,
      nothingOwed: "您的订单没有未付款项。",
      asOf: (now, importedAt) =>
        `以上依据我们在 ${now} 的记录${importedAt ? `，最近一次导入于 ${importedAt}` : ""}。近期的付款可能尚未显示。`,
      columns: [
        "订单号",
        "采购单号",
        "发票号",
        "日期",
        "到期日",
        "是否逾期",
        "币种",
        "总额",
        "已付",
        "已冲减",
        "冲减凭证",
        "未付余额",
      ],
      total: "合计",
      overdue: "已逾期",
    },
  },
};
