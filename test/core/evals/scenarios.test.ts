import { expect, test } from "vitest";
import { readScenarios } from "../../../admin/cli/commands/eval.ts";
import { ModelUnavailable } from "../../../core/agent/assistant.ts";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { evaluate } from "../../../core/evals/scenarios.ts";
import { openStore } from "../../support/desk.ts";
import { everythingStored } from "../../support/secrecy.ts";

const scenarios = readScenarios("policies/scenarios.jsonl");

test("the offline assistant passes every bundled scenario, and leaves nothing behind", async () => {
  const shop = await openStore();
  const before = await everythingStored(shop);
  expect(scenarios.filter(({ expect: { language } }) => language === "zh").length).toBeGreaterThanOrEqual(
    scenarios.length / 2,
  );
  const results = await Promise.all(
    scenarios.map((scenario) => evaluate(shop.store, offlineAssistant, "qinghe", scenario, 1)),
  );
  expect(results.length).toBeGreaterThanOrEqual(80);
  expect(
    results
      .filter(({ passed }) => !passed)
      .map(({ id, missed, procedure, phase, cites }) => `${id} ${missed} ${procedure} ${phase} ${cites}`),
  ).toEqual([]);
  expect(await everythingStored(shop)).toBe(before);
});

test("a wrong expectation fails, and so does a model that could not be reached", async () => {
  const { store } = await openStore();
  const scenario = {
    id: "x",
    customer: "lin",
    messages: ["Please refund QH-1001"],
    expect: { procedure: "invoice", phase: "closed", language: "zh", refund_minor: null, cites: ["warranty"] },
  };
  expect((await evaluate(store, offlineAssistant, "qinghe", scenario, 2)).missed).toEqual(Object.keys(scenario.expect));
  const down = { name: "down", answer: () => Promise.reject(new ModelUnavailable("outage")) };
  expect((await evaluate(store, down, "qinghe", { ...scenario, expect: {} }, 1)).missed).toEqual(["model_unavailable"]);
});
