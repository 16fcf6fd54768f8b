import type { Actor } from "../../merchants/audit.ts";
import { staffReturnAt } from "../../merchants/business-hours.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { emit } from "../../merchants/webhooks/events.ts";
import type { Tx } from "../../platform/db/store.ts";
import { formatZonedTime } from "../../values/dates.ts";
import type { Language } from "../../values/language.ts";
import { type HandOffReason, handOffWords } from "../../wording/hand-offs.ts";
import { targetWords } from "../../wording/targets.ts";
import { findCase } from "../cases.ts";
import { tellTriage } from "../outbox/outbox.ts";
import type { Case } from "../tables.ts";
import { replyExpectedBy } from "../targets/allowance.ts";
import { claim } from "./assignment.ts";
import { sayFarewell } from "./farewell.ts";
import { routedTo } from "./routes.ts";
import { changeDesk, leavingStaff, staffsTurn } from "./state.ts";

export interface HandOff {
  reason: HandOffReason;
  summary?: string;
  /** Somebody is in danger, or their work has stopped. */
  urgent?: boolean;
}

/** Of these the customer hears nothing. */
const UNANNOUNCED: HandOffReason[] = ["unsure", "listening"];
/** These say that a person is needed, and nothing of what for. */
const VAGUE: HandOffReason[] = [
  "asked",
  "cannot_help",
  "named_staff",
  "attachment",
  "too_long",
  "budget",
  "failed_checks",
  "model_failed",
];

export function saysWhatFor(reason: HandOffReason): boolean {
  return !VAGUE.includes(reason) && !UNANNOUNCED.includes(reason);
}

/** Whether it only adds to the hand-off that staff already have. */
function joins(found: Case | undefined, reason: HandOffReason): boolean {
  const earlier = found?.handOffReason;
  if (!earlier) return false;
  return (
    earlier === reason || UNANNOUNCED.includes(reason) || (VAGUE.includes(reason) && !UNANNOUNCED.includes(earlier))
  );
}

function isUrgent({ reason, urgent }: HandOff): boolean {
  return reason === "safety" || Boolean(urgent);
}

// Each verb takes a locked case.

/** Asks staff in. Until one of them claims the case, the agent still answers new questions. */
export async function handOff(
  tx: Tx,
  actor: Actor,
  locked: Case,
  reason: HandOffReason,
  { summary, urgent }: Omit<HandOff, "reason"> = {},
): Promise<Case> {
  const isMore = joins(locked, reason);
  const turnsUrgent = isUrgent({ reason, urgent }) && locked.priority !== "urgent";
  const handedOff = await changeDesk(
    tx,
    locked,
    { kind: "handed_off", actor, about: reason, text: summary },
    {
      ...staffsTurn(locked, tx.now),
      handOffReason: isMore ? locked.handOffReason : reason,
      handedOffAt: locked.handedOffAt ?? tx.now,
      priority: turnsUrgent ? "urgent" : locked.priority,
      closedAt: null,
    },
  );
  const called = locked.claimedBy ? null : await routedTo(tx, handedOff);
  const owner = locked.claimedBy ?? called?.slackId ?? null;
  // An edit to an old card notifies nobody, so a new matter gets a new card, and new urgency a word under the old one.
  if (!isMore) {
    await tellTriage(tx, locked.id, { type: "hand_off" });
    if (called) await tellTriage(tx, locked.id, { type: "ping", ...called });
    await emit(tx, { type: "case.handed_off", data: { caseId: locked.id, reason } });
  } else if (turnsUrgent) await tellTriage(tx, locked.id, { type: "ping", about: "urgent", slackId: owner });
  return handedOff;
}

/**
 * What the customer is told of a hand-off that is about to be made: when staff return if they are out, and when to
 * expect a reply. After a model's own words it does without its opening, unless that states what was recorded.
 */
export async function handOffLine(
  tx: Tx,
  caseId: string | null,
  asked: HandOff,
  language: Language,
  hasSpoken = false,
): Promise<string> {
  const { reason } = asked;
  const words = handOffWords[language];
  const merchant = await currentMerchant(tx);
  const found = caseId ? await findCase(tx, caseId) : undefined;
  const written = (at: Date): string => formatZonedTime(at, merchant.timeZone);
  const returnAt = staffReturnAt(merchant, tx.now);
  const replyBy = await replyExpectedBy(tx, found, isUrgent(asked) ? "urgent" : (found?.priority ?? "normal"));
  const isMore = joins(found, reason);
  return [
    (reason.startsWith("data_") || !(hasSpoken || isMore)) && words.openings[reason],
    isMore ? words.added : words.passed,
    isUrgent(asked) && words.urgent,
    returnAt && words.away(written(returnAt)),
    replyBy && targetWords[language].expectBy(written(replyBy)),
  ]
    .filter(Boolean)
    .join("");
}

/**
 * A refund that is under way carries on, and the customer still hears its outcome. They are told when staff close the
 * case, unless `farewell` is null or other words.
 */
export async function closeCase(
  tx: Tx,
  actor: Actor,
  locked: Case,
  { farewell = usualFarewell(actor, locked) }: { farewell?: string | null } = {},
): Promise<Case> {
  if (locked.closedAt) return locked;
  if (farewell) await sayFarewell(tx, locked, farewell);
  return changeDesk(
    tx,
    locked,
    { kind: "closed", actor },
    { ...leavingStaff(tx, locked), looseAt: null, awaitingLink: false, closedAt: tx.now },
  );
}

function usualFarewell(actor: Actor, { language, refundStage }: Case): string | null {
  return actor.startsWith("staff:") ? handOffWords[language].closed(refundStage !== null) : null;
}

/** A closed case comes back to whoever reopens it. */
export async function reopenCase(tx: Tx, locked: Case, staffId: string): Promise<Case> {
  return locked.closedAt ? claim(tx, locked, staffId) : locked;
}
