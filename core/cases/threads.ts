import { and, desc, eq, gte, inArray, isNull, type SQL } from "drizzle-orm";
import type { Tx } from "../db/store.ts";
import { later, MINUTE_MS } from "../language/dates.ts";
import type { Place } from "./inbox.ts";
import { type Case, cases, gaps, inbox, outbox } from "./tables.ts";

/** Many people never use threads: top-level posts this close together are one conversation. */
const SAME_CONVERSATION_MS = 2 * MINUTE_MS;

/** The open case that a person's message continues, locked. Someone else's case in the thread is never theirs. */
export async function caseContinuedBy(
  tx: Tx,
  personId: string,
  place: Place,
  isDirect: boolean,
): Promise<Case | undefined> {
  const inChannel = eq(inbox.channel, place.channel);
  // Staff cannot read the bot's direct messages, so one never joins a case that they have silenced.
  const continued = isDirect
    ? and(eq(cases.directChannel, place.channel), isNull(cases.claimedBy))
    : place.threadTs === place.ts
      ? hasMessage(
          tx,
          and(
            inChannel,
            eq(inbox.threadTs, inbox.ts),
            gte(inbox.at, later(place.at, -SAME_CONVERSATION_MS)),
            isNull(inbox.staffId),
          ),
        )
      : hasMessage(tx, and(inChannel, eq(inbox.threadTs, place.threadTs)));
  return (await lockOpenCases(tx, and(eq(cases.personId, personId), continued)))[0];
}

export function casesInThread(tx: Tx, channel: string, threadTs: string): Promise<Case[]> {
  return lockOpenCases(tx, hasMessage(tx, and(eq(inbox.channel, channel), eq(inbox.threadTs, threadTs))));
}

export async function latestCaseInChannel(tx: Tx, personId: string, channel: string): Promise<Case | undefined> {
  return (await lockOpenCases(tx, and(eq(cases.personId, personId), hasMessage(tx, eq(inbox.channel, channel)))))[0];
}

function hasMessage(tx: Tx, matching: SQL | undefined): SQL {
  return inArray(cases.id, tx.select({ id: inbox.caseId }).from(inbox).where(matching));
}

function lockOpenCases(tx: Tx, matching: SQL | undefined): Promise<Case[]> {
  return tx
    .select()
    .from(cases)
    .where(and(isNull(cases.closedAt), matching))
    .orderBy(desc(cases.activeAt))
    .for("no key update");
}

export async function moveToChannel(tx: Tx, oldId: string, newId: string): Promise<void> {
  for (const table of [cases, inbox, outbox, gaps])
    await tx.update(table).set({ channel: newId }).where(eq(table.channel, oldId));
}
