import { type Case, cases } from "../cases/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Language } from "../values/language.ts";
import type { Focus } from "./offline/assistant.ts";
import type { Progress } from "./progress.ts";

/** What a case keeps between requests. */
export interface Memory {
  /** The language that was asked for, and the one last written in. Both end with the case: only consent outlives one. */
  asked?: { language: Language; at: number };
  written?: Language;
  /** The orders that the last reply was about, and the sections of policy that the case has cited, newest first. */
  inHand?: string[];
  cited?: string[];
  focus?: Focus;
  /** The merchant's own procedure, while a question that was asked under it is open. */
  following?: string;
  /** Whose orders the case was last about. If the person is relinked, history starts again. */
  customerId?: string | null;
  sharedCompanyId?: string | null;
  historyFrom?: number;
  offeredToRemember?: boolean;
  /** When consent had last changed, at that offer. */
  consentAtOffer?: number;
  /** An earlier reply held personal records, and the next prompt may repeat it as history. */
  heldRecords?: boolean;
  /** A claim has been begun, so a file that comes alone is its photo. */
  claiming?: boolean;
  sentFiles?: boolean;
  /** The request to take up again once the person is linked. */
  awaitingLink?: string[];
}

/** The agent's part of a case, encrypted in its row. Its keys are a stored format. */
export interface SavedState {
  memory: Memory;
  inProgress?: { request: string; work: Progress };
}

export function savedStateOf(tx: Tx, { id, sealed }: Case): SavedState {
  return sealed ? (tx.unseal(cases, id, sealed) as SavedState) : { memory: {} };
}
