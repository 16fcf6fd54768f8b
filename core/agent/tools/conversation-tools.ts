import { z } from "zod";
import { DATA_REQUEST_KINDS } from "../../cases/desk/data-requests.ts";
import { PROCEDURE_IDS } from "../../procedures/built-in.ts";
import { languageSchema } from "../../values/language.ts";
import { MODEL_HAND_OFF_REASONS } from "../../wording/hand-offs.ts";
import { withoutMarkdown } from "../claude/markdown.ts";
import { tool } from "./tool.ts";

/** What is said to the customer and to staff. What lasts beyond the case is written by a person's own press. */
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
    ({ text, sources: citedIds, refuses }) => ({ words: { text: withoutMarkdown(text), citedIds, refuses } }),
  ),
  ask_customer: tool(
    "Ask one question that has a few likely answers, such as which order is meant. Each answer becomes a button.",
    { question: z.string().trim().min(1).max(500), options: z.array(z.string().trim().min(1).max(70)).min(2).max(5) },
    ({ question, options }) => ({
      words: { text: question, buttons: options.map((label, option) => ({ kind: "answer", option, label })) },
    }),
  ),
  stay_silent: tool("Say nothing, because the message is not for you. Call it alone.", {}, () => ({
    arranges: { isSilent: true },
  })),
  set_language: tool(
    "Use another reply language in this conversation. Call it only when the customer asks for that.",
    { language: languageSchema },
    ({ language }) => ({ language }),
  ),
  offer_consent_button: tool(
    "Show the button that saves the reply language, or that deletes it and withdraws consent. Only their press acts.",
    { button: z.enum(["remember", "forget"]) },
    ({ button }) => ({ arranges: { consentButton: button } }),
  ),
  request_personal_data: tool(
    "Pass to staff a request for a copy of this person's personal data, or for its erasure.",
    { kind: z.enum(DATA_REQUEST_KINDS) },
    ({ kind }) => ({ arranges: { dataRequests: [kind], handOff: { reason: `data_${kind}` } } }),
  ),
  read_preferences: tool(
    "Read this person's saved language preference. You cannot change it.",
    {},
    (_input, { request }) => {
      const lines = [`language: ${request.savedLanguage ?? "none saved"}`];
      return { facts: [{ kind: "preference", id: "preference:language", title: "Saved preference", lines }] };
    },
  ),
  write_case_note: tool(
    "Leave a short note for staff. The customer does not see it.",
    { note: z.string().min(1).max(1000) },
    ({ note }) => ({ note }),
  ),
  hand_off: tool(
    "Pass the case to staff.",
    {
      reason: z
        .enum(MODEL_HAND_OFF_REASONS)
        .describe(
          "asked: wants a person. sales: an order, quote, price or stock that your sources and tools cannot settle. finance: a balance, terms, a remittance or a credit limit. delivery: late, lost or misdelivered. safety: danger or injury. exception: wants what the rules refuse. claim: damaged, wrong or missing goods. payment: disputes a charge. change: wants an order, address or invoice changed. unsure: may not be a request at all. cannot_help: anything else",
        ),
      summary: z.string().max(1000).optional().describe("For staff: what is wanted and what is still open"),
      urgent: z.boolean().optional().describe("True when someone is in danger or their work has stopped"),
    },
    (handOff) => ({ arranges: { handOff } }),
  ),
  switch_procedure: tool(
    "Read the steps of one of the merchant's own procedures, by the id that the system prompt lists.",
    { procedure: z.string().max(300) },
    ({ procedure: name }, { request }, progress) => {
      const own = request.ownProcedures?.find(({ id }) => id === name);
      const builtIn = PROCEDURE_IDS.find((id) => id === name);
      if (!own && !builtIn) return { outcome: "invalid_arguments", detail: "No procedure has that id." };
      progress.following = own?.id;
      progress.procedure = builtIn ?? own?.builtIn ?? progress.procedure;
      return { procedure: own };
    },
  ),
};
