import type { Assistant } from "../agent/assistant.ts";
import type { Draft } from "../agent/draft.ts";
import { draftReply } from "../agent/drafting.ts";
import { freshProgress, type Progress } from "../agent/progress.ts";
import type { Request } from "../agent/request/request.ts";
import { Records } from "../agent/tools/records.ts";
import { chargeTokens, tokensUsedToday } from "../merchants/token-usage.ts";
import type { Store } from "../platform/db/store.ts";

/** The loop with no checkpoint and no trace. It keeps to the merchant's budgets, and its tokens count against them. */
export async function runUnsaved(
  store: Store,
  assistant: Assistant,
  request: Request,
): Promise<{ draft: Draft; progress: Progress }> {
  const { merchant } = request;
  const progress = freshProgress();
  const save = async (): Promise<boolean> =>
    (await store.within(merchant.id, tokensUsedToday)) + progress.spent.tokens <= merchant.settings.tokensPerDay;
  const records = new Records(store, request);
  const draft = await draftReply(assistant, { request, records, trace: [], save, watch: (call) => call() }, progress);
  if (progress.spent.tokens > 0)
    await store.within(merchant.id, async (tx) => void chargeTokens(tx, merchant, progress.spent.tokens));
  return { draft, progress };
}
