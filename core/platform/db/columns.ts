import { sql } from "drizzle-orm";
import { bigint, type PgPolicy, pgPolicy, pgSchema, text, timestamp, uuid } from "drizzle-orm/pg-core";
import type { Sealed } from "../keys/keyring.ts";

export const APP_ROLE = "qinghe_app";
export const TRACE_ROLE = "qinghe_trace";

export const signInSchema = pgSchema("sign_in");

const currentMerchant = sql`current_setting('qinghe.merchant', true)`;

/** Filled from the transaction, so no insert can name the wrong merchant by mistake. */
export const merchantId = () => text().notNull().default(currentMerchant);
export const rowId = () => uuid().primaryKey().defaultRandom();
export const instant = () => timestamp({ withTimezone: true });
export const minorUnits = () => bigint({ mode: "number" });
export const position = () => bigint({ mode: "number" }).generatedAlwaysAsIdentity();

/** Always named `sealed`, beside an `id`: that is how key rotation finds every encrypted column. */
export const sealed = <T>() => text().$type<Sealed<T>>();

export function ownMerchantOnly(column: string = "merchant_id"): PgPolicy {
  const isOwn = sql`${sql.raw(column)} = ${currentMerchant}`;
  return pgPolicy("own_merchant_only", { using: isOwn, withCheck: isOwn });
}
