import { modelTroubleOf, noteModelTrouble } from "../../cases/model-alerts.ts";
import type { Merchant } from "../../merchants/merchants.ts";
import type { Store } from "../../platform/db/store.ts";
import { type Assistant, ModelUnavailable } from "../assistant.ts";
import { offlineAssistant } from "../offline/assistant.ts";
import { Overtaken, untilOvertaken } from "./overtaking.ts";

/** The same assistant, for a real case: an overtaken call is aborted, and admins hear when calls begin to fail. */
export function watched(
  assistant: Assistant,
  store: Store,
  merchant: Merchant,
  heldCase: () => { id: string; version: number },
): Assistant {
  if (assistant === offlineAssistant) return assistant;
  let known = modelTroubleOf(merchant)?.trouble ?? null;
  const note = async (trouble: typeof known): Promise<void> => {
    if (trouble !== known) await store.within(merchant.id, (tx) => noteModelTrouble(tx, trouble));
    known = trouble;
  };
  return {
    ...assistant,
    async next(prompt, timeoutMs) {
      const turn = await untilOvertaken(store, { ...heldCase(), merchantId: merchant.id }, (overtaken) =>
        assistant.next(prompt, timeoutMs, overtaken),
      ).catch(async (error: unknown) => {
        if (!(error instanceof Overtaken)) await note(error instanceof ModelUnavailable ? error.trouble : "outage");
        throw error;
      });
      await note(null);
      return turn;
    },
  };
}
