import { z } from "zod";
import { ORDER_FILTERS } from "../../shop/own-orders.ts";
import { DOCUMENT_KINDS } from "../../wording/files.ts";
import { factsOfKind } from "./facts.ts";
import { NOT_LINKED, orderTool, type Tool, tool } from "./tool.ts";

const PRODUCTS_MAX = 6;

const words = z.string().trim().min(1).max(200);

function lookUp(description: string, kind: "order" | "shipment" | "invoice"): Tool {
  return orderTool(description, {}, async (order, _input, records) => ({
    facts: (await records.describe(order)).filter((fact) => kind === "order" || fact.kind === kind),
  }));
}

/** The shop's policies, orders, documents and catalogue. */
export const shopTools = {
  search_policies: tool(
    "Search the merchant's policies. Try other words, or the other language, when the passages given do not answer.",
    { query: z.string().min(1).max(300) },
    async ({ query }, records, { facts }) => ({
      facts: await records.passages(query, factsOfKind(facts, "order").at(-1)?.placedAt),
    }),
  ),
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
      return { facts: isMiss ? [] : [listed] };
    },
  ),
  list_refunds: tool("Read this customer's latest refunds and other requests.", {}, async (_input, records) =>
    records.isLinked ? { facts: await records.recentRefunds() } : NOT_LINKED,
  ),
  get_order: lookUp(
    "Read one of this customer's orders in full: items, shipment, invoice, requests and a refund quote.",
    "order",
  ),
  get_shipment: lookUp("Read the shipment of one of this customer's orders.", "shipment"),
  watch_order: orderTool(
    "Have the application tell the customer when an order ships or its date changes. Promise no news without it. It ends your turn, so give your answer with tell_customer beside it.",
    {},
    ({ id }) => ({ arranges: { watches: [id] } }),
  ),
  get_invoice: lookUp("Read the invoice of one of this customer's orders.", "invoice"),
  get_address: orderTool(
    "Read an order's delivery address, only if the request concerns it.",
    {},
    async (order, _input, records) => ({ facts: [await records.address(order)] }),
  ),
  send_document: orderTool(
    "Send the customer a copy of one of an order's documents. If none is on record, the application calls staff.",
    { kind: z.enum(DOCUMENT_KINDS) },
    ({ id }, { kind }) => ({ arranges: { files: [{ kind, orderId: id }] } }),
  ),
  send_statement: tool(
    "Send a statement of account as a file: every open invoice, its credits and due date. The application also tells the balance.",
    {},
    (_input, records) => (records.isLinked ? { arranges: { files: [{ kind: "statement" }] } } : NOT_LINKED),
  ),
  describe_photos: tool(
    "When the customer's photos bear on a claim, say in one line what they show, for whoever decides it. Judge nothing.",
    { description: z.string().trim().min(1).max(300) },
    ({ description }, _records, progress) => {
      if (!progress.filesRead) return { outcome: "not_allowed", detail: "You were shown no photo." };
      progress.photosShow = description.replace(/\s+/g, " ");
      return { note: progress.photosShow };
    },
  ),
  find_products: tool(
    "Read products' variants, units, this customer's prices, stock and lead times, by words of a name or a variant_id. " +
      "Every word must match, so try fewer if nothing is found.",
    {
      query: words,
      options: words.optional().describe("Such as a colour, when the list is long"),
      quantity: z.int().min(1).max(999_999).optional().describe("To learn whether there are that many"),
    },
    async ({ query, options, quantity }, records) => {
      const facts = await records.products([query], `${quantity ?? ""} ${options ?? query}`, PRODUCTS_MAX + 1);
      const detail =
        facts.length > PRODUCTS_MAX ? "More products match. Add a word, or ask which is meant." : undefined;
      return { facts: facts.slice(0, PRODUCTS_MAX), detail };
    },
  ),
};
