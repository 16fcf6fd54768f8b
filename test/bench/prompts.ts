import { readScenarios } from "../../admin/cli/commands/eval.ts";
import { tokensIn } from "../../core/agent/claude/budget.ts";
import { Store } from "../../core/platform/db/store.ts";
import { keysFromFolder } from "../../core/platform/keys/key-source.ts";
import { copyOfSeed } from "../support/postgres.ts";
import { givenFor } from "../support/scripts.ts";
import { percent, percentile } from "./measure.ts";

/** Whether Claude's first message holds the sources that the answer needs, and its size beside the cached prefix. */
export default async function prompts(postgres, everyday = "test/bench/everyday-messages.jsonl") {
  const store = await Store.open((await copyOfSeed(postgres)).url, keysFromFolder(postgres.dataDir));
  const bundled = readScenarios("policies/scenarios.jsonl").filter(({ messages }) => messages.length === 1);
  const result = { ...(await judge(store, bundled)), everyday: await judge(store, readScenarios(everyday)) };
  await store.close();
  return result;
}

async function judge(store, scenarios) {
  const measured = [];
  for (const { id, customer, messages, expect: expected } of scenarios) {
    const first = await givenFor({ store }, customer, messages);
    const needed = [...(expected.cites ?? []), ...(expected.refund_minor ? ["order:", "quote:"] : [])];
    // A message that needs sources and never reaches the assistant is a miss too.
    const isComplete = needed.every((part) => first?.facts.some((fact) => fact.id.includes(part)));
    measured.push({
      id,
      needs: needed.length > 0,
      isComplete,
      prefix: first && JSON.stringify([first.prompt.tools, first.prompt.system]),
      tokens: first && tokensIn(JSON.stringify(first.prompt.messages)),
    });
  }
  const needing = measured.filter(({ needs }) => needs);
  const incomplete = needing.filter(({ isComplete }) => !isComplete).map(({ id }) => id);
  const tokens = measured.flatMap(({ tokens }) => tokens ?? []);
  const prefixes = [...new Set(measured.flatMap(({ prefix }) => prefix ?? []))];
  return {
    scenarios: tokens.length,
    needing_sources: needing.length,
    first_prompt_complete_percent: percent(needing.length - incomplete.length, needing.length),
    incomplete,
    prefixes: prefixes.length,
    cached_prefix_tokens: Math.max(...prefixes.map(tokensIn)),
    median_message_tokens: percentile(tokens, 50),
    most_message_tokens: percentile(tokens, 100),
  };
}
