import { z } from "zod";
import { BLANK_ORDER, type OrderRequest } from "../../shop/order-request.ts";
import { address, type RequestTool, requestTool, text } from "../tool.ts";

// What is wrong with a quantity or a product is for the plan to name, so these bounds only keep out the absurd.
const goods = {
  items: z
    .array(
      z.strictObject({
        variant_id: text.describe(
          "From a source. If several products could be meant, give the customer's words for it, and they choose. Do the same if none fits",
        ),
        quantity: z.int().min(0).max(1e12).describe("The total wanted, in the unit that it is sold by, such as cases"),
        stated_price: z
          .number()
          .min(0)
          .max(1e12)
          .optional()
          .describe(
            "The price of each that their purchase order states. It sets no price: the application only tells them of a difference",
          ),
      }),
    )
    .max(500)
    .default([]),
  like_order_id: text
    .optional()
    .describe("An earlier order to start from. Items then set a line's quantity (0 drops it), or add a line"),
};

function wanted({ items, like_order_id: like }: z.infer<z.ZodObject<typeof goods>>): OrderRequest {
  return {
    ...BLANK_ORDER,
    like,
    items: items.map((each) => ({
      variantId: each.variant_id,
      quantity: each.quantity,
      statedPrice: each.stated_price,
    })),
  };
}

/** Neither sets a price or a customer. The application prices the goods, and only the buyer's press orders them. */
export const orderTools: Record<string, RequestTool> = {
  propose_order: requestTool({
    description:
      "Offer a new order or a reorder. The application prices it and reads it back for confirming. Give the whole order " +
      "each time, corrections included, and call once for each separate order. With no goods, it shows a form and " +
      "their recent orders. Never guess a product, a quantity or what a unit holds: look it up, or ask. It carries no " +
      "discount, delivery date or instruction, so hand off as well for those.",
    rules: ["order"],
    shape: {
      ...goods,
      purchase_order: text.optional().describe("Their PO number for this order, exactly as written, if they gave one"),
      address: address.optional().describe("Only if they want it sent elsewhere than last time. Invent no part of it"),
      replaces_confirmed: z
        .boolean()
        .optional()
        .describe("True if it corrects an order that they have already confirmed in this conversation"),
    },
    read: ({ purchase_order: purchaseOrder, address, replaces_confirmed: replaces, ...given }) => ({
      ...wanted(given),
      purchaseOrder,
      address,
      replaces,
    }),
  }),
  give_quote: requestTool({
    description:
      "Quote for quantities of goods. The application shows this customer's own prices, the total, stock and lead time, " +
      "with a button to order.",
    shape: goods,
    read: (given) =>
      given.items.length > 0 || given.like_order_id
        ? { ...wanted(given), isQuote: true }
        : "A quote needs items or an earlier order.",
  }),
};
