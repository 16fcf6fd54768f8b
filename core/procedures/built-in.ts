import { readFileSync } from "node:fs";
import { packageFile } from "../platform/package-files.ts";
import type { OrderFilter } from "../shop/own-orders.ts";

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

/** A procedure and one of its groups of examples, such as `refund/request`. */
export type Intent = `${ProcedureId}/${string}`;

export interface Procedure {
  id: ProcedureId;
  steps: string;
  examples: { intent: Intent; text: string }[];
}

function parseProcedure(id: ProcedureId, markdown: string): Procedure {
  const [steps = "", ...groups] = markdown.replaceAll("\r\n", "\n").split(/^## Examples: /m);
  const examples = groups.flatMap((group) => {
    const [name = "", ...lines] = group.split("\n");
    return lines
      .filter((line) => line.startsWith("- "))
      .map((line) => ({ intent: `${id}/${name}` as Intent, text: line.slice(2) }));
  });
  return { id, steps: steps.trim(), examples };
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

/** The intents that ask for some of the orders, and which those are. */
export const FILTER_OF: Partial<Record<Intent, OrderFilter>> = {
  "order-status/open": "open",
  "invoice/unpaid": "unpaid",
};

export function asksForList(intent: Intent): boolean {
  return intent === "order-status/list" || intent in FILTER_OF;
}

/** Refunds are looked for on all orders. */
export function isAboutOneOrder(intent: Intent): boolean {
  return isAboutAnOrder(intent) && !asksForList(intent) && intent !== "refund-status/status";
}

export function isAboutAnOrder(intent: Intent): boolean {
  return ["refund", "refund-status", "order-status", "delivery", "invoice"].includes(procedureOf(intent));
}
