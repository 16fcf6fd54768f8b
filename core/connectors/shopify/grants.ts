import { z } from "zod";
import type { Pace, ShopifyClient } from "./client.ts";
import { ShopifyError } from "./errors.ts";

/** What the shop lets this app see. */
export interface Grants {
  shopName: string;
  currency: string;
  scopes: string[];
  /** Buyers' names and addresses, which some plans withhold whatever the scopes. Null while there is no order to try. */
  readsBuyers: boolean | null;
  /** False for a shop without B2B, too. */
  readsCompanies: boolean;
  apiVersion: string;
}

/** A write scope includes its read. */
export function hasScope({ scopes }: Pick<Grants, "scopes">, scope: string): boolean {
  return scopes.includes(scope) || scopes.includes(scope.replace(/^read_/, "write_"));
}

const INSTALLATION =
  "query Installation { shop { name currencyCode } currentAppInstallation { accessScopes { handle } } }";
const installationSchema = z.object({
  shop: z.object({ name: z.string(), currencyCode: z.string() }),
  currentAppInstallation: z.object({ accessScopes: z.array(z.object({ handle: z.string() })) }),
});

const BUYER = `query Buyer {
  found: orders(first: 1, sortKey: ID, reverse: true) { nodes { email shippingAddress { name address1 zip phone } } }
}`;
const COMPANY = "query Company { found: companies(first: 1) { nodes { id } } }";
const foundSchema = z.object({ found: z.object({ nodes: z.array(z.unknown()) }) });

export async function readGrants(client: ShopifyClient, pace: Pace = {}): Promise<Grants> {
  const { shop, currentAppInstallation } = await client.request(INSTALLATION, {}, installationSchema, pace);
  const scopes = currentAppInstallation.accessScopes.map(({ handle }) => handle).sort();
  async function allows(scope: string, query: string): Promise<boolean | null> {
    if (!hasScope({ scopes }, scope)) return false;
    try {
      return (await client.request(query, {}, foundSchema, pace)).found.nodes.length > 0 || null;
    } catch (error) {
      if (error instanceof ShopifyError && error.code === "access_denied") return false;
      throw error;
    }
  }
  return {
    shopName: shop.name,
    currency: shop.currencyCode,
    scopes,
    readsBuyers: await allows("read_orders", BUYER),
    readsCompanies: (await allows("read_customers", COMPANY)) ?? true,
    apiVersion: client.servedVersion,
  };
}
