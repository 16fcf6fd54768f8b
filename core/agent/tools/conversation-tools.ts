import { z } from "zod";
import { DATA_REQUEST_KINDS } from "../../cases/desk/data-requests.ts";
import { languageSchema } from "../../values/language.ts";
import { type Tool, tool } from "./tool.ts";

/** These only ask or offer. What lasts beyond the case is written by the person's own press, or by staff. */
export const conversationTools = {
  ask_customer: tool(
    "Ask the customer one question, with a button for each answer.",
    { question: z.string().trim().min(1).max(500), options: z.array(z.string().trim().min(1).max(70)).min(2).max(5) },
    (question) => ({ outcome: "ok", decision: { question } }),
  ),
  set_language: tool(
    "Use another reply language in this conversation, when the customer asks for that.",
    { language: languageSchema },
    ({ language }) => ({ outcome: "ok", language }),
  ),
  offer_consent_button: tool(
    "Show the button that saves the reply language, or that deletes it and withdraws consent. Only their press acts.",
    { button: z.enum(["remember", "forget"]) },
    ({ button }) => ({ outcome: "ok", decision: { consentButton: button } }),
  ),
  request_personal_data: tool(
    "Pass to staff a request for a copy of this person's personal data, or for its erasure.",
    { kind: z.enum(DATA_REQUEST_KINDS) },
    ({ kind }) => ({ outcome: "ok", decision: { dataRequests: [kind], handOff: { reason: `data_${kind}` } } }),
  ),
} satisfies Record<string, Tool>;
