import { createHash, randomInt } from "node:crypto";
import { and, eq, gt, lte } from "drizzle-orm";
import { type Actor, audit } from "../merchants/audit.ts";
import type { Tx } from "../platform/db/store.ts";
import { DAY_MS, later } from "../values/dates.ts";
import { requireCustomer } from "./customers.ts";
import { linkPerson, meetSlackUser } from "./people.ts";
import { linkCodes } from "./tables.ts";

// No 0, O, 1, I or L. Twelve of these are 59 bits: too many to guess through a modal.
const ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const VALID_MS = 7 * DAY_MS;

function hashOf(code: string): string {
  return createHash("sha256")
    .update(
      code
        .normalize("NFKC")
        .toUpperCase()
        .replace(/[^A-Z0-9]/g, ""),
    )
    .digest("hex");
}

/** The merchant sends the code to its customer by a route that it already trusts. Only a hash is kept. */
export async function issueLinkCode(tx: Tx, actor: Actor, customerId: string): Promise<string> {
  await requireCustomer(tx, customerId);
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  const code = `${group()}-${group()}-${group()}`;
  await tx.delete(linkCodes).where(lte(linkCodes.expiresAt, tx.now));
  await tx.insert(linkCodes).values({ hash: hashOf(code), customerId, expiresAt: later(tx.now, VALID_MS) });
  await audit(tx, actor, "customer.code_issued", customerId);
  return code;
}

/** False for a code that is wrong, used or expired. */
export async function redeemLinkCode(tx: Tx, slackId: string, code: string): Promise<boolean> {
  const [redeemed] = await tx
    .delete(linkCodes)
    .where(and(eq(linkCodes.hash, hashOf(code)), gt(linkCodes.expiresAt, tx.now)))
    .returning();
  if (redeemed) await linkPerson(tx, `person:${(await meetSlackUser(tx, slackId)).id}`, slackId, redeemed.customerId);
  return redeemed !== undefined;
}
