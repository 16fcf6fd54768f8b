import { index, pgTable, uuid } from "drizzle-orm/pg-core";
import { proposals } from "../../approvals/tables.ts";
import { caseReference } from "../../cases/tables.ts";
import { owningMerchant } from "../../merchants/tables.ts";
import { ownMerchantOnly, sealed } from "../../platform/db/columns.ts";
import type { ConfirmableRequest } from "../../shop/order-request.ts";

export interface SealedRequest {
  request: ConfirmableRequest;
  /** Once this is gone, the proposal's fingerprint cannot be matched to a guessed address. */
  salt: string;
}

/** A request that holds an address or a tax number. Its proposal outlives the case, and this does not. */
export const actionDetails = pgTable(
  "action_details",
  {
    id: uuid()
      .primaryKey()
      .references(() => proposals.id),
    merchantId: owningMerchant(),
    caseId: caseReference().notNull(),
    sealed: sealed<SealedRequest>().notNull(),
  },
  (table) => [index().on(table.caseId), ownMerchantOnly()],
);
