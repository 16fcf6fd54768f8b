import { randomUUID } from "node:crypto";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { listen } from "../../../admin/cli/listener.ts";
import { prepare, run } from "./api/execute.ts";
import { loadSchema, VERSION } from "./api/schema.ts";
import { runDueJobs } from "./model/changes.ts";
import { newShop } from "./shop.ts";

export { ALL_SCOPES } from "./shop.ts";

const TOKEN_SECONDS = 86_399;

function hangUp(c) {
  c.env.outgoing.destroy();
  return RESPONSE_ALREADY_SENT;
}

function takeMishap(shop, fields) {
  const index = shop.mishaps.findIndex(({ on }) => !on || fields.includes(on));
  return index < 0 ? shop.otherMishap(fields) : shop.mishaps.splice(index, 1)[0].what;
}

async function grantToken(shop, c) {
  const isJson = c.req.header("content-type")?.includes("json");
  const form = isJson ? await c.req.json() : await c.req.parseBody();
  if (form.grant_type !== "client_credentials") return c.json({ error: "unsupported_grant_type" }, 400);
  if (form.client_id !== shop.clientId || form.client_secret !== shop.clientSecret)
    return c.json({ error: "invalid_client" }, 400);
  if (!shop.isInstalled) return c.json({ error: "app_not_installed" }, 400);
  if (!shop.isSameOrganisation) return c.json({ error: "shop_not_permitted" }, 400);
  const token = `token-${randomUUID()}`;
  shop.tokens.set(token, shop.now() + TOKEN_SECONDS * 1000);
  return c.json({ access_token: token, scope: shop.scopes.join(","), expires_in: TOKEN_SECONDS });
}

async function answerQuery(shop, schema, meter, c) {
  const token = c.req.header("x-shopify-access-token");
  if (!shop.isInstalled || !(token === shop.legacyToken || shop.tokens.get(token) > shop.now()))
    return c.json({ errors: "[API] Invalid API key or access token" }, 401);
  if (c.req.param("version") !== VERSION) return c.json({ errors: `The stand-in serves only ${VERSION}.` }, 404);
  c.header("x-shopify-api-version", shop.version ?? VERSION);
  const body = await c.req.json();
  runDueJobs(shop);
  const request = prepare(schema, body);
  const entry = { fields: request.fields, variables: body.variables, cost: 0 };
  shop.requests.push(entry);
  if (request.errors) {
    entry.refused = request.errors[0].message;
    return c.json({ errors: request.errors });
  }
  const mishap = takeMishap(shop, request.fields);
  if (mishap === "lost before") return hangUp(c);
  if (typeof mishap === "number") return c.json({ errors: "Unavailable" }, mishap);
  const failure = { errors: [{ message: "Internal error.", extensions: { code: "INTERNAL_SERVER_ERROR" } }] };
  if (mishap === "internal error") return c.json(failure);
  const result = run(shop, meter, request, mishap);
  entry.cost = result.extensions.cost.actualQueryCost ?? 0;
  if (result.errors) entry.refused = result.errors[0].extensions.code;
  if (typeof mishap === "function") await mishap();
  if (mishap === "lost after") return hangUp(c);
  return c.json(mishap === "internal error after" ? failure : result);
}

/** One shop on loopback. Every query runs against Shopify's own schema, and is refused where Shopify would. */
export async function startShopify(options = {}) {
  const schema = await loadSchema();
  const shop = newShop(options);
  const meter = { available: Number.POSITIVE_INFINITY, at: 0, realAt: 0 };
  const server = await listen("127.0.0.1", 0);
  server.answerWith(
    new Hono()
      .use((c, next) => {
        if (shop.down) return hangUp(c);
        return shop.status ? c.json({ errors: "Unavailable Shop" }, shop.status) : next();
      })
      .post("/admin/oauth/access_token", (c) => grantToken(shop, c))
      .post("/admin/api/:version/graphql.json", (c) => answerQuery(shop, schema, meter, c)),
  );
  return Object.assign(shop, { origin: server.origin, stop: server.close });
}
