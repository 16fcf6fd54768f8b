import { z } from "zod";
import type { Tx } from "../platform/db/store.ts";
import { type PolicyDocument, slugOf } from "../policies/revisions/document.ts";
import {
  applicable,
  everyRevision,
  publishedRevisions,
  type Trial,
  withDocuments,
} from "../policies/revisions/in-force.ts";
import { PROCEDURE_PREFIX } from "../policies/revisions/kinds.ts";
import type { Revision } from "../policies/tables.ts";
import { saying } from "../values/faults.ts";
import { groupBy } from "../values/groups.ts";
import { parseInput } from "../values/input-error.ts";
import { detectLanguage, inLanguage } from "../values/language.ts";
import { PROCEDURE_IDS } from "./built-in.ts";

/** Handing off, the consent buttons and data requests are the customer's rights, and cannot be taken away. */
export const WITHHOLDABLE = [
  "propose_refund",
  "propose_address_change",
  "propose_item_change",
  "propose_exchange",
  "propose_replacement",
  "propose_invoice_change",
  "quote_refund",
  "get_order",
  "list_orders",
  "get_shipment",
  "get_invoice",
  "search_policies",
] as const;
export type Withholdable = (typeof WITHHOLDABLE)[number];

const line = (max: number): z.ZodString => z.string().trim().min(1).max(max);

/** It has a way to take tools away, and none to name a further one or a rule. */
const procedureSchema = z
  .strictObject({
    title: line(80),
    /** With examples, it applies to requests like them. With none, it applies whenever its built-in one does. */
    examples: z.array(line(200)).max(30),
    steps: line(2000),
    builtIn: z.enum(PROCEDURE_IDS).nullable(),
    replaces: z.boolean(),
    withheld: z.array(z.enum(WITHHOLDABLE)),
    handsOff: z.boolean(),
  })
  .refine(({ examples, builtIn }) => builtIn || examples.length > 0, {
    path: ["examples"],
    message: saying("give an example request, or choose a built-in procedure", "请写一条示例请求，或选择一个内置流程"),
  })
  .refine(({ replaces, builtIn }) => builtIn || !replaces, {
    path: ["builtIn"],
    message: saying("choose the built-in procedure whose steps these replace", "请选择要替换哪个内置流程的步骤"),
  });

export type WrittenProcedure = z.infer<typeof procedureSchema>;

/** A procedure that the merchant wrote. Its id is that of its series of revisions. */
export type OwnProcedure = WrittenProcedure & { id: string };

export function seriesIdOf(name: string): string {
  return `${PROCEDURE_PREFIX}${name}`;
}

export function nameOf(seriesId: string): string {
  return seriesId.slice(PROCEDURE_PREFIX.length);
}

export function nameFor(title: string): string {
  return slugOf(title) || "procedure";
}

/** Stored as a staff-only document, so that drafts, revisions and publishing are those of policies. */
export function documentOf(written: unknown): PolicyDocument {
  const { title, steps, ...procedure } = parseInput(procedureSchema, written);
  const language = detectLanguage(steps) ?? "en";
  return {
    title: { [language]: title },
    staffOnly: true,
    sections: [{ id: "steps", [language]: { heading: "", text: steps } }],
    rules: null,
    procedure,
  };
}

export function procedureIn({ policyId, document }: Pick<Revision, "policyId" | "document">): OwnProcedure {
  const [section] = document.sections;
  const written = { title: inLanguage(document.title, "en"), steps: section && inLanguage(section, "en")?.text };
  return { ...procedureSchema.parse({ ...document.procedure, ...written }), id: policyId };
}

export async function proceduresInForce(tx: Tx, trial?: Trial): Promise<OwnProcedure[]> {
  const current = applicable(await publishedRevisions(tx, trial, "procedure"), tx.now);
  return (await withDocuments(tx, current)).map(procedureIn);
}

/** Each procedure that was ever written: its newest revision, and the one in force if there is one. */
export async function listProcedures(tx: Tx): Promise<{ latest: Revision; current?: Revision }[]> {
  const [all, published] = await Promise.all([
    everyRevision(tx, "procedure"),
    publishedRevisions(tx, undefined, "procedure"),
  ]);
  const inForce = new Set(applicable(published, tx.now).map(({ id }) => id));
  return [...groupBy(all, ({ policyId }) => policyId).values()].map((series) => ({
    latest: series.at(-1) as Revision,
    current: series.find(({ id }) => inForce.has(id)),
  }));
}
