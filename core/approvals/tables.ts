import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { cases } from "../cases/tables.ts";
import type { ProviderName } from "../merchants/settings.ts";
import { owningMerchant } from "../merchants/tables.ts";
import { instant, minorUnits, ownMerchantOnly, rowId } from "../platform/db/columns.ts";
import { revisions } from "../policies/tables.ts";
import type { ItemQuantity } from "../shop/order.ts";
import { orders } from "../shop/tables.ts";
import type { ActionStatus, ExceptionGround, RejectionReason } from "../wording/actions.ts";
import type { MismatchCode } from "../wording/staff/mismatches.ts";

// Financial rows outlive their case, and so hold nobody's words.
export const originatingCase = () => uuid().references(() => cases.id, { onDelete: "set null" });

export const UNDECIDED: ActionStatus[] = ["waiting_return", "pending"];
/** Until its payout exists, a proposal can still be voided. */
export const VOIDABLE: ActionStatus[] = [...UNDECIDED, "approved"];
export const LIVE: ActionStatus[] = [...VOIDABLE, "paying"];

export const proposals = pgTable(
  "proposals",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    /** Null for a new order, whose number is the receipt of its step. */
    orderId: text(),
    customerId: text().notNull(),
    caseId: originatingCase(),
    status: text().$type<ActionStatus>().notNull(),
    /** Its name in the list of kinds. */
    actionKind: text().notNull().default("refund"),
    /** The action's own finer kind, such as a return or a cancellation. */
    kind: text().notNull(),
    /** Whatever else its kind must keep. Nothing personal: this row outlives the case. */
    terms: jsonb().$type<object>(),
    /** The member of staff who set the amount, when the rules did not. */
    setBy: text(),
    loweredFromMinor: minorUnits(),
    ground: text().$type<ExceptionGround>(),
    /** The order as the digest saw it. */
    facts: jsonb().$type<object>().notNull(),
    wanted: jsonb().$type<ItemQuantity[]>(),
    /** The units that it takes, which no other live action may. */
    lines: jsonb().$type<(ItemQuantity & { amountMinor: number })[]>().notNull(),
    shippingMinor: minorUnits().notNull(),
    /** What the order had cost the merchant before, which counts toward limits and the quorum. */
    earlierMinor: minorUnits().notNull(),
    /** The money that goes back, which may be none. */
    amountMinor: minorUnits().notNull(),
    /** What comes off an unpaid balance. Without a credit note, the order is simply reduced. */
    creditMinor: minorUnits().notNull().default(0),
    creditNote: boolean().notNull().default(false),
    /** The value of goods sent free, which counts as money does toward limits and the quorum. */
    goodsMinor: minorUnits().notNull().default(0),
    /** What the goods of a new order cost. It gives nothing away, so no refund limit counts it. */
    orderedMinor: minorUnits().notNull().default(0),
    taxMinor: minorUnits().notNull(),
    currency: text().notNull(),
    /** Null for an exception, which no rule allows. */
    revisionId: uuid().references(() => revisions.id),
    /** Who carries out its last step. */
    provider: text().$type<ProviderName>().notNull(),
    digest: text().notNull(),
    quorum: integer().notNull(),
    /** How many steps carry it out, and the one that it has reached, counted from zero. */
    steps: integer().notNull().default(1),
    step: integer().notNull().default(0),
    requestedAt: instant().notNull(),
    createdAt: instant().notNull(),
    /** When it expires, or when an awaited return counts as overdue. */
    dueAt: instant().notNull(),
    remindAt: instant(),
    decidedAt: instant(),
  },
  (table) => [
    uniqueIndex("one_live_proposal_of_a_kind_per_order")
      .on(table.merchantId, table.orderId, table.actionKind)
      .where(sql`${table.status} in ('waiting_return', 'pending', 'approved', 'paying')`),
    index().on(table.merchantId, table.orderId),
    index().on(table.merchantId, table.customerId),
    index().on(table.merchantId, table.status, table.dueAt),
    index().on(table.merchantId, table.createdAt),
    index().on(table.merchantId, table.remindAt),
    index().on(table.caseId),
    foreignKey({
      name: "proposals_order",
      columns: [table.merchantId, table.orderId],
      foreignColumns: [orders.merchantId, orders.id],
    }),
    check("quorum_positive", sql`${table.quorum} > 0`),
    check(
      "values_not_negative",
      sql`${table.amountMinor} >= 0 and ${table.goodsMinor} >= 0 and ${table.creditMinor} >= 0`,
    ),
    check("refund_has_amount", sql`${table.actionKind} <> 'refund' or ${table.amountMinor} + ${table.creditMinor} > 0`),
    check(
      "gives_only_on_an_order",
      sql`${table.orderId} is not null or ${table.amountMinor} + ${table.creditMinor} + ${table.goodsMinor} = 0`,
    ),
    check("step_among_steps", sql`${table.step} >= 0 and ${table.step} < ${table.steps}`),
    ownMerchantOnly(),
  ],
);

