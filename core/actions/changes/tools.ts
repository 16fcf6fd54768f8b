import { z } from "zod";
import { CHANGE_KINDS } from "../../policies/revisions/document.ts";
import { CLAIM_FAULTS } from "../../wording/changes/refusals.ts";
import { address, order_id, type RequestTool, requestTool, text, unitsAffected } from "../tool.ts";
import { blankRequest } from "./request.ts";

const units = { item_id: text, quantity: unitsAffected };
const itemsOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.strictObject(shape)).min(1).max(100);
const fault = z.enum(CLAIM_FAULTS);
const newQuantity = z
  .int()
  .min(0)
  .max(1_000_000)
  .optional()
  .describe("The new total of this item, in place of quantity");

export const changeTools: Record<string, RequestTool> = {
  propose_address_change: requestTool({
    description:
      "Offer to send an undispatched order to another address. Invent no part of it: if one is lacking, use ask_for_details.",
    rules: ["address_change"],
    shape: { order_id, address },
    read: ({ order_id: orderId, address }) => ({ kind: "address_change", orderId, address }),
  }),
  propose_item_change: requestTool({
    description:
      "Offer to change goods that have not been dispatched: give an item a quantity and a variant_id to swap those " +
      "units, or a new_quantity to keep fewer. With a quantity alone, those units are taken off. It cannot add units.",
    rules: ["item_change"],
    shape: {
      order_id,
      items: itemsOf({
        ...units,
        quantity: unitsAffected.optional(),
        variant_id: text.nullish(),
        new_quantity: newQuantity,
      }),
    },
    read({ order_id: orderId, items: given }, order) {
      const items = given.map(({ item_id: itemId, quantity, variant_id: variantId = null, new_quantity: kept }) => {
        const ordered = order?.items.find(({ id }) => id === itemId)?.quantity ?? 0;
        const isOneOrOther = kept === undefined || (quantity === undefined && !variantId);
        const affected = kept === undefined ? (quantity ?? 0) : ordered - kept;
        return { itemId, quantity: isOneOrOther ? affected : 0, variantId };
      });
      return order && items.some(({ quantity }) => quantity < 1)
        ? "Each item takes a quantity, or else only a new_quantity that is less than was ordered."
        : { kind: "item_change", orderId, items };
    },
  }),
  propose_exchange: requestTool({
    description: "Offer to exchange delivered goods for other variants of the same products.",
    rules: ["exchange"],
    shape: { order_id, items: itemsOf({ ...units, variant_id: text }) },
    read: ({ order_id: orderId, items }) => ({
      kind: "exchange",
      orderId,
      items: items.map(({ item_id, quantity, variant_id }) => ({ itemId: item_id, quantity, variantId: variant_id })),
    }),
  }),
  propose_replacement: requestTool({
    description:
      "For damaged, wrong or missing goods. The application applies the time limit, asks for a photo and offers a replacement or a refund.",
    rules: ["replacement"],
    shape: {
      order_id,
      items: itemsOf(units),
      fault,
      money_back: z.boolean().optional().describe("True when they have said that they want no replacement"),
    },
    read({ order_id: orderId, items: given, fault, money_back }) {
      const items = given.map(({ item_id, quantity }) => ({ itemId: item_id, quantity }));
      return { kind: money_back ? "claim_refund" : "replacement", orderId, items, fault };
    },
  }),
  propose_invoice_change: requestTool({
    description: "Offer to reissue an invoice with a new title or tax number.",
    rules: ["invoice_change"],
    shape: { order_id, title: text, tax_number: text.optional() },
    read: ({ order_id: orderId, title, tax_number: taxNumber }) => ({
      kind: "invoice_change",
      orderId,
      title,
      taxNumber,
    }),
  }),
  ask_for_details: requestTool({
    description: "Show a form for a change whose details the customer has not given. The application asks for them.",
    rules: CHANGE_KINDS,
    shape: { order_id, kind: z.enum(CHANGE_KINDS), fault: fault.optional() },
    read: ({ order_id: orderId, kind, fault }) => blankRequest(kind, orderId, fault),
  }),
};
