import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text, unique } from "drizzle-orm/pg-core";
import { owningMerchant } from "../../merchants/tables.ts";
import { instant, ownMerchantOnly, position, rowId, sealed } from "../../platform/db/columns.ts";
import type { NotKept } from "../../wording/files.ts";
import type { Choice } from "../outbox/notice.ts";
import { caseReference } from "../tables.ts";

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
