import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { owningPerson } from "../customers/tables.ts";
import { owningMerchant } from "../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId, sealed } from "../platform/db/columns.ts";
import type { Language } from "../values/language.ts";
import type { Priority } from "../values/priority.ts";
import type { TargetKind } from "../values/targets.ts";
import type { NotKept } from "../wording/files.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import type { LooseEnd } from "../wording/staff/loose-ends.ts";
import type { Choice, NoticeBody } from "./outbox/notice.ts";
import type { Activity, Phase, RefundStage } from "./phase.ts";
import { workingOrder } from "./queue/working-order.ts";

const position = () => bigint({ mode: "number" }).generatedAlwaysAsIdentity();

export const cases = pgTable(
  "cases",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    personId: owningPerson(),
    /** Rises with every new message and every save; a worker that holds an older one may not write. */
    version: integer().notNull().default(0),
    phase: text().$type<Phase>().notNull(),
    activity: text().$type<Activity>(),
    refundStage: text().$type<RefundStage>(),
    procedure: text(),
    /** What reports file it under: a procedure, or the reason for which it went to staff. */
    topic: text(),
    language: text().$type<Language>().notNull(),
    /** Where replies go: under the person's latest message. Null for a case at the terminal. */
    channel: text(),
    threadTs: text(),
    directChannel: text(),
    handOffReason: text().$type<HandOffReason>(),
    handedOffAt: instant(),
    chasedAt: instant(),
    /** The assignee. While set, the bot stays silent, apart from refund outcomes. */
    claimedBy: text(),
    priority: text().$type<Priority>().notNull().default("normal"),
    snoozedUntil: instant(),
    /** The oldest hand-off or customer's message that staff have not answered. */
    awaitsStaffSince: instant(),
    /** Staff's last reply, while the customer has not written since. */
    awaitsCustomerSince: instant(),
    firstStaffReplyAt: instant(),
    staffReplies: integer().notNull().default(0),
    /** When the nearest target falls due. */
    dueAt: instant(),
    dueTarget: text().$type<TargetKind>(),
    /** How far the chasing of a customer who has not answered staff has gone. */
    silence: text().$type<"awaited" | "nudged">(),
    /** When a warning, an escalation, a reminder or a nudge is next due. */
    checkAt: instant(),
    /** What the agent left open. It stays when staff dismiss it, since that settles nothing. */
    looseEnd: text().$type<LooseEnd>(),
    /** From when staff see it among the loose ends. */
    looseAt: instant(),
    awaitingLink: boolean().notNull().default(false),
    /** Any change clears it, and the minute's check then indexes the case's words again. */
    isIndexed: boolean().notNull().default(false),
    /** Whether its day's stored facts are true of it. Triggers clear it, and only `countChangedDays` sets it. */
    isCounted: boolean().notNull().default(false),
    openedAt: instant().notNull(),
    firstReplyAt: instant(),
    activeAt: instant().notNull(),
    /** The last answer or outcome that the customer was given. Housekeeping does not move it. */
    answeredAt: instant(),
    closedAt: instant(),
    /** The person's answer when they were asked, at its end, how it went. */
    satisfied: boolean(),
    /** What the model has used on it. */
    tokens: integer().notNull().default(0),
    /** The agent's saved state, whose shape is the agent's business. */
    sealed: sealed<unknown>(),
  },
  (table) => [
    index().on(table.personId),
    // With the id, a search can walk it without reading the cases.
    index().on(table.merchantId, table.activeAt, table.id),
    index().on(table.merchantId, table.phase, table.activeAt),
    index().on(table.merchantId, table.openedAt),
    index("cases_with_staff_index")
      .on(table.merchantId, table.claimedBy, table.dueAt)
      .where(sql`${table.handOffReason} is not null`),
    index("cases_queue_index")
      .on(table.merchantId, ...workingOrder(table))
      .where(sql`${table.handOffReason} is not null and ${table.snoozedUntil} is null`),
    index("cases_queue_by_assignee_index")
      .on(table.merchantId, table.claimedBy, ...workingOrder(table))
      .where(sql`${table.handOffReason} is not null and ${table.snoozedUntil} is null`),
    index().on(table.merchantId, table.dueAt).where(sql`${table.dueAt} is not null`),
    index("cases_unindexed_index").on(table.merchantId, table.activeAt).where(sql`not ${table.isIndexed}`),
    index("cases_uncounted_index").on(table.merchantId, table.openedAt).where(sql`not ${table.isCounted}`),
    index().on(table.merchantId, table.checkAt).where(sql`${table.checkAt} is not null`),
    index().on(table.merchantId, table.looseAt).where(sql`${table.looseAt} is not null`),
    index().on(table.merchantId, table.snoozedUntil).where(sql`${table.snoozedUntil} is not null`),
    index().on(table.merchantId, table.awaitsCustomerSince).where(sql`${table.awaitsCustomerSince} is not null`),
    ownMerchantOnly(),
  ],
);

