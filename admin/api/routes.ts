import { z } from "@hono/zod-openapi";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { acceptStripeEvent } from "../../core/approvals/execution/provider-events.ts";
import { acceptShopifyWebhook } from "../../core/connectors/shopify/sync/webhooks.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { errorCode, log } from "../../core/platform/telemetry/log.ts";
import { InputError, parseInput } from "../../core/values/input-error.ts";
import { addActionRoutes } from "./actions.ts";
import { bodyAsJson, createApi, NotFound, requireKey } from "./calls.ts";
import { addCaseRoutes } from "./cases.ts";
import { addCatalogueRoutes } from "./catalogue.ts";
import { addCompanyRoutes } from "./companies.ts";
import { addCustomerRoutes } from "./customers.ts";
import { addDocumentRoutes } from "./documents.ts";
import { addOrderImportRoute, ORDER_IMPORT_PATH } from "./order-import.ts";
import { addOrderRoutes } from "./orders.ts";
import { addPriceRoutes } from "./prices.ts";
import { addRefundRoutes } from "./refunds.ts";
import { addReportRoutes } from "./reports.ts";

const MB = 1024 * 1024;

function limitedTo(megabytes: number): MiddlewareHandler {
  return bodyLimit({
    maxSize: megabytes * MB,
    onError: (c) => c.json({ error: `The body is larger than the limit of ${megabytes} MB` }, 413),
  });
}

const DOCUMENT = {
  openapi: "3.1.0",
  info: {
    title: "Qinghe",
    version: "1",
    description: "Amounts are integers in the currency's minor unit. Times are ISO 8601 with an offset.",
  },
  servers: [{ url: "/api/v1" }],
  security: [{ key: [] }],
};

export function apiRoutes(store: Store): Hono {
  const operations = createApi();
  for (const add of [
    addCustomerRoutes,
    addCompanyRoutes,
    addOrderRoutes,
    addDocumentRoutes,
    addCatalogueRoutes,
    addPriceRoutes,
    addRefundRoutes,
    addActionRoutes,
    addCaseRoutes,
    addReportRoutes,
  ])
    add(operations);
  addOrderImportRoute(operations, store);
  operations.openAPIRegistry.registerComponent("securitySchemes", "key", { type: "http", scheme: "bearer" });

  const api = new Hono()
    // A document of 20 MB takes 27 in base64.
    .use((c, next) => limitedTo(c.req.path.endsWith("/documents") ? 28 : 20)(c, next))
    .get("/openapi.json", (c) => c.json(operations.getOpenAPI31Document(DOCUMENT)))
    .post("/shopify/:merchant", async (c) => {
      const isSigned = await acceptShopifyWebhook(store, parseInput(z.string(), c.req.param("merchant")), {
        topic: c.req.header("x-shopify-topic") ?? "",
        signature: c.req.header("x-shopify-hmac-sha256") ?? "",
        body: Buffer.from(await c.req.arrayBuffer()),
      });
      return isSigned ? c.json({ ok: true }) : c.json({ error: "The signature does not match" }, 401);
    })
    .post("/stripe/:merchant", async (c) => {
      const isSigned = await acceptStripeEvent(
        store,
        parseInput(z.string(), c.req.param("merchant")),
        await c.req.text(),
        c.req.header("stripe-signature") ?? "",
      );
      return isSigned ? c.json({ ok: true }) : c.json({ error: "The signature does not match" }, 400);
    });

  const addresses = new Map(operations.routes.map(({ method, path }) => [`${method} ${path}`, { method, path }]));
  for (const { method, path } of addresses.values()) {
    api.on(method, path, requireKey(store));
    if (path !== ORDER_IMPORT_PATH) api.on(method, path, bodyAsJson);
  }

  return api
    .route("/", operations)
    .all("*", (c) => c.json({ error: "No such operation; see /api/v1/openapi.json" }, 404))
    .onError((error, c) => {
      if (error instanceof NotFound) return c.json({ error: error.message }, 404);
      if (error instanceof InputError) return c.json({ error: error.message }, 400);
      if (error instanceof HTTPException && error.status === 400)
        return c.json({ error: "The body is not valid JSON" }, 400);
      log.error({ route: c.req.routePath, code: errorCode(error) }, "API call failed");
      return c.json({ error: "Something went wrong on our side; nothing was changed" }, 500);
    });
}
