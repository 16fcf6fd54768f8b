import { groupBy } from "../../values/groups.ts";
import { sum } from "../../values/money.ts";
import type { Task } from "../../wording/staff/tasks.ts";
import type { Item, ItemQuantity } from "../order.ts";
import type { RefundLine } from "./balance.ts";

/**
 * What we did to an order. Entries are only appended, and no import touches them. The database enters `held`, `begun`,
 * `done` and `failed` itself as a payout is written, so that no step can go unrecorded.
 */
export type Entry = Held | StepEntry | Changed | Received | Confirmed;

interface OfAction {
  actionId: string;
  at: string;
}

/** An approved action has begun. Its units and money are spoken for, unless a step fails. */
export interface Held extends OfAction {
  type: "held";
  /** The proposal's finer kind, such as `return`, `claim` or `exchange`. */
  kind: string;
  isRefund: boolean;
  lines: RefundLine[];
  shippingMinor: number;
  moneyMinor: number;
  creditMinor: number;
  creditNote: boolean;
  goodsMinor: number;
  currency: string;
  /** What the shop's account then showed as collected. */
  collectedMinor: number;
}

export interface StepEntry extends OfAction {
  type: "begun" | "done" | "failed";
  task: Task;
  payoutId: string;
  provider: string;
  amountMinor: number;
  /** A receipt, or a credit note's number. */
  reference?: string;
}

/** What a change did to the goods or the invoice. */
export interface Changed extends OfAction {
  type: "changed";
  /** The lines that it touched, as they were, and those that took their place. */
  before: Item[];
  after: Item[];
  /** New units, sent in exchange or as a replacement. They carry the old ones' value. */
  sent: RefundLine[];
  /** For a replacement: the most that the warehouse's count of each line can be without a replaced unit in it. */
  othersBack?: ItemQuantity[];
  /** The order's delivery until then. A later one is of the new units. */
  deliveredAt?: string;
  /** What the lines lost in price. It stays in the order's total. Zero where a connected shop tells the money. */
  differenceMinor: number;
  /** What it added to an unpaid balance. */
  billedMinor?: number;
  invoice?: { number: string; from: string | undefined; to: string };
}

/** What the warehouse added to its count after a replacement. Its time tells the new units from those they replaced. */
export interface Received {
  type: "received";
  at: string;
  lines: ItemQuantity[];
}

/** An approver has said which of our credits a fall in the shop's balance stands for. */
export interface Confirmed {
  type: "confirmed";
  at: string;
  actionIds: string[];
  collectedMinor: number;
}

/** One action's entries, read together. */
export interface Dealing extends Held {
  begun: Partial<Record<Task, StepEntry>>;
  done: Partial<Record<Task, StepEntry>>;
  changed: Changed | undefined;
  hasFailed: boolean;
  isCredited: boolean;
}

/** Oldest first. Money and credit that a failure has released count as zero. */
export function dealingsIn(ledger: Entry[]): Dealing[] {
  const ofActions = ledger.filter((entry) => "actionId" in entry);
  return [...groupBy(ofActions, ({ actionId }) => actionId).values()].flatMap((own) => {
    const held = own.find((entry) => entry.type === "held");
    if (!held) return [];
    const steps = (type: StepEntry["type"]): Dealing["done"] =>
      Object.fromEntries(own.flatMap((entry) => ("task" in entry && entry.type === type ? [[entry.task, entry]] : [])));
    const [done, failed] = [steps("done"), steps("failed")];
    const hasFailed = Object.keys(failed).length > 0;
    const isCredited = held.creditMinor > 0 && (held.creditNote ? done.credit : done.change) !== undefined;
    return {
      ...held,
      moneyMinor: hasFailed ? 0 : held.moneyMinor,
      creditMinor: hasFailed && !isCredited ? 0 : held.creditMinor,
      begun: steps("begun"),
      done: failed.pay ? { ...done, pay: undefined } : done,
      changed: changesIn(own)[0],
      hasFailed,
      isCredited,
    };
  });
}

export function dealingOf({ ledger }: { ledger: Entry[] }, actionId: string): Dealing | undefined {
  return dealingsIn(ledger).find((dealing) => dealing.actionId === actionId);
}

export function changesIn(ledger: Entry[]): Changed[] {
  return ledger.filter((entry) => entry.type === "changed");
}

export function creditIn(dealings: Dealing[]): number {
  return sum(dealings.map(({ creditMinor }) => creditMinor));
}