const caseReference = () => uuid().references(() => cases.id, { onDelete: "cascade" });

/** What a person shows rather than says. It is evidence, and never their command. */
export interface Quoted {
  kind: "forwarded" | "table" | "quote" | "code" | "struck";
  text: string;
}

export interface Written {
  /** The person's own words. */
  text: string;
  quoted?: Quoted[];
}

/**
 * Where a message that does not call on the agent stands: at a channel's top level, in a thread where the agent has not
 * spoken to its writer, in their conversation with the agent, or in a channel where the agent only listens.
 */
export type SpokenTo = "room" | "others" | "conversation" | "listener";

export interface SentFile {
  /** Slack's id and address for it. */
  id?: string;
  name?: string;
  link?: string;
  /** Ours, once it is whole, with its address on the site. */
  copy?: { id: string; isPhoto: boolean; link?: string };
  /** What a model said of the photos that it came with. */
  description?: string;
  notKept?: NotKept | "due";
}

export interface MessageBody extends Written {
  files?: SentFile[];
  /** Until then the agent waits for those that are due. */
  filesDueBy?: number;
  /** Slack's stamp on its latest edit. */
  editedTs?: string;
  /** When an edit last changed its meaning. */
  rewordedAt?: number;
  /** Written where other companies read, so that a reply from the person's records would go privately. */
  isOverheard?: true;
  spokenTo?: SpokenTo;
  choice?: Choice;
  /** For a press, the messages that its reply answered. */
  follows?: string[];
}

export const inbox = pgTable(
  "inbox",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    caseId: caseReference().notNull(),
    position: position(),
    /** The staff member who wrote it; null for the case's own person. */
    staffId: text(),
    channel: text(),
    ts: text(),
    threadTs: text(),
    at: instant().notNull(),
    handled: boolean().notNull().default(false),
    /** The agent said nothing to it, and nothing is owed for it in this case. */
    passedOver: boolean().notNull().default(false),
    /** It came while staff had the case or the thread, so the agent has not read it. */
    leftToStaff: boolean().notNull().default(false),
    /** No policy covered it; the overview lists these. */
    uncovered: boolean().notNull().default(false),
    /** Staff took it off that list. */
    dismissedAt: instant(),
    /** The id of the section that was drafted to answer it. */
    draftedAs: text(),
    /** Staff saved the conversation up to here as an `eval` scenario. */
    isScenario: boolean().notNull().default(false),
    /** Null once the message is deleted. */
    sealed: sealed<MessageBody>(),
  },
  (table) => [
    unique().on(table.merchantId, table.channel, table.ts, table.caseId),
    index().on(table.caseId),
    index().on(table.merchantId, table.channel, table.threadTs),
    index().on(table.merchantId, table.at).where(sql`${table.uncovered}`),
    index("inbox_passed_over_index").on(table.merchantId, table.at).where(sql`${table.passedOver}`),
    index("inbox_marked_index")
      .on(table.merchantId, table.at)
      .where(sql`${table.isScenario} or ${table.draftedAs} is not null`),
    ownMerchantOnly(),
  ],
);

/** Threads that staff or a customer's colleagues keep, or have opened to the agent. It holds no words and no names. */
export const peoplesThreads = pgTable(
  "peoples_threads",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    channel: text().notNull(),
    threadTs: text().notNull(),
    keeper: text().$type<"staff" | "colleagues" | "agent">().notNull(),
    at: instant().notNull(),
  },
  (table) => [unique().on(table.merchantId, table.channel, table.threadTs), ownMerchantOnly()],
);

