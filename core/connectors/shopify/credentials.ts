import { z } from "zod";
import { saying } from "../../values/faults.ts";
import { errorOfStatus, ShopifyError } from "./errors.ts";

/** Takes the shop's handle, its address, or the address of a page in its admin. */
function domainIn(typed: string): string {
  const bare = typed.toLowerCase().replace(/^https?:\/\//, "");
  const host = /^admin\.shopify\.com\/store\/([^/?#]+)/.exec(bare)?.[1] ?? bare.replace(/\/.*/, "");
  return host.includes(".") ? host : `${host}.myshopify.com`;
}

/** Secrets are sent to this host, so it can only be one of Shopify's. */
export const domainSchema = z
  .string()
  .trim()
  .transform(domainIn)
  .refine(
    (host) => /^[a-z0-9][a-z0-9-]{0,62}\.myshopify\.com$/.test(host),
    saying("give the shop's address that ends in .myshopify.com", "请填写以 .myshopify.com 结尾的店铺地址"),
  );

/** An app's client id and secret, or an older app's lasting token. With a token, the secret only checks webhooks. */
export interface Credentials {
  domain: string;
  clientId?: string;
  clientSecret?: string;
  accessToken?: string;
  /** The stand-in that these were given for. It stays with them, so that they never go to the real Shopify. */
  apiUrl?: string;
}

const tokenSchema = z.object({ access_token: z.string().min(1), expires_in: z.number().positive() });

export async function requestToken(
  origin: string,
  { clientId = "", clientSecret = "" }: Credentials,
  signal: AbortSignal,
): Promise<z.infer<typeof tokenSchema>> {
  const unsent = (): never => {
    throw new ShopifyError("unsent", "no_answer");
  };
  const response = await fetch(`${origin}/admin/oauth/access_token`, {
    method: "POST",
    body: new URLSearchParams({ grant_type: "client_credentials", client_id: clientId, client_secret: clientSecret }),
    redirect: "manual",
    signal,
  }).catch(unsent);
  if (response.ok) return response.json().then(tokenSchema.parse).catch(unsent);
  // The format of a refusal is not documented, only its words.
  const named = /shop_not_permitted|app_not_installed/.exec(await response.text().catch(unsent))?.[0];
  if (named) throw new ShopifyError("refused", named);
  const { kind, code } = errorOfStatus(response.status === 400 ? 401 : response.status);
  throw new ShopifyError(kind === "unknown" ? "unsent" : kind, code);
}
