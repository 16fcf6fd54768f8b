import { changeCase } from "../cases/cases.ts";
import { markHandled } from "../cases/inbox/messages.ts";
import { checkpoint, type Held, lockUnchanged } from "../cases/overtaking.ts";
import { type Case, cases } from "../cases/tables.ts";
import { awaitsFilesUntil } from "../files/received.ts";
import { chargeTokens } from "../merchants/token-usage.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import type { Reader } from "./assistant.ts";
import type { Memory, SavedState } from "./memory.ts";
import { freshProgress, type Progress } from "./progress.ts";
import { loadConversation } from "./request/conversation.ts";
import { type Request, requestFrom } from "./request/request.ts";
import { Records } from "./tools/records.ts";

/** One try at a case's next request, good for as long as the case's version is the one it holds. */
export interface Attempt extends Reader {
  /** The case and its memory as they were loaded. */
  found: Case;
  memory: Memory;
  held: Held;
  messageIds: string[];
  waitingIds: string[];
  progress: Progress;
  /** The part of the request's tokens that the merchant's daily count already holds. */
  tokensCharged: number;
}

/** Null when there is nothing to answer now. */
export async function loadAttempt(store: Store, tx: Tx, caseId: string, mayResume: boolean): Promise<Attempt | null> {
  const loaded = await loadConversation(tx, caseId);
  if (!loaded?.found.activity) return null;
  const { found, saved, conversation, messageIds, waitingIds } = loaded;
  const { memory, inProgress } = saved;
  const waitsUntil = awaitsFilesUntil(conversation.messages, tx.now);
  if (waitsUntil) return tx.enqueue("advance", caseId, waitsUntil).then(() => null);
  if (conversation.messages.length === 0) {
    // Every unanswered message was deleted.
    const locked = await lockUnchanged(tx, found);
    await markHandled(tx, caseId);
    await changeCase(tx, locked, { activity: null, sealed: tx.seal(cases, caseId, { memory }) });
    return null;
  }
  const request = requestFrom(conversation);
  const progress = mayResume && inProgress?.request === keyOf(messageIds, request) ? inProgress.work : freshProgress();
  const [records, tokensCharged] = [new Records(store, request), progress.spent.tokens];
  return { found, memory, held: { ...found }, request, records, messageIds, waitingIds, progress, tokensCharged };
}

/** Saved progress is taken up only for the same words, from the same customer and company, in the same language. */
function keyOf(messageIds: string[], { messages, person, language }: Request): string {
  const rewordings = messages.map(({ rewordedAt }) => rewordedAt);
  return JSON.stringify([messageIds, rewordings, person.customerId, language, person.sharedCompanyId]);
}

/** False when the merchant's daily cap is passed. */
export async function saveProgress(store: Store, attempt: Attempt): Promise<boolean> {
  const { held, memory, request, messageIds, progress } = attempt;
  // The briefing is most of what there is to save, and a worker that takes over can read it again.
  const work = progress.lookups.length > 0 ? progress : { ...progress, facts: [] };
  const state: SavedState = { memory, inProgress: { request: keyOf(messageIds, request), work } };
  const activity = progress.facts.length > 0 ? "drafting" : "investigating";
  const { language } = request;
  const { total } = await store.within(held.merchantId, async (tx) => {
    tx.mayBeRedone();
    const sealed = tx.seal(cases, held.id, state);
    await checkpoint(tx, held, { activity, language, procedure: progress.procedure, sealed }, tokensToCharge(attempt));
    return chargeTokens(tx, request.merchant, tokensToCharge(attempt));
  });
  held.version += 1;
  attempt.tokensCharged = progress.spent.tokens;
  return (await total) <= request.merchant.settings.tokensPerDay;
}

/** The new version overtakes any other worker on the case. */
export function saveCase(
  tx: Tx,
  attempt: Attempt,
  locked: Case,
  state: SavedState,
  changes: Partial<Case>,
): Promise<Case> {
  const [sealed, tokens] = [tx.seal(cases, locked.id, state), locked.tokens + tokensToCharge(attempt)];
  return changeCase(tx, locked, { ...changes, sealed, tokens, version: locked.version + 1 });
}

export function tokensToCharge({ progress, tokensCharged }: Attempt): number {
  return progress.spent.tokens - tokensCharged;
}
