import { expect, onTestFinished, test } from "vitest";
import { calls, startClaude, writes } from "../../support/claude.ts";
import { openStore } from "../../support/desk.ts";

test("switching procedure changes the steps that the model is given, and no more", async () => {
  const shop = await openStore();
  const turns = [
    calls("switch_procedure", { procedure: "administrator" }),
    calls("switch_procedure", { procedure: "invoice" }),
    calls("get_invoice", { order_id: "QH-2001" }),
    calls("get_invoice", { order_id: "QH-1001" }),
    writes("The invoice has been issued.", "invoice:QH-1001"),
  ];
  const stand = await startClaude(() => turns.shift());
  onTestFinished(stand.stop);
  const { reply, case: found } = await shop.ask("lin", "How long is the warranty?", { assistant: stand.assistant });

  expect(reply.answer.lookups.map(({ outcome }) => outcome)).toEqual([
    "invalid_arguments",
    "ok",
    "not_accessible",
    "ok",
  ]);
  const given = stand.requests.map(({ system, tools }) => [
    /Active procedure: (\S+)/.exec(system[0].text)[1],
    tools.some(({ name }) => name === "get_invoice"),
  ]);
  expect(given).toEqual([...Array(2).fill(["policy-question", true]), ...Array(3).fill(["invoice", true])]);
  expect([found.procedure, reply.cited.map(({ id }) => id)]).toEqual(["invoice", ["invoice:QH-1001"]]);
});
