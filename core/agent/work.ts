import type { Button } from "../cases/outbox/notice.ts";
import type { ProcedureId } from "../procedures/built-in.ts";
import type { ItemQuantity } from "../shop/order.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import type { CaseLanguage } from "./language-choice.ts";
import type { Focus } from "./offline/hints.ts";
import type { Fact } from "./tools/facts.ts";

export interface Spent {
  modelCalls: number;
  toolCalls: number;
  tokens: number;
  workMs: number;
}

export const NOTHING_SPENT: Spent = { modelCalls: 0, toolCalls: 0, tokens: 0, workMs: 0 };

/** How far one request has got. Saved before every model call, so any worker can carry on from it. */
export interface Work {
  procedure: ProcedureId;
  facts: Fact[];
  lookups: { tool: string; input: string; outcome: string }[];
  notes: string[];
  /** What was wrong with the last draft. A second faulty one goes to staff. */
  faults: string[];
  spent: Spent;
}

/** What a case keeps between requests. */
export interface Memory extends CaseLanguage {
  focus?: Focus;
  /** Whose orders the case was last about. If the person is relinked, history starts again. */
  customerId?: string | null;
  historyFrom?: number;
  offeredToRemember?: boolean;
  /** An earlier reply held personal records, and the next prompt may repeat it as history. */
  heldRecords?: boolean;
  /** The request to take up again once the person is linked. */
  awaitingLink?: string[];
}

/** The agent's part of a case, encrypted in its row. */
export interface SavedState {
  memory: Memory;
  inProgress?: { request: string; work: Work };
}

export interface RefundRequest {
  orderId: string;
  items: ItemQuantity[] | null;
  /** The customer corrected themselves: the case's last undecided proposal gives way to this one. */
  replaces: boolean;
}

/** What a step means to do. Nothing has happened until `advance` commits it. */
export interface Ending {
  /** Who wrote the text: a model's name, "offline", or "application". */
  by: string;
  text?: string;
  citedIds?: string[];
  buttons?: Button[];
  refunds?: RefundRequest[];
  handOff?: { reason: HandOffReason; summary?: string };
  needsLink?: boolean;
  uncovered?: boolean;
}
