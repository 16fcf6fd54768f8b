import { z } from "@hono/zod-openapi";
import { listCases, lockCase } from "../../core/cases/cases.ts";
import { replyAsStaff } from "../../core/cases/desk/replies.ts";
import { withTags } from "../../core/cases/desk/tags.ts";
import { PHASES } from "../../core/cases/phase.ts";
import { languageSchema } from "../../core/values/language.ts";
import { PRIORITIES } from "../../core/values/priority.ts";
import { type Api, answers, DONE, doneSchema, idInPath, jsonBody, NotFound, pageSchema } from "./calls.ts";

const caseSchema = z.object({
  id: z.uuid(),
  customerId: z.string().nullable(),
  companyId: z
    .string()
    .nullable()
    .describe("Its customer's company, or the one whose Slack organisation its writer is in"),
  phase: z.enum(PHASES),
  procedure: z.string().nullable(),
  language: languageSchema,
  handOffReason: z.string().nullable(),
  looseEnd: z.string().nullable().describe("What the agent left unsettled, whether or not staff have dismissed it"),
  assignee: z.string().nullable().describe("The Slack id of the member of staff who has it"),
  priority: z.enum(PRIORITIES),
  tags: z.array(z.string()),
  dueAt: z.date().nullable().describe("When its nearest target falls due"),
  openedAt: z.date(),
  activeAt: z.date(),
});
const listSchema = z.object({ cases: z.array(caseSchema) });

const replySchema = z.object({
  staff: z.string().describe("The Slack id of a member of staff who may read cases. The reply bears their name"),
  text: z.string(),
  key: z.string().min(1).max(200).optional().describe("Yours for this reply, so that a repeated call sends nothing"),
  awaitsCustomer: z
    .boolean()
    .optional()
    .describe("Whether it is now the customer's turn. Left out, it is when the text asks a question"),
});

export function addCaseRoutes(api: Api): void {
  api.openapi(
    {
      method: "get",
      path: "/cases",
      summary: "List cases, latest first, without their messages",
      request: {
        query: pageSchema.extend({
          phase: z.enum(PHASES).optional(),
          customerId: z.string().optional(),
          companyId: z.string().optional(),
        }),
      },
      responses: answers(listSchema),
    },
    async (c) => {
      const found = await c.var.within(async (tx) => withTags(tx, await listCases(tx, c.req.valid("query"))));
      // Parsing strips every field that the schema does not promise.
      return c.json(listSchema.parse({ cases: found.map((each) => ({ ...each, assignee: each.claimedBy })) }), 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/cases/{id}/replies",
      summary: "Reply to the customer as a member of staff, who claims the case if nobody has it",
      request: { params: idInPath, body: jsonBody(replySchema) },
      responses: answers(doneSchema),
    },
    async (c) => {
      const { id } = c.req.valid("param");
      const { staff, text, key, awaitsCustomer } = c.req.valid("json");
      await c.var.within(async (tx) => {
        const locked = z.uuid().safeParse(id).success && (await lockCase(tx, id));
        if (!locked) throw new NotFound(`There is no case "${id}"`);
        await replyAsStaff(tx, locked, staff, text, { key, awaitsCustomer, actor: c.var.actor });
      });
      return c.json(DONE, 200);
    },
  );
}
