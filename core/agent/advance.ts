import { prepareRequest } from "../actions/requests.ts";
import { modelTroubleOf, noteModelTrouble } from "../cases/model-alerts.ts";
import { AccessChanged, Overtaken, untilOvertaken } from "../cases/overtaking.ts";
import { refreshOrder, shopOrdersAmong } from "../connectors/order-shop.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { errorCode, log } from "../platform/telemetry/log.ts";
import { requestsTotal } from "../platform/telemetry/metrics.ts";
import { traceWithCommit } from "../platform/telemetry/traces.ts";
import { type Assistant, ModelUnavailable, type Run } from "./assistant.ts";
import { type Attempt, loadAttempt, saveProgress } from "./attempt.ts";
import { type AssistantChoice, assistantOf } from "./choice.ts";
import { commit } from "./commit.ts";
import { draftReply } from "./drafting.ts";

const TRIES_BEFORE_STAFF = 2;

/** Carries a case as far as it can go, saving after each step. */
export async function advance(
  store: Store,
  choice: AssistantChoice,
  merchantId: string,
  caseId: string,
): Promise<void> {
  let mayResume = true;
  for (let failures = 0; ; ) {
    try {
      const [assistant, attempt, stale] = await store.within(merchantId, async (tx) => {
        const [chosen, loaded] = await Promise.all([
          assistantOf(tx, choice),
          loadAttempt(store, tx, caseId, mayResume),
        ]);
        // Records that cannot be read must fail the attempt and not its loading, or staff could never be called.
        return [chosen, loaded, loaded && failures === 0 ? await readAhead(tx, chosen, loaded) : []] as const;
      });
      if (!attempt) return;
      await Promise.all(stale.map((orderId) => refreshOrder(store, merchantId, orderId)));
      // A request that keeps breaking us goes to staff, so that it blocks nothing after it.
      await answer(store, failures < TRIES_BEFORE_STAFF ? assistant : null, attempt);
      if (attempt.waitingIds.length === 0) return;
      failures = 0;
    } catch (error) {
      mayResume = !(error instanceof AccessChanged);
      if (error instanceof Overtaken) continue;
      if (++failures > TRIES_BEFORE_STAFF) throw error;
      log.warn({ merchantId, caseId, code: errorCode(error) }, "request failed; trying again");
    }
  }
}

/** Reads what the answer will begin with, or else gives the orders that must first be read again from their shop. */
async function readAhead(tx: Tx, assistant: Assistant, attempt: Attempt): Promise<string[]> {
  const { request } = attempt;
  const stale = await shopOrdersAmong(tx, request.person, request.mentions);
  if (stale.length > 0) return stale;
  const records = attempt.records.within(tx);
  await Promise.all([
    records.revisions(),
    records.mentioned(request.mentions),
    assistant.readAhead?.({ request, records }),
  ]);
  return [];
}

async function answer(store: Store, assistant: Assistant | null, attempt: Attempt): Promise<void> {
  const { found, request, records, progress } = attempt;
  const save = (): Promise<boolean> => saveProgress(store, attempt);
  const run: Run = { request, records, trace: [], save, watch: watchFor(store, attempt) };
  const draft = await draftReply(assistant, run, progress);
  const prepare = prepareRequest.bind(null, store, found.merchantId, { reader: request.person, caseId: found.id });
  if (draft.changes) draft.changes = await Promise.all(draft.changes.map(prepare));
  const outcome = await store.within(found.merchantId, async (tx) => {
    const outcome = await commit(tx, attempt, draft);
    traceWithCommit(tx, found.id, [...run.trace, { step: "conclude", outcome }]);
    return outcome;
  });
  requestsTotal.inc({ outcome });
}

/** An overtaken call is aborted, and admins hear when calls begin to fail. */
function watchFor(store: Store, { found, request: { merchant } }: Attempt): Run["watch"] {
  let known = modelTroubleOf(merchant)?.trouble ?? null;
  const note = async (trouble: typeof known): Promise<void> => {
    if (trouble !== known) await store.within(merchant.id, (tx) => noteModelTrouble(tx, trouble));
    known = trouble;
  };
  return async (call) => {
    const result = await untilOvertaken(store, found, call).catch(async (error: unknown) => {
      if (error instanceof ModelUnavailable) await note(error.trouble);
      throw error;
    });
    await note(null);
    return result;
  };
}
