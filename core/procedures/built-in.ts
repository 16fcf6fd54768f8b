import { readFileSync } from "node:fs";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { packageFile } from "../platform/package-files.ts";

export const PROCEDURE_IDS = [
  "refund",
  "refund-status",
  "order-status",
  "delivery",
  "invoice",
  "policy-question",
  "human",
  "other",
] as const;
export type ProcedureId = (typeof PROCEDURE_IDS)[number];

export const TOOL_NAMES = [
  "search_policies",
  "list_orders",
  "get_order",
  "get_shipment",
  "get_invoice",
  "read_preferences",
  "quote_refund",
  "propose_refund",
  "write_case_note",
  "hand_off",
  "switch_procedure",
] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

/** A procedure and one of its groups of examples, such as `refund/request`. */
export type Intent = `${ProcedureId}/${string}`;

export interface Procedure {
  id: ProcedureId;
  tools: ToolName[];
  steps: string;
  examples: { intent: Intent; text: string }[];
}

// A procedure chooses among the application's tools. It cannot name another.
const frontMatterSchema = z.strictObject({ tools: z.array(z.enum(TOOL_NAMES)) });

export function parseProcedure(id: ProcedureId, markdown: string): Procedure {
  const [, matter = "", ...body] = markdown.replaceAll("\r\n", "\n").split(/^---$/m);
  const [steps = "", ...groups] = body.join("---").split(/^## Examples: /m);
  const examples = groups.flatMap((group) => {
    const [name, ...lines] = group.split("\n");
    return lines
      .filter((line) => line.startsWith("- "))
      .map((line) => ({ intent: `${id}/${name}` as Intent, text: line.slice(2) }));
  });
  return { id, tools: frontMatterSchema.parse(parseYaml(matter)).tools, steps: steps.trim(), examples };
}

export const procedures = Object.fromEntries(
  PROCEDURE_IDS.map((id) => [
    id,
    parseProcedure(id, readFileSync(packageFile(`policies/procedures/${id}.md`), "utf8")),
  ]),
) as Record<ProcedureId, Procedure>;

export function procedureOf(intent: Intent): ProcedureId {
  return intent.split("/")[0] as ProcedureId;
}

export function isAboutAnOrder(intent: Intent): boolean {
  return ["refund", "refund-status", "order-status", "delivery", "invoice"].includes(procedureOf(intent));
}
