import { expect, onTestFinished } from "vitest";
import { brief } from "../../core/agent/claude/briefing.ts";
import { firstMessage } from "../../core/agent/claude/messages.ts";
import { prefixFor } from "../../core/agent/claude/prefix.ts";
import { rehearse } from "../../core/evals/rehearse.ts";
import { startClaude } from "./claude.ts";

/** Several calls and texts as one turn of the model. */
export function together(...turns) {
  return { stop_reason: "tool_use", content: turns.flatMap(({ content }) => content) };
}

/** Asks with a model that takes the given turns, and repeats the last. A turn may be a function of its prompt. */
export async function withScript(shop) {
  const stand = await startClaude();
  onTestFinished(stand.stop);
  return async (text, turns, { customer = "lin", ...more } = {}) => {
    const seen = [];
    const from = stand.requests.length;
    stand.model = (prompt) => {
      const turn = turns[seen.push(prompt) - 1] ?? turns.at(-1);
      return typeof turn === "function" ? turn(prompt) : turn;
    };
    const answer = await shop.ask(customer, text, { assistant: stand.assistant, ...more });
    expect([stand.rejected, answer.reply.answer.assistant]).toEqual([[], expect.not.stringMatching("offline")]);
    const outcomes = answer.reply.answer.lookups.map(({ outcome }) => outcome);
    return { ...answer, seen, outcomes, requests: stand.requests.slice(from) };
  };
}

/** What a model would be given for a request, as the checks of its draft see it. */
export async function givenFor(shop, customerId, text, merchantId = "qinghe") {
  let given = null;
  const answer = async (run, progress) => {
    await brief(run, progress);
    given = {
      ...run.request,
      facts: progress.facts,
      prompt: { ...prefixFor(run.request), messages: [firstMessage(run.request, progress)] },
    };
    return { by: "application", text: "Noted." };
  };
  await rehearse(shop.store, { name: "onlooker", answer }, { merchantId, customerId, messages: [text].flat() });
  return given;
}
