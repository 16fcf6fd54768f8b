import { isNotNull, sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, audit } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import { deleteSecret, saveSecret } from "../../platform/keys/secrets.ts";
import { orders } from "../../shop/tables.ts";
import { saying } from "../../values/faults.ts";
import { InputError, parseInput } from "../../values/input-error.ts";
import { troubleText } from "../../wording/staff/shopify.ts";
import { type Credentials, domainSchema } from "./credentials.ts";
import { ShopifyError } from "./errors.ts";
import { type Grants, hasScope, readGrants } from "./grants.ts";
import {
  clientFor,
  findConnection,
  lockConnection,
  requireConnection,
  type Shopify,
  showsMore,
  startOver,
} from "./shop.ts";
import { shopifyConnections, shopifyOrders } from "./tables.ts";

const secret = z
  .string()
  .trim()
  .regex(/^[!-~]{0,500}$/, saying("copy it whole, with no spaces", "请完整复制，不要包含空格"))
  .optional()
  .transform((text) => text || undefined);

const requestSchema = z.object({
  domain: domainSchema,
  clientId: secret,
  clientSecret: secret,
  accessToken: secret,
  takesTestOrders: z.boolean().optional(),
});

function credentialsIn({ domain, clientId, clientSecret, accessToken }: z.output<typeof requestSchema>): Credentials {
  if (accessToken && clientId) {
    const fault = new InputError("Give a client ID or an access token, not both", "客户端 ID 和访问令牌只能填写一项");
    throw fault.on("accessToken");
  }
  if (!accessToken && !(clientId && clientSecret)) {
    throw new InputError(
      "Give the app's client ID and secret, or an older app's access token",
      "请填写应用的客户端 ID 和密钥，或旧版应用的访问令牌",
    ).on(clientId ? "clientSecret" : "clientId");
  }
  return { domain, clientId, clientSecret, accessToken };
}

export function explained(error: unknown): never {
  if (!(error instanceof ShopifyError)) throw error;
  const { en, zh } = troubleText(error.code);
  throw new InputError(en, zh);
}

function refuseAnother(connected: { domain: string } | undefined, domain: string): void {
  if (!connected || connected.domain === domain) return;
  throw new InputError(
    `${connected.domain} is connected. Disconnect it first`,
    `已连接 ${connected.domain}，请先断开连接`,
  ).on("domain");
}

/** Saves the credentials only once the shop has taken them. New ones for the same shop keep the sync's place. */
export async function connectShopify(
  shopify: Shopify,
  actor: Actor,
  merchantId: string,
  input: Partial<z.input<typeof requestSchema>>,
): Promise<Grants> {
  const request = parseInput(requestSchema, input);
  const credentials = { ...credentialsIn(request), apiUrl: shopify.apiUrl };
  const { domain } = credentials;
  refuseAnother(await shopify.store.within(merchantId, findConnection), domain);
  const grants = await readGrants(clientFor(shopify.store, credentials)).catch(explained);
  if (!hasScope(grants, "read_orders")) {
    throw new InputError(
      "The app may not read orders. Give it the write_orders scope, or at least read_orders",
      "该应用无权读取订单。请为它添加 write_orders 权限，或至少添加 read_orders",
    );
  }
  await shopify.store.within(merchantId, async (tx) => {
    const before = await lockConnection(tx);
    refuseAnother(before, domain);
    const takesTestOrders = request.takesTestOrders ?? before?.takesTestOrders ?? false;
    const set = { grants, takesTestOrders, trouble: null, webhookUrl: null };
    if (before) await tx.update(shopifyConnections).set(set);
    else await tx.insert(shopifyConnections).values({ ...set, domain, polledAt: tx.now });
    if (before && (showsMore(grants, before.grants) || takesTestOrders > before.takesTestOrders)) await startOver(tx);
    await saveSecret(tx, "shopify_credentials", JSON.stringify(credentials));
    await audit(tx, actor, "shopify.connected", domain);
  });
  return grants;
}

/** The orders stay, as if they had been imported, and what is approved for them is no longer done in the shop. */
export async function disconnectShopify(tx: Tx, actor: Actor): Promise<void> {
  const connection = await requireConnection(tx);
  await tx.delete(shopifyConnections);
  await tx.delete(shopifyOrders);
  await deleteSecret(tx, "shopify_credentials");
  await tx
    .update(orders)
    .set({ shop: null, version: sql`${orders.version} + 1` })
    .where(isNotNull(orders.shop));
  await tx.enqueue("recheck_refunds", "all");
  await audit(tx, actor, "shopify.disconnected", connection.domain);
}
