import { z } from "zod";
import { DATA_REQUEST_KINDS } from "../../cases/desk/data-requests.ts";
import { languageSchema } from "../../values/language.ts";
import { withoutMarkdown } from "../claude/markdown.ts";
import { type Tool, tool } from "./tool.ts";

/** These only ask or offer. What lasts beyond the case is written by the person's own press, or by staff. */
export const conversationTools = {
  tell_customer: tool(
    "Your words to the customer, when they refuse something or go with another call.",
    {
      text: z.string().trim().min(1).max(4000),
      sources: z
        .array(z.string().max(300))
        .max(20)
        .optional()
        .describe("The source of each search result that you use"),
      refuses: z.boolean().optional(),
    },
    ({ text, sources: citedIds, refuses }) => ({
      outcome: "ok",
      words: { text: withoutMarkdown(text), citedIds, refuses },
    }),
  ),
  ask_customer: tool(
    "Ask one question that has a few likely answers, such as which order is meant. Each answer becomes a button.",
    { question: z.string().trim().min(1).max(500), options: z.array(z.string().trim().min(1).max(70)).min(2).max(5) },
    ({ question, options }) => ({
      outcome: "ok",
      words: { text: question, buttons: options.map((label, option) => ({ kind: "answer", option, label })) },
    }),
  ),
  stay_silent: tool("Say nothing, because the message is not for you. Call it alone.", {}, () => ({
    outcome: "ok",
    arranges: { isSilent: true },
  })),
  set_language: tool(
    "Use another reply language in this conversation. Call it only when the customer asks for that.",
    { language: languageSchema },
    ({ language }) => ({
      outcome: "ok",
      language,
      detail: `Reply in ${language === "zh" ? "Simplified Chinese" : "English"}.`,
    }),
  ),
  offer_consent_button: tool(
    "Show the button that saves the reply language, or that deletes it and withdraws consent. Only their press acts.",
    { button: z.enum(["remember", "forget"]) },
    ({ button }) => ({ outcome: "ok", arranges: { consentButton: button } }),
  ),
  request_personal_data: tool(
    "Pass to staff a request for a copy of this person's personal data, or for its erasure.",
    { kind: z.enum(DATA_REQUEST_KINDS) },
    ({ kind }) => ({ outcome: "ok", arranges: { dataRequests: [kind], handOff: { reason: `data_${kind}` } } }),
  ),
} satisfies Record<string, Tool>;