export type NoticeStatus = "due" | "sending" | "done" | "held" | "failed";

export const outbox = pgTable(
  "outbox",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    /** Null for approval cards, which hold no case data and must stay true after an erasure. */
    caseId: caseReference(),
    position: position(),
    /** Notices in one lane leave in order. */
    lane: text().notNull(),
    /** The lane whose job delivers this one too, as a case's thread does its approval cards. */
    carrier: text(),
    type: text().$type<NoticeBody["type"]>().notNull(),
    status: text().$type<NoticeStatus>().notNull(),
    /** Rises with each redraw, so that one asked for during a send is not lost. */
    edition: integer().notNull().default(1),
    channel: text(),
    threadTs: text(),
    postedTs: text(),
    /** Set from just before a post until its outcome is known. */
    attemptedAt: instant(),
    attempts: integer().notNull().default(0),
    /** Attempts that went wrong. Waiting out a rate limit is not one. */
    failures: integer().notNull().default(0),
    /** The end of a wait, or of the lease of an attempt that is under way. */
    notBefore: instant(),
    errorCode: text(),
    released: boolean().notNull().default(false),
    cited: text().array().notNull().default([]),
    helpful: boolean(),
    at: instant().notNull(),
    sealed: sealed<NoticeBody>().notNull(),
  },
  (table) => [
    index().on(table.merchantId, table.lane, table.position),
    index("outbox_unsent_index")
      .on(table.merchantId, sql`coalesce(${table.carrier}, ${table.lane})`)
      .where(sql`${table.status} in ('due', 'sending')`),
    index().on(table.caseId),
    index().on(table.merchantId, table.status).where(sql`${table.status} <> 'done'`),
    index("outbox_unhelpful_index").on(table.merchantId, table.at).where(sql`not ${table.helpful}`),
    ownMerchantOnly(),
  ],
);

export type DeskNoteKind =
  | "handed_off"
  | "claimed"
  | "assigned"
  | "unassigned"
  | "prioritised"
  | "tagged"
  | "noted"
  | "snoozed"
  | "woken"
  | "dismissed"
  | "handed_back"
  | "closed"
  | "reopened";

export type NoteKind =
  DeskNoteKind | "agent" | "data_request" | "data_request_settled" | "rejection" | "reason" | "exception";

/** The case's internal journal. Nothing in it reaches the customer or a prompt. */
export const notes = pgTable(
  "notes",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    caseId: caseReference().notNull(),
    position: position(),
    kind: text().$type<NoteKind>().notNull(),
    actor: text().notNull(),
    /** A hand-off's reason, an assignee, a priority, a snooze's end, a data request's kind or a proposal's id. */
    about: text(),
    at: instant().notNull(),
    sealed: sealed<string>(),
  },
  (table) => [index().on(table.caseId), index().on(table.merchantId, table.kind, table.at), ownMerchantOnly()],
);

/** Events from Slack, committed before they are acknowledged. Intake clears the text and leaves the key. */
export const events = pgTable(
  "events",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    /** The same for every delivery of one message, edit or removal, whatever its event id. */
    key: text().notNull(),
    lane: text().notNull(),
    ts: text().notNull(),
    author: text(),
    status: text().$type<"due" | "done" | "failed">().notNull().default("due"),
    attempts: integer().notNull().default(0),
    errorCode: text(),
    at: instant().notNull(),
    sealed: sealed<unknown>(),
  },
  (table) => [
    unique().on(table.merchantId, table.key),
    index().on(table.merchantId, table.status, table.lane).where(sql`${table.status} <> 'done'`),
    index().on(table.merchantId, table.at),
    ownMerchantOnly(),
  ],
);

/** Stretches of a channel or thread that may hold messages missed during an outage. */
export const gaps = pgTable(
  "gaps",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    position: position(),
    channel: text().notNull(),
    threadTs: text(),
    isDirect: boolean().notNull().default(false),
    since: instant().notNull(),
    cursor: text(),
  },
  () => [ownMerchantOnly()],
);

export type Case = typeof cases.$inferSelect;
