import type { Message } from "../cases/inbox/messages.ts";
import type { Reply } from "../cases/outbox/notice.ts";
import type { Instruction, PayoutOutcome, Provider } from "../connectors/provider.ts";
import type { ProviderName, Settings } from "../merchants/settings.ts";
import type { Right } from "../merchants/tables.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import type { CitedRule } from "../policies/revisions/document.ts";
import type { Order } from "../shop/tables.ts";
import type { Language } from "../values/language.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import type { Action } from "./records.ts";
import type { Payout, Proposal } from "./tables.ts";

/**
 * All that the life cycle asks of a kind of action. The order is locked wherever a `tx` comes with it. A kind that
 * makes a new order is given null, and its proposal is locked instead.
 */
export interface ActionKind<Own extends Action = Action, On extends Order | null = Order> {
  /** Who may approve it, where that is not as for a refund. */
  authority?: Authority;
  /** Plan: a proposal was voided, so submit a fresh one if the request still qualifies, and say what came of it. */
  planAgain(tx: Tx, order: On, outdated: Own): Promise<(language: Language) => News>;
  /** Digest: what the proposal would rest on if it were made now. Any difference voids it. */
  groundsNow(tx: Tx, order: On, action: Own): Promise<Grounds>;
  /** Describe, for approvers. */
  describe(tx: Tx, order: On, action: Own, language: Language): Promise<Description>;
  /** Describe, for the customer: the only sentence that says where it stands. */
  statusLine(order: On, action: Own, language: Language): string;
  /** Execute and look up: the step that the action has reached. */
  currentStep(action: Own): Step<On>;
  /** Why staff get the case when nobody decides, and when the action cannot be planned again. */
  handOffs: Record<"expired" | "review", HandOffReason>;
  /** Follows up on finished actions after the order, or any order, changed. */
  afterOrderChange?(tx: Tx, orderId: string | undefined): Promise<void>;
}

export interface Authority {
  /** What it takes to decide the action, and to do its steps by hand. */
  right: Right;
  /** Whether each approver's own limit applies. */
  isLimited: boolean;
  twoApproversAbove(settings: Settings): number | null;
  worth(
    proposal: Pick<Proposal, "earlierMinor" | "amountMinor" | "creditMinor" | "goodsMinor" | "orderedMinor">,
  ): number;
}

export type AnyKind = ActionKind<Action, Order | null>;

/** By the name that proposals store, which also begins their audit codes. */
export type Kinds = Record<string, AnyKind>;

export type Grounds = Pick<Proposal, "facts" | "revisionId"> & { provider: ProviderName | null };

export type News = Partial<Pick<Reply, "text" | "statusLines" | "cited" | "buttons" | "holdsAddress">> & {
  handOff?: HandOffReason;
};

export interface Description {
  heading: string;
  /** The label of the button that approves it. */
  approve: string;
  /** What its receipt is called, where that is no payment's. */
  receipt?(id: string, simulated: boolean): string;
  /** The proposal that carries on from a voided one, and what to call its status instead. */
  successor?: { id: string; status: string };
  workings: { title: string; lines: string[] };
  /** What an approver could easily miss. */
  warnings: string[];
  /** The rule that allows it, whose section is quoted. */
  rule: CitedRule;
  /** Messages whose files bear on it, however long ago they were sent. */
  attachments?: { title: string; messages: Message[] };
  /** What an approver vouches for by approving. */
  pledge?: Record<"title" | "text" | "yes" | "no", string>;
}

/** One effect in the outside world, with its own key and receipt. Only an action's last step can move money. */
export interface Step<On extends Order | null = Order> {
  /** With `manual`, neither function is called: staff claim the step, do it and record a reference. */
  provider: ProviderName;
  /** Must use the payout's id as its idempotency key. A throw counts as unknown. */
  execute(call: StepCall): Promise<PayoutOutcome>;
  /** What became of earlier tries; null if the provider has no record of any. */
  lookUp(call: StepCall): Promise<PayoutOutcome | null>;
  /** A code for why a later step can no longer be taken, which fails it before anything is sent. */
  obstacle?(tx: Tx, order: On): Promise<string | undefined>;
  /** A receipt, once the order as its shop tells it shows that staff have done this step. */
  shownIn?(order: On): string | undefined;
  /** Shows the effect in our own records, in the transaction that records the receipt. */
  recordDone?(tx: Tx, order: On, receiptId: string): Promise<void>;
}

/** No transaction is open. A step that needs sealed details reads them through the store. */
export interface StepCall {
  store: Store;
  provider: Provider;
  payout: Payout;
}

export type Particulars = Pick<Instruction, "change" | "sale" | "covers" | "refundedBeforeMinor">;

/** The one path to a provider, whatever the kind. A sealed address is read only when it is needed. */
export function payoutStep(
  name: ProviderName,
  particulars: Particulars = {},
  addressFor?: (tx: Tx) => Promise<Instruction["address"]>,
): Step<Order | null> {
  const instruction = async ({ store, payout }: StepCall): Promise<Instruction> => ({
    ...payout,
    ...particulars,
    ...(addressFor && { address: await store.within(payout.merchantId, addressFor) }),
  });
  return {
    provider: name,
    execute: async (call) => call.provider.send(await instruction(call)),
    lookUp: async (call) => call.provider.lookUp(await instruction(call)),
  };
}
