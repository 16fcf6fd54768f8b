import { z } from "@hono/zod-openapi";
import { listCases } from "../../core/cases/cases.ts";
import { PHASES } from "../../core/cases/phase.ts";
import { languageSchema } from "../../core/values/language.ts";
import { type Api, answers, pageSchema } from "./calls.ts";

const caseSchema = z.object({
  id: z.uuid(),
  customerId: z.string().nullable(),
  phase: z.enum(PHASES),
  procedure: z.string().nullable(),
  language: languageSchema,
  handOffReason: z.string().nullable(),
  openedAt: z.date(),
  activeAt: z.date(),
});
const listSchema = z.object({ cases: z.array(caseSchema) });

export function addCaseRoutes(api: Api): void {
  api.openapi(
    {
      method: "get",
      path: "/cases",
      summary: "List cases, latest first, without their messages",
      request: { query: pageSchema.extend({ phase: z.enum(PHASES).optional(), customerId: z.string().optional() }) },
      responses: answers(listSchema),
    },
    // Parsing strips every field that the schema does not promise.
    async (c) =>
      c.json(listSchema.parse({ cases: await c.var.within((tx) => listCases(tx, c.req.valid("query"))) }), 200),
  );
}
