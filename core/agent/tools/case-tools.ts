import { z } from "zod";
import { PROCEDURE_IDS } from "../../procedures/built-in.ts";
import { MODEL_HAND_OFF_REASONS } from "../../wording/hand-offs.ts";
import { type Tool, tool } from "./tool.ts";

export const caseTools = {
  read_preferences: tool(
    "Read this person's saved language preference. You cannot change it.",
    {},
    (_input, { request }) => {
      const lines = [`language: ${request.savedLanguage ?? "none saved"}`];
      return {
        outcome: "ok",
        facts: [{ kind: "preference", id: "preference:language", title: "Saved preference", lines }],
      };
    },
  ),
  write_case_note: tool(
    "Leave a short note for staff. The customer does not see it.",
    { note: z.string().min(1).max(1000) },
    ({ note }) => ({ outcome: "ok", note }),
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
    (handOff) => ({ outcome: "ok", arranges: { handOff } }),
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
      return { outcome: "ok", procedure: own };
    },
  ),
} satisfies Record<string, Tool>;
