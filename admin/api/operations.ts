import { eq } from "drizzle-orm";
import { z } from "zod";
import { findRefund, type Refund, readRefunds, receiptOf } from "../../core/approvals/records.ts";
import { proposals } from "../../core/approvals/tables.ts";
import { listCases } from "../../core/cases/cases.ts";
import { PHASES } from "../../core/cases/phase.ts";
import { saveCustomers } from "../../core/customers/customers.ts";
import { issueLinkCode } from "../../core/customers/link-codes.ts";
import { findSlackUser, linkPerson, unlinkPerson } from "../../core/customers/people.ts";
import type { Actor } from "../../core/merchants/audit.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { customerWithLinksSchema, saveCustomersWithLinks } from "../../core/shop/import/import-orders.ts";
import { findOrder } from "../../core/shop/lookups.ts";
import { itemQuantitySchema, orderSchema, shipmentEventSchema } from "../../core/shop/order.ts";
import { recordDelivery, recordShipmentEvent, stateReturned } from "../../core/shop/orders.ts";
import { saveOrders } from "../../core/shop/upsert.ts";
import { parseInput } from "../../core/values/input-error.ts";
import { languageSchema } from "../../core/values/language.ts";

export interface Operation {
  method: "get" | "put" | "post" | "delete";
  path: string;
  summary: string;
  /** The JSON body, or the query of a GET. */
  input: z.ZodType;
  output: z.ZodType;
  run(tx: Tx, input: unknown, call: Call): Promise<unknown>;
}

interface Call {
  actor: Actor;
  id: string;
}

export class NotFound extends Error {}

function operation<Input extends z.ZodType, Output extends z.ZodType>(
  route: `${Operation["method"]} /${string}`,
  summary: string,
  input: Input,
  output: Output,
  run: (tx: Tx, input: z.output<Input>, call: Call) => Promise<z.input<Output>>,
): Operation {
  const [method, path] = route.split(" ") as [Operation["method"], string];
  // Parsing the result strips every field that the schema does not promise.
  return {
    method,
    path,
    summary,
    input,
    output,
    run: async (tx, given, call) => output.parse(await run(tx, parseInput(input, given), call)),
  };
}

const PER_CALL_MAX = 1000;
const batchOf = <Item extends z.ZodType>(item: Item) =>
  z.array(item).min(1).max(PER_CALL_MAX, "the limit is 1,000 a call");
const nothing = z.object({});
const done = z.object({ ok: z.literal(true) });
const page = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  offset: z.coerce.number().int().min(0).default(0),
});

const refundSchema = z.object({
  id: z.uuid(),
  orderId: z.string(),
  customerId: z.string(),
  caseId: z.uuid().nullable(),
  kind: z.string(),
  status: z.string(),
  amountMinor: z.int(),
  taxMinor: z.int(),
  currency: z.string(),
  lines: z.array(itemQuantitySchema.extend({ amountMinor: z.int() })),
  receipt: z.object({ id: z.string(), simulated: z.boolean() }).nullable(),
  createdAt: z.date(),
});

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

const withReceipt = (refund: Refund) => ({ ...refund, receipt: receiptOf(refund) });

async function existingOrder(tx: Tx, id: string): Promise<string> {
  if (!(await findOrder(tx, id))) throw new NotFound(`There is no order "${id}"`);
  return id;
}

export const operations: Operation[] = [
  operation(
    "put /customers",
    "Add or update customers, and link their Slack users",
    z.object({ customers: batchOf(customerWithLinksSchema) }),
    z.object({ links: z.int() }),
    async (tx, input, { actor }) => ({ links: await saveCustomersWithLinks(tx, actor, input.customers) }),
  ),

  operation(
    "post /customers/:id/link-codes",
    "Issue a one-time code with which a customer links their own Slack account",
    nothing,
    z.object({ code: z.string() }),
    async (tx, _input, { actor, id }) => ({ code: await issueLinkCode(tx, actor, id) }),
  ),

  operation(
    "put /links/:id",
    "Link a Slack user to a customer",
    z.object({ customerId: z.string() }),
    done,
    async (tx, { customerId }, { actor, id }) => {
      await linkPerson(tx, actor, id, customerId);
      return { ok: true as const };
    },
  ),

  operation("delete /links/:id", "Unlink a Slack user", nothing, done, async (tx, _input, { actor, id }) => {
    const person = await findSlackUser(tx, id);
    if (person?.customerId) await unlinkPerson(tx, actor, person);
    return { ok: true as const };
  }),

  operation(
    "put /orders",
    "Add or replace orders: all of them, or none",
    z.object({ orders: batchOf(orderSchema) }),
    z.object({ added: z.int(), changed: z.int(), unchanged: z.int() }),
    async (tx, input) => {
      await saveCustomers(
        tx,
        input.orders.flatMap(({ customerId }) => (customerId ? [{ id: customerId }] : [])),
      );
      return saveOrders(tx, input.orders);
    },
  ),

  operation(
    "post /orders/:id/shipment-events",
    "Record a carrier's event; `delivered` starts the refund window",
    shipmentEventSchema.extend({
      trackingNumber: shipmentEventSchema.shape.text,
      delivered: z.boolean().default(false),
    }),
    done,
    async (tx, { trackingNumber, delivered, ...event }, { actor, id }) => {
      await recordShipmentEvent(tx, await existingOrder(tx, id), trackingNumber, event);
      if (delivered) await recordDelivery(tx, actor, id, new Date(event.at));
      return { ok: true as const };
    },
  ),

  operation(
    "put /orders/:id/returned",
    "State how many of each item the warehouse has received back in all; safe to repeat",
    z.object({ items: z.array(itemQuantitySchema).max(PER_CALL_MAX) }),
    done,
    async (tx, { items }, { actor, id }) => {
      await stateReturned(tx, actor, await existingOrder(tx, id), items);
      return { ok: true as const };
    },
  ),

  operation(
    "get /refunds",
    "List refunds, newest first",
    page.extend({ orderId: z.string().optional() }),
    z.object({ refunds: z.array(refundSchema) }),
    async (tx, { orderId, ...paging }) => ({
      refunds: (await readRefunds(tx, orderId ? eq(proposals.orderId, orderId) : undefined, paging)).map(withReceipt),
    }),
  ),

  operation("get /refunds/:id", "Read one refund", nothing, refundSchema, async (tx, _input, { id }) => {
    const refund = z.uuid().safeParse(id).success && (await findRefund(tx, id));
    if (!refund) throw new NotFound(`There is no refund "${id}"`);
    return withReceipt(refund);
  }),

  operation(
    "get /cases",
    "List cases, latest first, without their messages",
    page.extend({ phase: z.enum(PHASES).optional(), customerId: z.string().optional() }),
    z.object({ cases: z.array(caseSchema) }),
    async (tx, query) => ({ cases: await listCases(tx, query) }),
  ),
];
