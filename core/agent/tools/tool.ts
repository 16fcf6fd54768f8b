import { z } from "zod";
import type { Language } from "../../values/language.ts";
import type { Decision } from "../decision.ts";
import type { Progress } from "../progress.ts";
import type { Fact } from "./facts.ts";
import type { Records } from "./records.ts";

export interface ToolResult {
  outcome:
    | "ok"
    | "no_data"
    | "not_accessible"
    | "several_orders"
    | "not_linked"
    | "unknown_item"
    | "not_in_sources"
    | "lookup_failed"
    | "invalid_arguments"
    | "not_done_see_new_tools"
    | "not_allowed";
  facts?: Fact[];
  note?: string;
  procedure?: string;
  language?: Language;
  /** A decision ends the turn, unless it `continues`. */
  decision?: Decision;
  continues?: boolean;
}

export const NOT_LINKED: ToolResult = { outcome: "not_linked", decision: { needsLink: true } };

export const more_to_answer = z.boolean().optional().describe("True to get another turn, for their other request");

export interface Tool {
  description: string;
  input: z.ZodType;
  run(input: unknown, records: Records, progress: Progress): Promise<ToolResult>;
}

export function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, records: Records, progress: Progress) => Promise<ToolResult> | ToolResult,
): Tool {
  // Strict, so that a merchant, customer or amount slipped in is refused rather than ignored.
  const input = z.strictObject(shape);
  return {
    description,
    input,
    async run(given, records, progress) {
      const parsed = input.safeParse(given);
      return parsed.success ? run(parsed.data, records, progress) : { outcome: "invalid_arguments" };
    },
  };
}
