import { z } from "zod";
import { order_id } from "../../actions/tool.ts";
import type { OwnProcedure } from "../../procedures/own.ts";
import type { Order } from "../../shop/tables.ts";
import type { Language } from "../../values/language.ts";
import type { Arrangements, Words } from "../draft.ts";
import type { Progress } from "../progress.ts";
import { type Fact, factsOfKind } from "./facts.ts";
import type { Records } from "./records.ts";

/** The code is for traces, and the sentence for the model. */
export const OUTCOMES = {
  ok: "Done.",
  no_data: "Nothing was found.",
  not_accessible: "This customer has no order with that number. Do not guess why.",
  several_orders: "That number names several orders. Use the one that is meant, or ask.",
  not_linked: "This person is not linked to a customer, so no order can be read.",
  unknown_item: "The order has no such item_id. Its source lists them.",
  lookup_failed: "The records could not be read. Hand off if you cannot do without them.",
  invalid_arguments: "The call was wrong, and nothing was done.",
  not_allowed: "That tool cannot be used for this request.",
};

export interface ToolCall {
  name: string;
  input: unknown;
}

export interface ToolResult {
  outcome: keyof typeof OUTCOMES;
  /** More for the model, such as what exactly was wrong. */
  detail?: string;
  facts?: Fact[];
  note?: string;
  procedure?: OwnProcedure;
  language?: Language;
  /** Either ends the turn, unless another call's result has yet to be read. */
  arranges?: Arrangements;
  words?: Words;
}

export const NOT_LINKED: ToolResult = { outcome: "not_linked", arranges: { needsLink: true } };

/** A tool names its outcome only when something was wrong. */
export type Done = Partial<ToolResult>;
type Ran = Promise<Done> | Done;
type Input<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  input: z.ZodObject;
  run(input: Input<Shape>, records: Records, progress: Progress): Ran;
}

export function tool<Shape extends z.ZodRawShape>(description: string, shape: Shape, run: Tool<Shape>["run"]): Tool {
  // Strict, so that a merchant, customer or amount slipped in is refused rather than ignored.
  return { description, input: z.strictObject(shape), run };
}

/** A tool on one of the customer's own orders. */
export function orderTool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (order: Order, input: Input<Shape>, records: Records) => Ran,
): Tool {
  return tool(description, { order_id, ...shape } as { order_id: typeof order_id }, (input, records) =>
    withOrder(records, input.order_id, (order) => run(order, input as never, records)),
  );
}

export async function withOrder(records: Records, written: string, use: (order: Order) => Ran): Promise<Done> {
  if (!records.isLinked) return NOT_LINKED;
  const found = await records.ordersCalled(written);
  if (found.length <= 1) return found[0] ? use(found[0]) : { outcome: "not_accessible" };
  const described = await Promise.all(found.map((order) => records.describe(order)));
  return { outcome: "several_orders", facts: factsOfKind(described.flat(), "order") };
}