export const decisions = pgTable(
  "decisions",
  {
    merchantId: owningMerchant(),
    proposalId: uuid()
      .notNull()
      .references(() => proposals.id),
    approverId: text().notNull(),
    verdict: text().$type<"approve" | "reject">().notNull(),
    /** A reason from the list. A typed one is case data, and stands in the reply. */
    reason: text().$type<RejectionReason>(),
    digest: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.proposalId, table.approverId] }), ownMerchantOnly()],
);

/**
 * One for each step of an approved action, with an amount of zero where no money moves; `paid` then means done.
 * A trigger refuses one that lacks its approvals, takes a unit twice or passes what was paid, and another enters it in
 * the order's ledger. Its id is the idempotency key.
 */
export const payouts = pgTable(
  "payouts",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    proposalId: uuid()
      .notNull()
      .references(() => proposals.id),
    step: integer().notNull().default(0),
    orderId: text(),
    provider: text().$type<ProviderName>().notNull(),
    status: text().$type<"pending" | "unknown" | "paid" | "failed">().notNull(),
    amountMinor: minorUnits().notNull(),
    currency: text().notNull(),
    paymentReference: text(),
    /** No send may start after this, so from then on staff can settle by hand without racing one. */
    sendBy: instant().notNull(),
    sends: integer().notNull().default(0),
    /** Who is paying a manual payout. */
    claimedBy: text(),
    escalatedAt: instant(),
    /** Why the provider says that it is waiting. */
    pendingReason: text(),
    /** Where the customer can pay for a new order, while it waits for that. */
    paymentUrl: text(),
    /** The provider is not asked again before this, unless it calls us. */
    askAt: instant(),
    receiptId: text(),
    failureCode: text(),
    createdAt: instant().notNull(),
    paidAt: instant(),
    failedAt: instant(),
  },
  (table) => [
    index().on(table.merchantId, table.orderId),
    index().on(table.merchantId, table.status),
    unique().on(table.proposalId, table.step),
    check(
      "paid_has_receipt",
      sql`${table.status} <> 'paid' or (${table.receiptId} is not null and ${table.paidAt} is not null)`,
    ),
    ownMerchantOnly(),
  ],
);

export function amountOfStep({ amountMinor, steps }: Proposal, step: number): number {
  return step === steps - 1 ? amountMinor : 0;
}

export const verifications = pgTable(
  "verifications",
  {
    merchantId: owningMerchant().primaryKey(),
    at: instant().notNull(),
    payouts: integer().notNull(),
    mismatches: jsonb().$type<Mismatch[]>().notNull(),
  },
  () => [ownMerchantOnly()],
);

export interface Mismatch {
  /** A proposal's or an order's id, a provider's receipt or a provider's name. */
  subject: string;
  code: MismatchCode;
}

export type Proposal = typeof proposals.$inferSelect;
export type Decision = typeof decisions.$inferSelect;
export type Payout = typeof payouts.$inferSelect;
