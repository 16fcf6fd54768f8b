import { readFileSync } from "node:fs";
import { assistantOf } from "../../../core/agent/choice.ts";
import { evaluate, type Result, type Scenario, scenarioSchema } from "../../../core/evals/scenarios.ts";
import { packageFile } from "../../../core/platform/package-files.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { sum } from "../../../core/values/money.ts";
import { configuredAssistant } from "../config.ts";
import { report } from "../output.ts";
import { awaitSearchModel } from "../search-model.ts";
import { withStore } from "../session.ts";
import type { MerchantOptions } from "../usage/options.ts";

export async function runScenarios(
  path: string | undefined,
  { merchant, json, repeat }: MerchantOptions & { repeat: number },
): Promise<void> {
  const scenarios = readScenarios(path ?? packageFile("policies/scenarios.jsonl"));
  const { assistant, results } = await withStore(async (store, config) => {
    await awaitSearchModel(config);
    const choice = await configuredAssistant(config);
    const chosen = await store.within(merchant, (tx) => assistantOf(tx, choice));
    const all: Result[] = [];
    for (const scenario of scenarios) all.push(await evaluate(store, chosen, merchant, scenario, repeat));
    return { assistant: chosen.name, results: all };
  });
  const failures = results.filter(({ passed }) => !passed);
  const mean = (field: "calls_per_request" | "tokens_per_request"): number =>
    Number((sum(results.map((result) => result[field])) / results.length).toFixed(2));
  const totals = {
    assistant,
    passed: results.length - failures.length,
    failed: failures.length,
    calls_per_request: mean("calls_per_request"),
    tokens_per_request: mean("tokens_per_request"),
  };
  const lines = failures.map(
    ({ id, missed, procedure, phase, refund_minor, cites }) =>
      `FAIL ${id} (${missed.join(", ")}): got ${procedure}, ${phase}, refund ${refund_minor}, cites [${cites.join(", ")}]`,
  );
  const summary = `${assistant}: ${totals.passed} passed, ${totals.failed} failed; ${totals.calls_per_request} calls and ${totals.tokens_per_request} tokens a request.`;
  report({ json }, { ...totals, results }, [...lines, summary].join("\n"));
  if (failures.length > 0) throw new InputError(`${failures.length} of ${results.length} scenarios failed.`);
}

export function readScenarios(path: string): Scenario[] {
  const scenarios = new TextDecoder()
    .decode(readFileSync(path))
    .split(/\r\n?|\n/)
    .flatMap((line, position) => {
      try {
        return line.trim() ? [parseInput(scenarioSchema, JSON.parse(line))] : [];
      } catch (error) {
        throw (error instanceof InputError ? error : new InputError("this is not JSON in UTF-8")).at(
          `${path}, line ${position + 1}`,
        );
      }
    });
  if (scenarios.length === 0) throw new InputError("the file holds no scenarios").at(path);
  return scenarios;
}
