import { z } from "zod";
import { errorCode, log } from "../../platform/telemetry/log.ts";
import { PROCEDURE_IDS, type ProcedureId, procedures, type ToolName } from "../../procedures/built-in.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import { MODEL_HAND_OFF_REASONS } from "../../wording/hand-offs.ts";
import type { ToolCall } from "../assistant.ts";
import type { Ending, RefundRequest, Work } from "../work.ts";
import { type Fact, factsOfKind } from "./facts.ts";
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
  handOff?: Ending["handOff"];
}

export interface Tool {
  description: string;
  input: z.ZodType;
  run(input: unknown, records: Records, work: Work): Promise<ToolResult>;
}

function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, records: Records, work: Work) => Promise<ToolResult> | ToolResult,
): Tool {
  // Strict, so that a merchant, customer or amount slipped in is refused rather than ignored.
  const input = z.strictObject(shape);
  return {
    description,
    input,
    async run(given, records, work) {
      const parsed = input.safeParse(given);
      return parsed.success ? run(parsed.data, records, work) : { outcome: "invalid_arguments" };
    },
  };
}

const order_id = z.string().min(1).max(200).describe("The order number");
const items = z
  .array(z.strictObject({ item_id: z.string().min(1).max(200), quantity: z.int().min(1) }))
  .min(1)
  .max(100)
  .optional()
  .describe("Only when the customer wants part of the order");

async function withOrder(
  records: Records,
  written: string,
  use: (order: Order) => Promise<ToolResult> | ToolResult,
): Promise<ToolResult> {
  if (!records.isLinked) return { outcome: "not_linked" };
  const order = await records.order(written);
  return order ? use(order) : { outcome: "not_accessible" };
}

/** Null for the whole order, undefined when an item is not in it. */
function itemsIn(order: Order, given: z.infer<typeof items>): ItemQuantity[] | null | undefined {
  if (!given) return null;
  const known = given.every(({ item_id }) => order.items.some(({ id }) => id === item_id));
  return known ? given.map(({ item_id, quantity }) => ({ itemId: item_id, quantity })) : undefined;
}

function lookUp(description: string, kind: Fact["kind"]): Tool {
  return tool(description, { order_id }, (input, records) =>
    withOrder(records, input.order_id, async (order) => {
      const all = await records.describe(order, null);
      const facts = kind === "order" ? all : factsOfKind(all, kind);
      return {
        outcome: kind !== "order" && facts.every((fact) => "empty" in fact && fact.empty) ? "no_data" : "ok",
        facts,
      };
    }),
  );
}

export const tools: Record<ToolName, Tool> = {
  search_policies: tool(
    "Search the merchant's policies. Try other words, or the other language, when the passages given do not answer.",
    { query: z.string().min(1).max(300) },
    async ({ query }, records, work) => {
      const facts = await records.passages(query, factsOfKind(work.facts, "order").at(-1)?.placedAt);
      return { outcome: facts.length > 0 ? "ok" : "no_data", facts };
    },
  ),
  list_orders: tool("List this customer's recent orders.", {}, async (_input, records) =>
    records.isLinked ? { outcome: "ok", facts: [await records.recentOrders()] } : { outcome: "not_linked" },
  ),
  get_order: lookUp("Read one of this customer's orders, with its refunds and a refund quote.", "order"),
  get_shipment: lookUp("Read the shipment of one of this customer's orders.", "shipment"),
  get_invoice: lookUp("Read the invoice of one of this customer's orders.", "invoice"),
  read_preferences: tool(
    "Read this person's saved language preference. You cannot change it.",
    {},
    async (_input, records) => ({ outcome: "ok", facts: [await records.preference()] }),
  ),
  quote_refund: tool("Work out what a refund would be, without requesting it.", { order_id, items }, (input, records) =>
    withOrder(records, input.order_id, async (order) => {
      const wanted = itemsIn(order, input.items);
      return {
        outcome: wanted === undefined ? "unknown_item" : "ok",
        facts: await records.describe(order, wanted ?? null),
      };
    }),
  ),
  propose_refund: tool(
    "Request a refund or cancellation that the customer has clearly asked for. " +
      "This ends your turn: the application applies the rules, sends it for approval or refuses it, and tells the customer.",
    {
      order_id,
      items,
      replaces_earlier: z
        .boolean()
        .optional()
        .describe("True when this corrects the order named in their last request"),
    },
    (input, records) =>
      withOrder(records, input.order_id, async (order) => {
        const wanted = itemsIn(order, input.items);
        if (wanted === undefined) return { outcome: "unknown_item", facts: await records.describe(order, null) };
        return {
          outcome: "ok",
          refund: { orderId: order.id, items: wanted, replaces: input.replaces_earlier ?? false },
        };
      }),
  ),
  write_case_note: tool(
    "Leave a short note for staff. The customer does not see it.",
    { note: z.string().min(1).max(1000) },
    ({ note }) => ({ outcome: "ok", note }),
  ),
  hand_off: tool(
    "Pass the case to staff. This ends your turn, and the application tells the customer.",
    {
      reason: z.enum(MODEL_HAND_OFF_REASONS),
      summary: z.string().max(1000).optional().describe("For staff: what is wanted and what is still open"),
    },
    (handOff) => ({ outcome: "ok", handOff }),
  ),
  switch_procedure: tool(
    "Change procedure when the active one does not fit the request.",
    { procedure: z.enum(PROCEDURE_IDS) },
    ({ procedure }) => ({ outcome: "ok", procedure }),
  ),
};

/** A failure is a code for the assistant to act on, never an exception. */
export async function useTool({ name, input }: ToolCall, records: Records, work: Work): Promise<ToolResult> {
  const allowed = procedures[work.procedure].tools.find((each) => each === name);
  if (!allowed) return { outcome: "not_allowed" };
  return tools[allowed].run(input, records, work).catch((error: unknown) => {
    log.warn({ tool: allowed, code: errorCode(error) }, "lookup failed");
    return { outcome: "lookup_failed" };
  });
}
