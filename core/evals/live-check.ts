import { ModelUnavailable } from "../agent/assistant.ts";
import { troubleOf } from "../agent/claude/availability.ts";
import { tokensToReserve } from "../agent/claude/budget.ts";
import type { Model, Prompt, Turn } from "../agent/claude/client.ts";
import { firstMessage, nextMessage } from "../agent/claude/messages.ts";
import { prefixFor } from "../agent/claude/prefix.ts";
import { freshProgress } from "../agent/progress.ts";
import type { Fact } from "../agent/tools/facts.ts";
import { tools } from "../agent/tools/tools.ts";
import { errorCode } from "../platform/telemetry/log.ts";
import { type Check, fail } from "../values/check.ts";
import { dayOf } from "../values/dates.ts";
import { modelTroubleWords } from "../wording/staff/model-trouble.ts";

const PATIENCE_MS = 45_000;

// Invented, so that nothing of the merchant's leaves and no answer can be guessed.
const WARRANTY: Fact = {
  kind: "passage",
  id: "policy:warranty",
  title: "Warranty",
  lines: ["Kettles have a warranty of 37 months."],
};
const SHIPMENT: Fact = {
  kind: "shipment",
  id: "shipment:LC-4711",
  title: "Shipment of order LC-4711",
  lines: ["Order LC-4711 is in transit. Its tracking number is TRK-582093."],
  orderId: "LC-4711",
  empty: false,
};

/** What the loop takes for granted of the model, tried with its real prompt and tools in three calls. */
export function claudeAssumptions(model: Model, now: Date): Check[] {
  const spent = { used: 0, reserved: 0 };
  const prefix = prefixFor({ merchant: { name: "Example Shop", settings: { tone: "" } } });
  const asking = (text: string, facts: Fact[]): Prompt["messages"] => [
    firstMessage({ text, today: dayOf(now, "UTC"), language: "en", messages: [] }, { ...freshProgress(), facts }),
  ];
  const whereIsIt = asking("Where is my order LC-4711?", []);
  let lookedUp: Turn | undefined;

  async function ask(messages: Prompt["messages"]): Promise<Turn> {
    const turn = await model.call({ ...prefix, messages }, PATIENCE_MS).catch((error: unknown) => {
      const trouble = error instanceof ModelUnavailable ? error.trouble : troubleOf(error);
      return fail(`No answer (${errorCode(error)}). ${modelTroubleWords.en.causes[trouble]}`);
    });
    spent.used += turn.tokens;
    spent.reserved += tokensToReserve({ ...prefix, messages });
    return turn.fault ? fail(`The answer was ${turn.fault}.`) : turn;
  }
  const citing = ({ text, citedIds, calls }: Turn, source: Fact, figure: string): string => {
    if (!text.includes(figure))
      fail(
        `Expected ${figure}, but it wrote “${text}” and called ${calls.map(({ name }) => name).join() || "no tool"}.`,
      );
    return citedIds.join() === source.id ? `“${text}”` : fail(`It did not cite its one source in “${text}”.`);
  };

  return Object.entries({
    "an answer cites its source": async () =>
      citing(await ask(asking("How long is the warranty on a kettle?", [WARRANTY])), WARRANTY, "37"),
    async "a missing record is asked for with a tool"() {
      const turn = await ask(whereIsIt);
      const { calls, text } = turn;
      if (calls.length === 0) fail(`It called no tool, and wrote “${text}”.`);
      for (const { name, input } of calls)
        if (!tools[name]?.input?.safeParse(input).success) fail(`Its call of ${name} does not fit the tools.`);
      lookedUp = turn;
      return calls.map(({ name }) => name).join(", ");
    },
    async "the tool's result is used"() {
      const { calls, said } = lookedUp ?? fail("Not tried, since no tool was called.");
      const results = calls.map(() => ({ outcome: "ok" as const, facts: [SHIPMENT] }));
      const turn = await ask([...whereIsIt, ...said, nextMessage(calls, results, [SHIPMENT], [])]);
      return citing(turn, SHIPMENT, "TRK-582093");
    },
    async "the budget reserves enough tokens"() {
      if (spent.used === 0) fail("Not tried, since no call was answered.");
      const figures = `${spent.used} used of ${spent.reserved} reserved`;
      return spent.used <= spent.reserved ? figures : fail(`${figures}, so a request may pass its budget.`);
    },
  });
}
