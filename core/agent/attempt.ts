import { changeCase } from "../cases/cases.ts";
import { markHandled } from "../cases/inbox/messages.ts";
import { checkpoint, lockUnchanged } from "../cases/overtaking.ts";
import { cases } from "../cases/tables.ts";
import { awaitsFilesUntil } from "../files/received.ts";
import { chargeTokens } from "../merchants/token-usage.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import type { Reader } from "./assistant.ts";
import type { SavedState } from "./memory.ts";
import { freshProgress, type Progress } from "./progress.ts";
import { type Loaded, loadConversation } from "./request/conversation.ts";
import { type Request, requestFrom } from "./request/request.ts";
import { Records } from "./tools/records.ts";

/** One try at a case's next request, good for as long as the case's version is the one that `found` holds. */
export interface Attempt extends Loaded, Reader {
  progress: Progress;
  /** The part of the request's tokens that the merchant's daily count already holds. */
  tokensCharged: number;
}

/** Null when there is nothing to answer now. */
export async function loadAttempt(store: Store, tx: Tx, caseId: string, mayResume: boolean): Promise<Attempt | null> {
  const loaded = await loadConversation(tx, caseId);
  if (!loaded?.found.activity) return null;
  const { found, saved, conversation, messageIds } = loaded;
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
  return { ...loaded, request, records: new Records(store, request), progress, tokensCharged: progress.spent.tokens };
}

/** Saved progress is taken up only for the same words, from the same customer and company, in the same language. */
function keyOf(messageIds: string[], { messages, person, language }: Request): string {
  const rewordings = messages.map(({ rewordedAt }) => rewordedAt);
  return JSON.stringify([messageIds, rewordings, person.customerId, language, person.sharedCompanyId]);
}

/** False when the merchant's daily cap is passed. */
export async function saveProgress(store: Store, attempt: Attempt): Promise<boolean> {
  const { found, saved, request, messageIds, progress } = attempt;
  // The briefing is most of what there is to save, and a worker that takes over can read it again.
  const work = progress.lookups.length > 0 ? progress : { ...progress, facts: [] };
  const state: SavedState = { memory: saved.memory, inProgress: { request: keyOf(messageIds, request), work } };
  const activity = progress.facts.length > 0 ? "drafting" : "investigating";
  const { language } = request;
  const { total } = await store.within(found.merchantId, async (tx) => {
    tx.mayBeRedone();
    const sealed = tx.seal(cases, found.id, state);
    await checkpoint(tx, found, { activity, language, procedure: progress.procedure, sealed }, tokensToCharge(attempt));
    return chargeTokens(tx, request.merchant, tokensToCharge(attempt));
  });
  found.version += 1;
  attempt.tokensCharged = progress.spent.tokens;
  return (await total) <= request.merchant.settings.tokensPerDay;
}

export function tokensToCharge({ progress, tokensCharged }: Attempt): number {
  return progress.spent.tokens - tokensCharged;
}
