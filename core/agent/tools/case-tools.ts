import { z } from "zod";
import { PROCEDURE_IDS } from "../../procedures/built-in.ts";
import { MODEL_HAND_OFF_REASONS } from "../../wording/hand-offs.ts";
import { more_to_answer, type Tool, tool } from "./tool.ts";

export const caseTools = {
  read_preferences: tool(
    "Read this person's saved language preference. You cannot change it.",
    {},
    async (_input, records) => ({ outcome: "ok", facts: [await records.preference()] }),
  ),
  write_case_note: tool(
    "Leave a short note for staff. The customer does not see it.",
    { note: z.string().min(1).max(1000) },
    ({ note }) => ({ outcome: "ok", note }),
  ),
  hand_off: tool(
    "Pass the case to staff. The application tells the customer so, after any helpful words of yours.",
    {
      reason: z.enum(MODEL_HAND_OFF_REASONS),
      summary: z.string().max(1000).optional().describe("For staff: what is wanted and what is still open"),
      more_to_answer,
    },
    ({ more_to_answer: continues, ...handOff }) => ({ outcome: "ok", decision: { handOff }, continues }),
  ),
  switch_procedure: tool(
    "Read another procedure's steps.",
    {
      procedure: z
        .string()
        .max(300)
        .describe(`${PROCEDURE_IDS.join(", ")}, or one of the merchant's`),
    },
    ({ procedure }) => ({
      outcome: "ok",
      procedure,
    }),
  ),
} satisfies Record<string, Tool>;
