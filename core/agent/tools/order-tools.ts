import { z } from "zod";
import { order_id } from "../../actions/tool.ts";
import { ORDER_FILTERS } from "../../shop/own-orders.ts";
import type { Order } from "../../shop/tables.ts";
import { factsOfKind } from "./facts.ts";
import type { Records } from "./records.ts";
import { NOT_LINKED, type Tool, type ToolResult, tool } from "./tool.ts";

export async function withOrder(
  records: Records,
  written: string,
  use: (order: Order) => Promise<ToolResult> | ToolResult,
): Promise<ToolResult> {
  if (!records.isLinked) return NOT_LINKED;
  const found = await records.ordersCalled(written);
  if (found.length <= 1) return found[0] ? use(found[0]) : { outcome: "not_accessible" };
  const described = await Promise.all(found.map((order) => records.describe(order, null)));
  return { outcome: "several_orders", facts: factsOfKind(described.flat(), "order") };
}

/** A tool on one of the customer's own orders. */
export function orderTool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (order: Order, input: z.infer<z.ZodObject<Shape>>, records: Records) => Promise<ToolResult> | ToolResult,
): Tool {
  return tool(description, { order_id, ...shape } as { order_id: typeof order_id }, (input, records) =>
    withOrder(records, input.order_id, (order) => run(order, input as never, records)),
  );
}

function lookUp(description: string, kind: "order" | "shipment" | "invoice"): Tool {
  return orderTool(description, {}, async (order, _input, records) => {
    const all = await records.describe(order, null);
    if (kind === "order") return { outcome: "ok", facts: all };
    const facts = factsOfKind(all, kind);
    return { outcome: facts.every(({ empty }) => empty) ? "no_data" : "ok", facts };
  });
}

export const orderTools = {
  list_orders: tool(
    "List this customer's orders, newest first, a page at a time. The first page is usually among your sources.",
    {
      page: z.int().min(1).max(10_000).optional(),
      item: z.string().trim().min(1).max(100).optional().describe("Only orders of goods with this in their name"),
      only: z.enum(ORDER_FILTERS).optional().describe("open: awaiting dispatch, delivery or payment"),
    },
    async (wanted, records) => {
      if (!records.isLinked) return NOT_LINKED;
      const listed = await records.orders(wanted);
      const isMiss = listed.orderIds.length === 0 && (wanted.item || (wanted.page ?? 1) > 1);
      return isMiss ? { outcome: "no_data" } : { outcome: "ok", facts: [listed] };
    },
  ),
  list_refunds: tool("Read this customer's latest refunds and other requests.", {}, async (_input, records) =>
    records.isLinked ? { outcome: "ok", facts: await records.recentRefunds() } : NOT_LINKED,
  ),
  get_order: lookUp(
    "Read one of this customer's orders in full: items, shipment, invoice, requests and a refund quote.",
    "order",
  ),
  get_shipment: lookUp("Read the shipment of one of this customer's orders.", "shipment"),
  watch_order: orderTool(
    "Have the application tell the customer when an order ships or its date changes. Promise no news without it.",
    {},
    ({ id }) => ({ outcome: "ok", arranges: { watches: [id] } }),
  ),
  get_invoice: lookUp("Read the invoice of one of this customer's orders.", "invoice"),
  get_address: orderTool(
    "Read an order's delivery address, only if the request concerns it.",
    {},
    async (order, _input, records) => ({ outcome: "ok", facts: [await records.address(order)] }),
  ),
} satisfies Record<string, Tool>;
