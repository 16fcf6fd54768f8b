import type { Passage } from "../../policies/search/passages.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import type { ConfirmableRequest } from "../../shop/order-request.ts";
import type { Day } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import type { TargetKind } from "../../values/targets.ts";
import { replyWords } from "../../wording/replies.ts";
import type { ModelTrouble } from "../../wording/staff/model-trouble.ts";

/** A press that stands for a request: it enters the inbox like a message, but needs no interpreting. */
export type Choice =
  | { kind: "request_refund"; orderId: string; items: ItemQuantity[] | null; part?: number }
  | { kind: "human" }
  /** One of the answers that a model offered to its own question. The label is read as if it were typed. */
  | { kind: "answer"; option: number }
  | { kind: "clarify"; intent: string; orderId?: string; section?: string; detail?: string }
  /** Makes the request that was read back, while its quote is still the one that `token` names. */
  | { kind: "confirm"; request: ConfirmableRequest; token: string; part?: number }
  /** On a button, what its form starts from. In the inbox, what was filled in. */
  | { kind: "form"; request: ConfirmableRequest; part?: number }
  /** A request with one more detail settled, to be read back. */
  | { kind: "pick"; request: ConfirmableRequest; part?: number };

export type Button = { label: string } & (
  | Choice
  | { kind: "withdraw"; proposalId: string }
  | { kind: "remember"; language: Language; wording: string }
  | { kind: "forget"; wording: string }
  | { kind: "return_tracking"; proposalId: string }
  | { kind: "enter_code" }
);

/** Something that a reply may rest on: a policy passage, or facts from the customer's own records. */
export interface Source {
  id: string;
  title: string;
  lines: string[];
  passage?: Passage;
}

/** Whose records a reply was written from. It is sent only while its reader may still see them. */
export interface RecordsShown {
  customerId: string | null;
  sharedCompanyId?: string | null;
  /** The company whose own prices were read. */
  pricesOf?: string | null;
  orderIds: string[];
}

export interface Attachment {
  id: string;
  name: string;
  /** The status line that says it is attached. */
  line?: string;
}

export interface Reply {
  type: "reply";
  language: Language;
  text: string;
  /** Worded by the application from its records, never by a model. */
  statusLines: string[];
  signOff?: string;
  cited: Source[];
  buttons: Button[];
  files?: Attachment[];
  /** Whether it may hold personal records, and so must not reach other companies. */
  personal: boolean;
  shows?: RecordsShown;
  /** Its text holds an address, so later prompts do without it. */
  holdsAddress?: boolean;
  /** It ends the case, and its rating is of the whole case. */
  asksSatisfaction?: boolean;
  /** Who wrote it, when a member of staff did, and the key of that sending. */
  staff?: { slackId: string; name: string; key?: string };
  /** The messages that it answers, or that made the request which it tells of. */
  follows?: string[];
  /** Present when the reply answers a request, rather than telling of an event. */
  answer?: {
    assistant: string;
    procedure: string;
    /** The merchant's own procedures that applied. */
    following?: string[];
    /** It was asked for by a mention while staff held the case. */
    wasCalled?: boolean;
    given: Source[];
    lookups: { tool: string; outcome: string }[];
  };
}

/** Cards for staff hold only an id: they are drawn from current state each time. */
export type Card =
  | { type: "approval"; proposalId: string }
  | { type: "hand_off" }
  | { type: "link" }
  | { type: "erased" }
  | { type: "weekly_summary"; from: Day }
  /** With no total, a newer one has taken its place. */
  | { type: "loose_ends"; caseIds: string[]; total: number | null }
  | { type: "model_trouble"; slackId: string; trouble: ModelTrouble }
  | { type: "draft"; noticeId: string }
  /** An edit to a card notifies nobody, so news for its assignee goes under it. */
  | {
      type: "ping";
      about: "assigned" | "woken" | "customer_wrote" | "urgent" | "routed" | "owned";
      slackId: string | null;
    }
  | { type: "target"; alert: "warned" | "escalated"; kind: TargetKind; dueAt: string; slackIds: string[] }
  | { type: "nudge"; about: "proposal" | "unclaimed" | "return" | "payout" | "dispatched"; orderId?: string | null };

/** It names no destination: who may read the order is worked out when it is sent. */
export interface NewsCard {
  type: "order_news";
  orderId: string;
  about: "shipped" | "new_date" | "late";
  language: Language;
  /** Without one, it is for the company's channel. */
  personId?: string;
  /** The people who have heard it in a case of their own. */
  told?: string[];
}

/** For customers, and about no case. */
export type AccountCard = NewsCard | { type: "announcement"; channelId: string; text: string; language: Language };

export type NoticeBody = Reply | Card | AccountCard;

export function isForAccount(body: NoticeBody): body is AccountCard {
  return body.type === "order_news" || body.type === "announcement";
}

export function replyText({ text, statusLines, signOff }: Reply): string {
  return [text, ...statusLines, signOff].filter(Boolean).join("\n\n");
}

export function plainReply(language: Language, parts: Partial<Reply>): Reply {
  return { type: "reply", language, text: "", statusLines: [], cited: [], buttons: [], personal: false, ...parts };
}

export function passageSource(passage: Passage): Source {
  const title = [passage.title, passage.heading].filter(Boolean).join(" › ");
  return { id: passage.source, title, lines: passage.text.split("\n").filter((line) => line.trim()), passage };
}

export function citationOf({ title, passage }: Source, language: Language): string {
  return passage ? replyWords[language].citation(title, passage.revision, passage.effectiveOn) : title;
}
