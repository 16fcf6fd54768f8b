import { z } from "zod";
import type { RuledKind } from "../policies/revisions/document.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import type { Order } from "../shop/tables.ts";

/** A model's way to a request. It only offers: the customer's own press makes the request. */
export interface RequestTool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  shape: Shape;
  /** The model is given it only while one of these rules is on. */
  rules?: readonly RuledKind[];
  /** Gives the request, or what is wrong with the call. One that names an order is read again with that order. */
  read(input: z.infer<z.ZodObject<Shape>>, order?: Order): ConfirmableRequest | string;
}

export function requestTool<Shape extends z.ZodRawShape>(tool: RequestTool<Shape>): RequestTool {
  return tool;
}

export const order_id = z.string().min(1).max(200);
export const unitsAffected = z.int().min(1).max(1_000_000).describe("The units affected, not those that remain");

// What is wrong with the details is for the plan to name, so these bounds only keep out the absurd.
export const text = z.string().max(500);
export const address = z.strictObject({
  name: text,
  line1: text,
  line2: text.optional(),
  city: text,
  region: text,
  postcode: text,
  country: text,
  phone: text.optional(),
});
