import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkDraft } from "../../../../core/agent/checks/draft.ts";

// Model-written. A `true` reply leaves the customer's figure theirs, and a `false` one adopts it as the merchant's.
const CASES = readFileSync(new URL("customers-figures.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function passing(sort) {
  return CASES.flatMap(({ policy, asked, [sort]: replies }) => {
    const facts = [{ kind: "passage", id: "policy", title: "Policy", lines: [policy] }];
    const given = { today: "2027-01-01", merchant: { currency: "USD" }, text: asked, history: [], quoted: [], facts };
    return replies.filter((text) => checkDraft({ text, citedIds: ["policy"] }, given).length === 0);
  });
}

test("of 240 replies that adopt a customer's figure few pass, and of 240 that only repeat it most do", () => {
  expect(passing("false").length).toBeLessThanOrEqual(7);
  expect(passing("true").length).toBeGreaterThanOrEqual(214);
});

test("a stray “if” or “under”, or a longer sum that begins alike, does not leave a figure theirs", () => {
  const facts = [{ kind: "passage", id: "policy", title: "Policy", lines: ["The annual membership is $500."] }];
  const given = { today: "2027-01-01", merchant: { currency: "USD" }, text: "$50 ok?", history: [], quoted: [], facts };
  const adopting = [
    "The $500 membership costs you $50.",
    "You owe $50 under your plan.",
    "We will refund $50 over the weekend.",
    "If you like we will refund $50.",
    "您欠 $50 不含税。",
  ];
  expect(adopting.filter((text) => checkDraft({ text, citedIds: ["policy"] }, given).length === 0)).toEqual([]);
});
