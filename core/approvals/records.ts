import { and, asc, desc, eq, getTableColumns, inArray, isNull, type SQL } from "drizzle-orm";
import { isReadBy, type Reader } from "../customers/companies/sharing.ts";
import { statement } from "../platform/db/statements.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Task, TaskOnOrder } from "../wording/staff/tasks.ts";
import { type Decision, decisions, LIVE, type Payout, type Proposal, payouts, proposals } from "./tables.ts";

/** A proposal with the payout of the step that it has reached, once that has begun. */
export type Action = Proposal & { payout: Payout | null };

/** Every kind but a new order acts on one that exists. */
export type ActionOnOrder = Action & { orderId: string };

export function isOnOrder<Own extends Pick<Proposal, "orderId">>(action: Own): action is Own & { orderId: string } {
  return action.orderId !== null;
}

export const isCurrentPayout = and(eq(payouts.proposalId, proposals.id), eq(payouts.step, proposals.step));

/** Newest first. */
function selectActions(db: Pick<Tx, "select">, matching?: SQL) {
  return db
    .select({ ...getTableColumns(proposals), payout: payouts })
    .from(proposals)
    .leftJoin(payouts, isCurrentPayout)
    .where(matching)
    .orderBy(desc(proposals.createdAt), desc(proposals.dueAt));
}

export async function readActions(
  tx: Tx,
  matching?: SQL,
  page?: { limit: number; offset?: number },
): Promise<Action[]> {
  const query = selectActions(tx, matching);
  return page ? query.limit(page.limit).offset(page.offset ?? 0) : query;
}

const actionById = statement((db, id) => selectActions(db, eq(proposals.id, id)));
const actionsByOrder = statement((db, orderId) => selectActions(db, eq(proposals.orderId, orderId)));
const actionsByCase = statement((db, caseId) => selectActions(db, eq(proposals.caseId, caseId)));

export async function findAction(tx: Tx, proposalId: string): Promise<Action | undefined> {
  return (await actionById(tx, proposalId))[0];
}

export function actionsOnOrder(tx: Tx, orderId: string): Promise<ActionOnOrder[]> {
  return actionsByOrder(tx, orderId) as Promise<ActionOnOrder[]>;
}

export function actionsOfCase(tx: Tx, caseId: string): Promise<Action[]> {
  return actionsByCase(tx, caseId);
}

/** Those on no order, which are their own locks. */
export async function lockProposalsOfCase(tx: Tx, caseId: string): Promise<void> {
  const orderless = and(eq(proposals.caseId, caseId), isNull(proposals.orderId));
  await tx.select({ id: proposals.id }).from(proposals).where(orderless).orderBy(proposals.id).for("no key update");
}

export function actionsOfCustomer(tx: Tx, customerId: string, limit?: number): Promise<Action[]> {
  return readActions(tx, eq(proposals.customerId, customerId), limit ? { limit } : undefined);
}

const actionsByReader = statement((db, customerId, sharedCompanyId, limit) =>
  selectActions(db, isReadBy(proposals.customerId, { customerId, sharedCompanyId })).limit(limit),
);

export function latestActionsFor(tx: Tx, reader: Reader, limit: number): Promise<Action[]> {
  return actionsByReader(tx, reader.customerId, reader.sharedCompanyId, limit);
}

/** The requests under way that are on no order yet. */
export function liveWithoutOrder(tx: Tx, reader: Reader, limit: number): Promise<Action[]> {
  const isLive = and(isNull(proposals.orderId), inArray(proposals.status, LIVE));
  return readActions(tx, and(isReadBy(proposals.customerId, reader), isLive), { limit });
}

const decisionsByProposal = statement((db, proposalId) =>
  db.select().from(decisions).where(eq(decisions.proposalId, proposalId)).orderBy(asc(decisions.at)),
);

export function decisionsOn(tx: Tx, proposalId: string): Promise<Decision[]> {
  return decisionsByProposal(tx, proposalId);
}

export type Staged = Pick<Proposal, "orderId" | "step" | "steps" | "amountMinor" | "creditNote">;

type Given = Pick<Proposal, "amountMinor" | "creditNote">;

/** Credit comes first and money last. The database's `task_of` says the same. */
export function givingTasks({ creditNote, amountMinor }: Given): Task[] {
  return [...(creditNote ? ["credit" as const] : []), ...(amountMinor > 0 ? ["pay" as const] : [])];
}

/** Any step before those changes the order, and one before that collects a sum owed. */
export function taskOf(action: Staged & { orderId: string }): TaskOnOrder;
export function taskOf(action: Staged): Task;
export function taskOf(action: Staged): Task {
  if (action.orderId === null) return "place";
  const tasks: Task[] = ["collect", "change", ...givingTasks(action)];
  return tasks.at(action.step - action.steps) ?? "change";
}

/** The step that staff are to do and record, if there is one. */
export function staffTaskOf(action: Action): Task | null {
  return action.status === "paying" && action.payout?.provider === "manual" ? taskOf(action) : null;
}

export function receiptOf({ payout }: Pick<Action, "payout">): { id: string; simulated: boolean } | null {
  return payout?.status === "paid" && payout.receiptId
    ? { id: payout.receiptId, simulated: payout.provider === "simulated" }
    : null;
}

/** One for each step that is done, in their order. */
export async function receiptsOf(tx: Tx, action: Action): Promise<{ task: Task; id: string; simulated: boolean }[]> {
  const steps = await tx.select().from(payouts).where(eq(payouts.proposalId, action.id)).orderBy(payouts.step);
  return steps.flatMap((payout) => {
    const receipt = receiptOf({ payout });
    return receipt ? { task: taskOf({ ...action, step: payout.step }), ...receipt } : [];
  });
}
