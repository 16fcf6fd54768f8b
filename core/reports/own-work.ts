import { and, asc, eq, isNotNull, isNull, lte, type SQL, sql } from "drizzle-orm";
import { DECIDING_RIGHTS, evidenceFor, whyUndecidable } from "../actions/verbs.ts";
import { type Action, readActions } from "../approvals/records.ts";
import { proposals } from "../approvals/tables.ts";
import { lastSeenMark } from "../cases/desk/last-seen.ts";
import { isOwnCase } from "../cases/desk/routes.ts";
import { type Tagged, tagsOf } from "../cases/desk/tags.ts";
import { conversationOf } from "../cases/inbox/thread-mates.ts";
import { approvalLane, firstInLane, type Notice } from "../cases/outbox/outbox.ts";
import { outbox } from "../cases/outbox/tables.ts";
import { cases } from "../cases/tables.ts";
import { type Writer, writerColumns } from "../customers/writers.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import { findStaff } from "../merchants/staff.ts";
import type { Tx } from "../platform/db/store.ts";

type Posted = Pick<Notice, "channel" | "postedTs">;

export interface Shortlist<Entry> {
  entries: Entry[];
  total: number;
}

export interface CaseEntry {
  case: Tagged;
  writer: Writer;
  card: Posted | undefined;
  seen: string;
}

export interface ApprovalEntry {
  action: Action;
  heading: string;
  card: Posted | undefined;
}

/** What is before one member of staff. A list is absent when they lack the right to act on it. */
export interface OwnWork {
  isStaff: boolean;
  approvals?: Shortlist<ApprovalEntry>;
  mine?: Shortlist<CaseEntry>;
  unassigned?: Shortlist<CaseEntry>;
  loose?: Shortlist<CaseEntry>;
  unlinked?: Shortlist<CaseEntry>;
}

const SHOWN = { approvals: 15, mine: 20, unassigned: 5, loose: 3, unlinked: 5 };

export async function workOf(tx: Tx, slackId: string): Promise<OwnWork> {
  const member = await findStaff(tx, slackId);
  const rights = member?.rights ?? [];
  const withStaff = (matching: SQL | undefined, limit: number): Promise<Shortlist<CaseEntry>> | undefined =>
    rights.includes("read_cases") ? shortlist(tx, and(isNotNull(cases.handOffReason), matching), limit) : undefined;
  const [approvals, mine, unassigned, loose, unlinked] = await Promise.all([
    DECIDING_RIGHTS.some((right) => rights.includes(right)) ? awaitingApproval(tx, slackId) : undefined,
    withStaff(await isOwnCase(tx, slackId), SHOWN.mine),
    withStaff(isNull(cases.claimedBy), SHOWN.unassigned),
    rights.includes("read_cases") ? shortlist(tx, lte(cases.looseAt, tx.now), SHOWN.loose) : undefined,
    rights.includes("administer") ? shortlist(tx, eq(cases.awaitingLink, true), SHOWN.unlinked) : undefined,
  ]);
  return { isStaff: member !== undefined, approvals, mine, unassigned, loose, unlinked };
}

/** What waits on staff comes first, the soonest due at the top, and what is snoozed comes last. */
async function shortlist(tx: Tx, matching: SQL | undefined, limit: number): Promise<Shortlist<CaseEntry>> {
  const [total, rows] = await Promise.all([
    tx.$count(cases, matching),
    tx
      .select({ case: cases, writer: writerColumns(cases.personId, cases.openedAt) })
      .from(cases)
      .where(matching)
      .orderBy(
        sql`${cases.snoozedUntil} is not null`,
        sql`${cases.awaitsCustomerSince} is not null`,
        asc(cases.dueAt),
        asc(cases.openedAt),
      )
      .limit(limit),
  ]);
  const entries = await Promise.all(
    rows.map(async (row) => ({
      ...row,
      case: { ...row.case, tags: await tagsOf(tx, row.case.id) },
      card: await latestCard(tx, row.case.id),
      seen: lastSeenMark(row.case, await conversationOf(tx, row.case.id)),
    })),
  );
  return { entries, total };
}

async function latestCard(tx: Tx, caseId: string): Promise<Posted | undefined> {
  const cards = await tx
    .select({ channel: outbox.channel, postedTs: outbox.postedTs })
    .from(outbox)
    .where(and(eq(outbox.caseId, caseId), eq(outbox.type, "hand_off"), isNotNull(outbox.postedTs)))
    .orderBy(asc(outbox.position));
  return cards.at(-1);
}

/** Only what this person could approve now, the soonest to expire first. */
async function awaitingApproval(tx: Tx, slackId: string): Promise<Shortlist<ApprovalEntry>> {
  const [{ language }, pending] = await Promise.all([
    currentMerchant(tx),
    readActions(tx, eq(proposals.status, "pending")),
  ]);
  const refusals = await Promise.all(pending.map((action) => whyUndecidable(tx, slackId, action, "approve")));
  const theirs = pending.filter((_, position) => !refusals[position]).sort((a, b) => Number(a.dueAt) - Number(b.dueAt));
  const entries = await Promise.all(
    theirs.slice(0, SHOWN.approvals).map(async (action) => ({
      action,
      heading: (await evidenceFor(tx, action.id, language))?.description.heading ?? action.id,
      card: await firstInLane(tx, approvalLane(action.id)),
    })),
  );
  return { entries, total: theirs.length };
}
