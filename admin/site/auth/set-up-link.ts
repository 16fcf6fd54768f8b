import { createHash, randomBytes, randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { listMerchantIds } from "../../../core/merchants/merchants.ts";
import type { Store, Tx } from "../../../core/platform/db/store.ts";
import { signInVerifications as links } from "./tables.ts";

export const SET_UP_LINK_PATH = "/admin/setup/start";

const KIND = "set-up link";
/** It ends when it is used, and not with time. */
const NEVER = new Date("2999-01-01");

const isSetUpLink = eq(links.identifier, KIND);
const digestOf = (token: string): string => createHash("sha256").update(token).digest("hex");

/** Null once there is a merchant. Links from earlier starts stay good. */
export async function issueSetUpLink(store: Store, origin: string): Promise<string | null> {
  if ((await listMerchantIds(store)).length > 0) return null;
  const [token, now] = [randomBytes(24).toString("base64url"), store.clock()];
  await store.db.insert(links).values({
    id: randomUUID(),
    identifier: KIND,
    value: digestOf(token),
    createdAt: now,
    updatedAt: now,
    expiresAt: NEVER,
  });
  return `${origin}${SET_UP_LINK_PATH}?token=${token}`;
}

export async function isSetUpLinkGood(store: Store, token: string): Promise<boolean> {
  const known = await store.db.$count(links, and(isSetUpLink, eq(links.value, digestOf(token))));
  return known > 0 && (await listMerchantIds(store)).length === 0;
}

/** Spends every link. Of two people who press at once, one finds none left. */
export async function spendSetUpLinks(tx: Tx): Promise<boolean> {
  return (await tx.delete(links).where(isSetUpLink)).count > 0;
}
