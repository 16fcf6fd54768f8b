import { z } from "@hono/zod-openapi";
import { requestBehind } from "../../core/actions/details.ts";
import { KINDS } from "../../core/actions/kinds.ts";
import { claimPayout, settleByHand } from "../../core/actions/verbs.ts";
import { type Action, findAction, receiptOf, receiptsOf, staffTaskOf } from "../../core/approvals/records.ts";
import { kindOf } from "../../core/approvals/transitions.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { listActions } from "../../core/reports/refund-lists.ts";
import { statedAddressSchema } from "../../core/shop/addresses/address.ts";
import { itemQuantitySchema } from "../../core/shop/order.ts";
import type { ActionStatus } from "../../core/wording/actions.ts";
import { approvalWords } from "../../core/wording/staff/approvals.ts";
import { TASKS } from "../../core/wording/staff/tasks.ts";
import { type Api, answers, idInPath, jsonBody, NotFound, pageSchema } from "./calls.ts";

const statusSchema = z.enum(Object.keys(approvalWords.en.status) as ActionStatus[]);
const taskSchema = z.enum(TASKS);

const actionSchema = z.object({
  id: z.uuid(),
  kind: z.string(),
  orderId: z.string().nullable().describe("Null for a new order, whose number is its receipt"),
  customerId: z.string(),
  caseId: z.uuid().nullable(),
  status: statusSchema.describe("`paying` is being carried out, and `paid` is done, whether or not money moves"),
  awaitsStaff: taskSchema.nullable().describe("The step that staff are to do and record, if there is one"),
  claimedBy: z.string().nullable(),
  items: z.array(itemQuantitySchema.extend({ variantId: z.string().nullable() })),
  amountMinor: z.int().describe("What goes back to the customer"),
  creditMinor: z.int().describe("What comes off an unpaid balance"),
  creditNote: z.boolean().describe("Whether that takes a credit note. Without one, the order is simply reduced"),
  owedMinor: z.int(),
  goodsMinor: z.int().describe("The value of goods sent free"),
  order: z
    .object({
      lines: z.array(z.object({ variantId: z.string(), quantity: z.int(), unitMinor: z.int() })),
      totalMinor: z.int().describe("Of the goods, without tax or freight"),
      purchaseOrder: z.string().nullable(),
    })
    .nullable()
    .describe("What a new order holds"),
  currency: z.string(),
  receipt: z.object({ id: z.string(), simulated: z.boolean() }).nullable(),
  createdAt: z.date(),
});

const detailedSchema = actionSchema.extend({
  receipts: z
    .array(z.object({ task: taskSchema, id: z.string(), simulated: z.boolean() }))
    .describe("One for each step that is done. That of `credit` is the credit note's number"),
  address: statedAddressSchema.optional(),
  title: z.string().optional(),
  taxNumber: z.string().optional(),
  fault: z.string().optional(),
});

const stepSchema = z.object({
  staff: z.string().describe("The Slack id of a member of staff who may approve"),
  task: taskSchema.describe("As `awaitsStaff` gave it, so that a repeated call cannot record the next step too"),
});

function shown(action: Action): z.output<typeof actionSchema> {
  const awaitsStaff = staffTaskOf(action);
  return actionSchema.parse({
    ...action,
    kind: action.actionKind,
    awaitsStaff,
    claimedBy: (awaitsStaff && action.payout?.claimedBy) || null,
    order: null,
    owedMinor: 0,
    ...kindOf(KINDS, action).published(action),
    receipt: receiptOf(action),
  });
}

async function required(tx: Tx, id: string): Promise<Action> {
  const action = z.uuid().safeParse(id).success && (await findAction(tx, id));
  if (!action) throw new NotFound(`There is no action "${id}"`);
  return action;
}

export function addActionRoutes(api: Api): void {
  const filter = { orderId: z.string(), kind: z.enum(Object.keys(KINDS)), status: statusSchema };
  api.openapi(
    {
      method: "get",
      path: "/actions",
      summary: "List actions of every kind, refunds included, newest first",
      request: { query: pageSchema.extend(z.object(filter).partial().shape) },
      responses: answers(z.object({ actions: z.array(actionSchema) })),
    },
    async (c) => {
      const { status, ...rest } = c.req.valid("query");
      const actions = await c.var.within((tx) => listActions(tx, { ...rest, statuses: status && [status] }));
      return c.json({ actions: actions.map(shown) }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/actions/{id}",
      summary: "Read one action, with its address or invoice details while they are held",
      request: { params: idInPath },
      responses: answers(detailedSchema),
    },
    async (c) => {
      const detailed = await c.var.within(async (tx) => {
        const action = await required(tx, c.req.valid("param").id);
        const request = await requestBehind(tx, action);
        return detailedSchema.parse({ ...request, ...shown(action), receipts: await receiptsOf(tx, action) });
      });
      return c.json(detailed, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/actions/{id}/claim",
      summary: "Claim the step that awaits staff, so that nobody else does it too",
      request: { params: idInPath, body: jsonBody(stepSchema) },
      responses: answers(actionSchema),
    },
    async (c) => {
      const { staff, task } = c.req.valid("json");
      const action = await c.var.within(async (tx) => {
        const { id } = await required(tx, c.req.valid("param").id);
        await claimPayout(tx, staff, id, task);
        return required(tx, id);
      });
      return c.json(shown(action), 200);
    },
  );

  const reference = z.string().nullable().describe("Yours for it; null records that it was not and will not be done");
  api.openapi(
    {
      method: "post",
      path: "/actions/{id}/completion",
      summary: "Record the step that awaits staff, claiming it first if nobody has",
      request: { params: idInPath, body: jsonBody(stepSchema.extend({ reference })) },
      responses: answers(actionSchema),
    },
    async (c) => {
      const { staff, task, reference: given } = c.req.valid("json");
      const action = await c.var.within(async (tx) => {
        const { id } = await required(tx, c.req.valid("param").id);
        await claimPayout(tx, staff, id, task);
        await settleByHand(tx, staff, id, given);
        return required(tx, id);
      });
      return c.json(shown(action), 200);
    },
  );
}
