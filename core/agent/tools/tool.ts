import { z } from "zod";
import type { ProcedureId } from "../../procedures/built-in.ts";
import type { Intention, RefundRequest } from "../intention.ts";
import type { Progress } from "../progress.ts";
import type { Fact } from "./facts.ts";
import type { Records } from "./records.ts";

export interface ToolResult {
  outcome:
    | "ok"
    | "no_data"
    | "not_accessible"
    | "not_linked"
    | "unknown_item"
    | "lookup_failed"
    | "invalid_arguments"
    | "not_allowed";
  facts?: Fact[];
  note?: string;
  procedure?: ProcedureId;
  refund?: RefundRequest;
  handOff?: Intention["handOff"];
}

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
