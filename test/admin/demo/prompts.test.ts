import { expect, test } from "vitest";
import { SUGGESTIONS } from "../../../admin/demo/suggestions.ts";
import { STEPS } from "../../../admin/demo/tour.ts";
import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { replyText } from "../../../core/cases/outbox/notice.ts";
import { rehearse } from "../../../core/evals/rehearse.ts";
import { openStore } from "../../support/desk.ts";

test("all that the demo suggests saying in a channel is answered aloud, in both languages", async () => {
  const { store } = await openStore();
  const prompts = [...STEPS, ...SUGGESTIONS.flatMap(({ suggestions }) => suggestions)].filter(({ file }) => !file);
  const unanswered = [];
  for (const text of prompts.flatMap(({ text }) => [text.en, text.zh])) {
    const script = { merchantId: "qinghe", customerId: "lin", messages: [text], inChannel: true };
    const [{ reply }] = await rehearse(store, offlineAssistant, script);
    if (!replyText(reply)) unanswered.push(text);
  }
  expect(unanswered).toEqual([]);
});
