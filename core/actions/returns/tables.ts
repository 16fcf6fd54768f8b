import { index, pgTable, text } from "drizzle-orm/pg-core";
import { caseReference } from "../../cases/tables.ts";
import { owningMerchant } from "../../merchants/tables.ts";
import { instant, ownMerchantOnly, rowId, sealed } from "../../platform/db/columns.ts";

/** A parcel that a customer says is on its way back. They typed it, so it is case data. */
export const returnParcels = pgTable(
  "return_parcels",
  {
    id: rowId(),
    merchantId: owningMerchant(),
    caseId: caseReference().notNull(),
    orderId: text().notNull(),
    addedAt: instant().notNull(),
    sealed: sealed<{ trackingNumber: string; carrier?: string }>().notNull(),
  },
  (table) => [index().on(table.caseId), index().on(table.merchantId, table.orderId), ownMerchantOnly()],
);
