import { and, eq, isNull } from "drizzle-orm";
import { type Actor, audit } from "../../merchants/audit.ts";
import { staffReturnAt } from "../../merchants/business-hours.ts";
import type { Merchant } from "../../merchants/merchants.ts";
import { emit } from "../../merchants/webhooks/events.ts";
import type { Tx } from "../../platform/db/store.ts";
import { formatTime } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import { pressRefusals } from "../../wording/buttons.ts";
import { type HandOffReason, handOffWords } from "../../wording/hand-offs.ts";
import { changeCase } from "../cases.ts";
import { markHandled, messagesOf } from "../inbox/messages.ts";
import { plainReply } from "../outbox/notice.ts";
import { redrawCards, tellCustomer, tellTriage } from "../outbox/outbox.ts";
import { type Case, outbox } from "../tables.ts";
import { addNote } from "./notes.ts";

// Each verb takes a locked case.

/** Asks staff in. Until one of them claims the case, the agent still answers new questions. */
export async function handOff(
  tx: Tx,
  actor: Actor,
  locked: Case,
  reason: HandOffReason,
  summary?: string,
): Promise<Case> {
  await addNote(tx, actor, locked.id, { kind: "handed_off", about: reason, text: summary });
  if (locked.handOffReason) await redrawCards(tx, locked.id);
  // An edit to an old card notifies nobody, so a new reason gets a new one.
  if (locked.handOffReason !== reason) {
    await tellTriage(tx, locked.id, { type: "hand_off" });
    await emit(tx, { type: "case.handed_off", data: { caseId: locked.id, reason } });
  }
  return changeCase(tx, locked, { handOffReason: reason, handedOffAt: locked.handedOffAt ?? tx.now, closedAt: null });
}

/** What the customer is told of a hand-off, with when staff return if they are out. */
export function handOffLine(merchant: Merchant, now: Date, reason: HandOffReason, language: Language): string {
  const returnAt = staffReturnAt(merchant, now);
  return handOffWords[language].told(
    reason,
    returnAt && `${formatTime(returnAt, merchant.timeZone)} (${merchant.timeZone})`,
  );
}

/** Silences the agent: the new version stops a draft in flight, and an answer not yet posted is held back. */
export async function claim(tx: Tx, locked: Case, staffId: string): Promise<void> {
  if (locked.claimedBy === staffId) return;
  const unanswered = (await messagesOf(tx, locked.id)).filter(({ handled }) => !handled);
  // Its button has gone, so the person would take it that the request was made.
  if (unanswered.some(({ body }) => ["request_refund", "confirm"].includes(body?.choice?.kind ?? "")))
    await tellCustomer(tx, locked, plainReply(locked.language, { text: pressRefusals[locked.language].with_staff }));
  await markHandled(tx, locked.id);
  await changeCase(tx, locked, {
    claimedBy: staffId,
    handOffReason: locked.handOffReason ?? "staff_joined",
    handedOffAt: locked.handedOffAt ?? tx.now,
    activity: null,
    closedAt: null,
    version: locked.version + 1,
  });
  const hasCard = await tx.$count(
    outbox,
    and(eq(outbox.caseId, locked.id), eq(outbox.type, "hand_off"), isNull(outbox.errorCode)),
  );
  if (!hasCard) await tellTriage(tx, locked.id, { type: "hand_off" });
  await record(tx, `staff:${staffId}`, locked, "claimed");
}

const WITH_THE_AGENT = { handOffReason: null, handedOffAt: null, chasedAt: null, claimedBy: null };

export async function handBack(tx: Tx, actor: Actor, locked: Case): Promise<void> {
  if (!locked.handOffReason) return;
  await changeCase(tx, locked, WITH_THE_AGENT);
  await record(tx, actor, locked, "handed_back");
}

/** A refund that is under way carries on, and the customer still hears its outcome. */
export async function closeCase(tx: Tx, actor: Actor, locked: Case): Promise<void> {
  if (locked.closedAt) return;
  await changeCase(tx, locked, { ...WITH_THE_AGENT, awaitingLink: false, closedAt: tx.now });
  await record(tx, actor, locked, "closed");
}

async function record(tx: Tx, actor: Actor, { id }: Case, kind: "claimed" | "handed_back" | "closed"): Promise<void> {
  await addNote(tx, actor, id, { kind });
  await audit(tx, actor, `case.${kind}`, id);
  await redrawCards(tx, id);
}
