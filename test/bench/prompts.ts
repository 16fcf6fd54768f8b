import { readScenarios } from "../../admin/cli/commands/eval.ts";
import { estimateTokens } from "../../core/agent/claude/prompt.ts";
import { rehearse } from "../../core/agent/evals/rehearse.ts";
import { offlineAssistant } from "../../core/agent/offline/assistant.ts";
import { Store } from "../../core/platform/db/store.ts";
import { keysFromFolder } from "../../core/platform/keys/key-source.ts";
import { copyOfSeed } from "../support/postgres.ts";
import { percent, percentile } from "./measure.ts";

/** What the first prompt holds, for each bundled single-turn scenario that reaches the assistant. */
export default async function prompts(postgres) {
  const store = await Store.open((await copyOfSeed(postgres)).url, keysFromFolder(postgres.dataDir));
  const measured = [];
  for (const { customer, messages, expect: expected } of readScenarios("policies/scenarios.jsonl").filter(
    (scenario) => scenario.messages.length === 1,
  )) {
    const seen = [];
    const next = (prompt) => {
      seen.push(prompt);
      return offlineAssistant.next(prompt);
    };
    await rehearse(store, { ...offlineAssistant, next }, { merchantId: "qinghe", customerId: customer, messages });
    if (seen.length === 0) continue;
    const holds = (part) => seen[0].facts.some(({ id }) => id.includes(part));
    const needed = [...(expected.cites ?? []), ...(expected.refund_minor ? ["order:", "quote:"] : [])];
    measured.push({
      needs: needed.length > 0,
      isComplete: needed.every(holds) && seen.length === 1,
      tokens: estimateTokens(seen[0]),
    });
  }
  await store.close();
  const needing = measured.filter(({ needs }) => needs);
  return {
    scenarios: measured.length,
    needing_sources: needing.length,
    first_prompt_complete_percent: percent(needing.filter(({ isComplete }) => isComplete).length, needing.length),
    median_tokens: percentile(
      measured.map(({ tokens }) => tokens),
      50,
    ),
    most_tokens: percentile(
      measured.map(({ tokens }) => tokens),
      100,
    ),
  };
}
