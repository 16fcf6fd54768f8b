import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { changeCase, lockCase } from "../cases/cases.ts";
import { handOff, handOffLine } from "../cases/desk/hand-off.ts";
import { afterOutcome } from "../cases/loose-ends/last-word.ts";
import { type Button, plainReply } from "../cases/outbox/notice.ts";
import { redrawApprovalCard, removeButtons, repliesOf, tellCustomer } from "../cases/outbox/outbox.ts";
import type { RefundStage } from "../cases/phase.ts";
import type { Case } from "../cases/tables.ts";
import { mayRead } from "../customers/companies/sharing.ts";
import { findPerson } from "../customers/people.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import { changeRow, statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Order } from "../shop/tables.ts";
import { orders } from "../shop/tables.ts";
import { HOUR_MS, later } from "../values/dates.ts";
import { type Language, present } from "../values/language.ts";
import { type ActionStatus, actionWords } from "../wording/actions.ts";
import type { AnyKind, Kinds, News } from "./kind.ts";
import { type Asked, whereAsked } from "./own-thread.ts";
import { type Action, findAction } from "./records.ts";
import { LIVE, proposals, UNDECIDED } from "./tables.ts";
import { emitStatus } from "./webhook-events.ts";

export interface Locked {
  kind: AnyKind;
  order: Order | null;
  action: Action;
}

const lockedOrderOf = statement((db, proposalId) =>
  db
    .select()
    .from(orders)
    .where(sql`${orders.id} = (select order_id from proposals where id = ${proposalId})`)
    .for("no key update"),
);

const lockedIfOrderless = statement((db, proposalId) =>
  db
    .select({ id: proposals.id })
    .from(proposals)
    .where(and(eq(proposals.id, proposalId), isNull(proposals.orderId)))
    .for("no key update"),
);

/** Locks the order, or the proposal that has none, then reads the action, since it may have moved while we waited. */
export async function lockAction(kinds: Kinds, tx: Tx, proposalId: string): Promise<Locked | null> {
  // Sent together, but run in turn: the later statements start only once the first has its lock.
  const [[order], action] = await Promise.all([lockedOrderOf(tx, proposalId), findAction(tx, proposalId)]);
  if (order) return action ? { kind: kindOf(kinds, action), order, action } : null;
  const [, orderless] = await Promise.all([lockedIfOrderless(tx, proposalId), findAction(tx, proposalId)]);
  return orderless ? { kind: kindOf(kinds, orderless), order: null, action: orderless } : null;
}

export function kindOf<Kind>(kinds: Record<string, Kind>, { actionKind }: Pick<Action, "actionKind">): Kind {
  const kind = kinds[actionKind];
  if (!kind) throw new Error(`There is no kind of action called ${actionKind}`);
  return kind;
}

/** Every change of status comes through here, so the card, the buttons and the case's phase cannot fall behind. */
export async function moveTo(tx: Tx, action: Action, status: ActionStatus): Promise<Action> {
  // An approved action normally has its payout within a second. If the provider cannot be asked, approvers must hear.
  const changes = {
    status,
    remindAt: status === "approved" ? later(tx.now, HOUR_MS) : null,
    decidedAt: action.decidedAt ?? tx.now,
  };
  const isAboutIt = (button: Button): boolean => "proposalId" in button && button.proposalId === action.id;
  await Promise.all([
    changeRow(tx, proposals, action.id, changes),
    // A case is in the same phase before and after its payout is created.
    status !== "paying" && followInCase(tx, action.caseId),
    // A provider usually answers within the second, and the card is redrawn with its answer.
    (status !== "paying" || action.payout?.provider === "manual") && redrawApprovalCard(tx, action.id),
    action.caseId && UNDECIDED.includes(action.status) && removeButtons(tx, action.caseId, isAboutIt),
    emitStatus(tx, { ...action, status }),
  ]);
  return { ...action, ...changes };
}

export function stageOf(statuses: ActionStatus[]): RefundStage | null {
  if (statuses.includes("approved") || statuses.includes("paying")) return "executing";
  if (statuses.includes("pending")) return "waiting_approval";
  return statuses.includes("waiting_return") ? "waiting_return" : null;
}

const liveInCase = statement((db, caseId) =>
  db
    .select({ status: proposals.status })
    .from(proposals)
    .where(and(eq(proposals.caseId, caseId), inArray(proposals.status, LIVE))),
);

export async function followInCase(tx: Tx, caseId: string | null): Promise<void> {
  if (!caseId) return;
  const [locked, live] = await Promise.all([lockCase(tx, caseId), liveInCase(tx, caseId)]);
  if (!locked) return;
  const refundStage = stageOf(live.map(({ status }) => status));
  if (refundStage !== locked.refundStage) await changeCase(tx, locked, { refundStage });
}

/**
 * Tells the customer of an outcome in their language, with no model. Someone who has lost access gets no details.
 * It goes to the thread of the request, unless it answers a press.
 */
export async function announce(
  tx: Tx,
  action: Pick<Action, "caseId" | "customerId" | "orderId"> & Asked & { status?: ActionStatus },
  word: (language: Language) => News,
  { answersPress = false }: { answersPress?: boolean } = {},
): Promise<void> {
  let locked: Case | undefined = action.caseId ? await lockCase(tx, action.caseId) : undefined;
  if (!locked) return;
  const { handOff: reason, statusLines = [], ...parts } = word(locked.language);
  const passedOn = reason ? [await handOffLine(tx, locked.id, { reason }, locked.language)] : [];
  statusLines.push(...passedOn);
  if (reason) locked = await handOff(tx, "system", locked, reason);
  const outcome = afterOutcome(await currentMerchant(tx), locked, action.status, parts.buttons ?? [], tx.now);
  const [person, { thread, follows }] = await Promise.all([
    findPerson(tx, locked.personId),
    whereAsked(tx, locked, action),
    changeCase(tx, locked, outcome),
  ]);
  if (!person) return;
  const to = answersPress ? locked : { id: locked.id, ...thread };
  if (!(await mayRead(tx, person, action))) {
    const text = actionWords[locked.language][action.status === "voided" ? "voidedUnseen" : "newsUnseen"];
    if ((await repliesOf(tx, locked.id)).at(-1)?.body.text === text) return;
    return tellCustomer(tx, to, plainReply(locked.language, { text, statusLines: passedOn }));
  }
  const sharedCompanyId = person.customerId === action.customerId ? null : person.sharedCompanyId;
  const shows = { customerId: person.customerId, sharedCompanyId, orderIds: present([action.orderId]) };
  await tellCustomer(tx, to, plainReply(locked.language, { ...parts, statusLines, personal: true, shows, follows }));
}
