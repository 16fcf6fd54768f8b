import { sql } from "drizzle-orm";
import { index, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant, ownMerchantOnly, position, rowId } from "../../platform/db/columns.ts";
import { owningMerchant } from "../tables.ts";
import type { WebhookEvent } from "./events.ts";

/** Why an attempt got no HTTP status. */
export type Silence = "timeout" | "unreachable" | "private_network";

/** One event on its way to one endpoint. Its id is the `webhook-id` of every attempt. */
export const webhookDeliveries = pgTable(
  "webhook_deliveries",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    position: position(),
    endpointId: uuid().notNull(),
    event: jsonb().$type<WebhookEvent>().notNull(),
    at: instant().notNull(),
    status: text().$type<"due" | "delivered" | "failed">().notNull(),
    /** Since it was made or last replayed. */
    attempts: integer().notNull().default(0),
    dueAt: instant().notNull(),
    httpStatus: integer(),
    silence: text().$type<Silence>(),
  },
  (table) => [
    index().on(table.merchantId, table.position),
    index().on(table.merchantId, table.at),
    index("webhook_deliveries_unfinished")
      .on(table.merchantId, table.status, table.dueAt)
      .where(sql`${table.status} <> 'delivered'`),
    ownMerchantOnly(),
  ],
);

export type Delivery = typeof webhookDeliveries.$inferSelect;
