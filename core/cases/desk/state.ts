import { type Actor, type AuditCode, audit } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { changeCase } from "../cases.ts";
import { redrawCards } from "../outbox/outbox.ts";
import type { Case } from "../tables.ts";
import { retime } from "../targets/clocks.ts";
import { addNote } from "./notes.ts";
import type { DeskNoteKind } from "./tables.ts";

export interface DeskEvent {
  /** A reply and a customer's message are in the conversation already, and so leave no note. */
  kind: DeskNoteKind | "replied" | "customer_wrote";
  actor: Actor;
  about?: string;
  text?: string;
}

const AUDITED: Partial<Record<DeskEvent["kind"], AuditCode>> = {
  claimed: "case.claimed",
  assigned: "case.assigned",
  unassigned: "case.unassigned",
  prioritised: "case.prioritised",
  tagged: "case.tagged",
  noted: "case.noted",
  snoozed: "case.snoozed",
  replied: "case.replied",
  handed_back: "case.handed_back",
  closed: "case.closed",
  reopened: "case.reopened",
};

/** A case that staff have is in their queue already. */
const NOT_LOOSE = { looseEnd: null, looseAt: null } satisfies Partial<Case>;

/** Every change to a locked case's standing with staff comes through here, so its journal, log and cards agree. */
export async function changeDesk(tx: Tx, locked: Case, event: DeskEvent, changes: Partial<Case>): Promise<Case> {
  const { kind, actor, about, text } = event;
  const deadlines = await retime(tx, locked, { ...locked, activeAt: tx.now, ...changes });
  const changed = await changeCase(tx, locked, { ...changes, ...deadlines, ...(changes.handOffReason && NOT_LOOSE) });
  if (kind !== "replied" && kind !== "customer_wrote") await addNote(tx, actor, locked.id, { kind, about, text });
  const code = AUDITED[kind];
  if (code) await audit(tx, actor, code, locked.id, about ? { about } : {});
  await redrawCards(tx, locked.id);
  return changed;
}

/** It is staff's turn, from the oldest thing that they have not answered. That ends a snooze. */
export function staffsTurn(locked: Case, since: Date): Partial<Case> {
  return { awaitsStaffSince: locked.awaitsStaffSince ?? since, awaitsCustomerSince: null, snoozedUntil: null };
}

const WITH_THE_AGENT = {
  handOffReason: null,
  handedOffAt: null,
  chasedAt: null,
  claimedBy: null,
  snoozedUntil: null,
  awaitsStaffSince: null,
  awaitsCustomerSince: null,
} satisfies Partial<Case>;

/** Staff who never wrote dealt with it some other way, and all that is known is that they have by now. */
export function leavingStaff(tx: Tx, { handOffReason, staffReplies, answeredAt }: Case): Partial<Case> {
  return { ...WITH_THE_AGENT, answeredAt: handOffReason && staffReplies === 0 ? tx.now : answeredAt };
}
