import { z } from "@hono/zod-openapi";
import { saveCustomers } from "../../core/customers/customers.ts";
import type { Tx } from "../../core/platform/db/store.ts";
import { noteArrival } from "../../core/shop/arrivals.ts";
import { findOrder, typedOtherwise } from "../../core/shop/lookups.ts";
import { itemQuantitySchema, orderSchema, shipmentEventSchema } from "../../core/shop/order.ts";
import { recordDelivery, recordShipmentEvent, stateReturned } from "../../core/shop/orders.ts";
import { impossibilitiesIn } from "../../core/shop/saving/impossible.ts";
import { saveOrders } from "../../core/shop/saving/upsert.ts";
import { type Api, answers, batchOf, DONE, doneSchema, idInPath, jsonBody, NotFound, PER_CALL_MAX } from "./calls.ts";

const eventSchema = shipmentEventSchema.extend({
  trackingNumber: shipmentEventSchema.shape.text,
  delivered: z.boolean().default(false),
});

const CONDITIONS = ["good", "damaged"] as const;
const receivedSchema = itemQuantitySchema.extend({ condition: z.enum(CONDITIONS).default("good") });

const orderIds = z.array(z.string());
const idsOf = (found: { orderId: string }[]): string[] => [...new Set(found.map(({ orderId }) => orderId))];

export async function existingOrder(tx: Tx, id: string): Promise<string> {
  const held = (await findOrder(tx, id))?.id ?? (await typedOtherwise(tx, [id])).get(id);
  if (!held) throw new NotFound(`There is no order "${id}"`);
  return held;
}

export function addOrderRoutes(api: Api): void {
  api.openapi(
    {
      method: "put",
      path: "/orders",
      summary: "Add or replace orders: all of them, or none. `correct` also takes back a status or a refund",
      request: { body: jsonBody(z.object({ orders: batchOf(orderSchema), correct: z.boolean().default(false) })) },
      responses: answers(
        z.object({
          added: z.int(),
          changed: z.int(),
          unchanged: z.int(),
          moved: orderIds,
          heldBack: orderIds,
          corrected: orderIds,
        }),
      ),
    },
    async (c) => {
      const { orders, correct } = c.req.valid("json");
      const { moved, heldBack, corrected, ...counts } = await c.var.within(async (tx) => {
        const [fault] = orders.flatMap((order, n) =>
          impossibilitiesIn(order, tx.now).map((each) => each.at(`orders.${n}`)),
        );
        if (fault) throw fault;
        await saveCustomers(
          tx,
          orders.flatMap(({ customerId }) => (customerId ? [{ id: customerId }] : [])),
        );
        const saved = await saveOrders(tx, orders, { actor: c.var.actor, correct });
        await noteArrival(tx, "api");
        return saved;
      });
      return c.json({ ...counts, moved: idsOf(moved), heldBack: idsOf(heldBack), corrected: idsOf(corrected) }, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/orders/{id}/shipment-events",
      summary: "Record a carrier's event; `delivered` starts the refund window of what that parcel holds",
      request: { params: idInPath, body: jsonBody(eventSchema) },
      responses: answers(doneSchema),
    },
    async (c) => {
      const { trackingNumber, delivered, ...event } = c.req.valid("json");
      await c.var.within(async (tx) => {
        const id = await existingOrder(tx, c.req.valid("param").id);
        await recordShipmentEvent(tx, id, trackingNumber, event, { isDelivery: delivered });
        const isUnderWay = (await findOrder(tx, id))?.shipments.some(
          ({ lines, deliveredAt }) => lines?.length && !deliveredAt,
        );
        if (delivered && !isUnderWay) await recordDelivery(tx, c.var.actor, id, new Date(event.at));
      });
      return c.json(DONE, 200);
    },
  );

  api.openapi(
    {
      method: "put",
      path: "/orders/{id}/returned",
      summary: "State how many of each item have come back in all, by condition; safe to repeat",
      request: { params: idInPath, body: jsonBody(z.object({ items: z.array(receivedSchema).max(PER_CALL_MAX) })) },
      responses: answers(doneSchema),
    },
    async (c) => {
      const { items } = c.req.valid("json");
      const [good = [], damaged] = CONDITIONS.map((wanted) => items.filter(({ condition }) => condition === wanted));
      await c.var.within(async (tx) =>
        stateReturned(tx, c.var.actor, await existingOrder(tx, c.req.valid("param").id), good, damaged),
      );
      return c.json(DONE, 200);
    },
  );
}
