import { and, eq, isNull } from "drizzle-orm";
import type { Actor } from "../../merchants/audit.ts";
import { findStaff, listStaff, type StaffMember } from "../../merchants/staff.ts";
import type { Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import { pressRefusals } from "../../wording/buttons.ts";
import { messagesOf, setAside } from "../inbox/messages.ts";
import { plainReply } from "../outbox/notice.ts";
import { tellCustomer, tellTriage } from "../outbox/outbox.ts";
import { outbox } from "../outbox/tables.ts";
import type { Case } from "../tables.ts";
import { CaseMovedOn } from "./last-seen.ts";
import { lastHandOffReason, notesOf } from "./notes.ts";
import { changeDesk, type DeskEvent } from "./state.ts";

/** Takes a locked case that nobody has. Taking one from a colleague is `assign`, naming them as `from`. */
export function claim(tx: Tx, locked: Case, staffId: string): Promise<Case> {
  return assign(tx, `staff:${staffId}`, locked, staffId, { from: null });
}

/** Gives a locked case to someone, or to nobody. `from` is who had it when the actor looked. */
export async function assign(
  tx: Tx,
  actor: Actor,
  locked: Case,
  staffId: string | null,
  { from = locked.claimedBy }: { from?: string | null } = {},
): Promise<Case> {
  if (locked.claimedBy === staffId) return locked;
  if (locked.claimedBy && locked.claimedBy !== from) {
    const name = await nameOfStaff(tx, locked.claimedBy);
    throw new CaseMovedOn(
      `${name} has this case now, so nothing changed. To take it over, assign it again.`,
      `这个会话现在由 ${name} 负责，未做任何更改。如需接手，请重新分配。`,
    );
  }
  if (!staffId) return changeDesk(tx, locked, { kind: "unassigned", actor }, { claimedBy: null, chasedAt: null });
  if (actor === `staff:${staffId}`)
    return putInHands(tx, locked, staffId, { kind: locked.closedAt ? "reopened" : "claimed", actor });
  await requireDeskMember(tx, staffId);
  const assigned = await putInHands(tx, locked, staffId, { kind: "assigned", actor, about: staffId });
  await tellTriage(tx, locked.id, { type: "ping", about: "assigned", slackId: staffId });
  return assigned;
}

/** Silences the agent: the new version stops a draft in flight, and an answer not yet posted is held back. */
async function putInHands(tx: Tx, locked: Case, staffId: string, event: DeskEvent): Promise<Case> {
  const unanswered = (await messagesOf(tx, locked.id)).filter(({ handled }) => !handled);
  // Its button has gone, so the person would take it that the request was made.
  if (unanswered.some(({ body }) => ["request_refund", "confirm"].includes(body?.choice?.kind ?? "")))
    await tellCustomer(tx, locked, plainReply(locked.language, { text: pressRefusals[locked.language].with_staff }));
  await setAside(
    tx,
    unanswered.map(({ id }) => id),
    "leftToStaff",
  );
  const hasCard = await tx.$count(
    outbox,
    and(eq(outbox.caseId, locked.id), eq(outbox.type, "hand_off"), isNull(outbox.errorCode)),
  );
  const reason = locked.closedAt ? lastHandOffReason(await notesOf(tx, locked.id)) : locked.handOffReason;
  const taken = await changeDesk(tx, locked, event, {
    claimedBy: staffId,
    handOffReason: reason ?? "staff_joined",
    handedOffAt: locked.handedOffAt ?? tx.now,
    awaitsStaffSince: locked.awaitsStaffSince ?? unanswered[0]?.at ?? null,
    activity: null,
    closedAt: null,
    version: locked.version + 1,
  });
  if (!hasCard) await tellTriage(tx, locked.id, { type: "hand_off" });
  return taken;
}

export async function listAssignable(tx: Tx): Promise<StaffMember[]> {
  return (await listStaff(tx)).filter(worksCases);
}

export async function requireDeskMember(tx: Tx, slackId: string): Promise<StaffMember> {
  const member = await findStaff(tx, slackId);
  if (member && worksCases(member)) return member;
  const name = member?.name ?? slackId;
  throw new InputError(
    `${name} is not a member of staff with the right to read cases. An admin can grant it.`,
    `${name} 不是有权查看会话的员工，可请管理员授予权限。`,
  ).on("staff");
}

function worksCases({ rights }: StaffMember): boolean {
  return rights.includes("read_cases");
}

/** A colleague who joins a thread need not be on the staff list. */
export async function nameOfStaff(tx: Tx, slackId: string): Promise<string> {
  return (await findStaff(tx, slackId))?.name ?? slackId;
}
