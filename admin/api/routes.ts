import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { acceptStripeEvent } from "../../core/connectors/stripe/webhook.ts";
import { findApiKey } from "../../core/merchants/api-keys.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { errorCode, log } from "../../core/platform/telemetry/log.ts";
import { InputError } from "../../core/values/input-error.ts";
import { openApiDocument } from "./openapi.ts";
import { NotFound, operations } from "./operations.ts";

const BODY_BYTES_MAX = 20 * 1024 * 1024;

export function apiRoutes(store: Store): Hono {
  const api = new Hono()
    .use(
      bodyLimit({
        maxSize: BODY_BYTES_MAX,
        onError: (c) => c.json({ error: "The body is larger than the limit of 20 MB" }, 413),
      }),
    )
    .get("/openapi.json", (c) => c.json(openApiDocument()))
    .post("/stripe/:merchant", async (c) => {
      const isSigned = await acceptStripeEvent(
        store,
        c.req.param("merchant"),
        await c.req.text(),
        c.req.header("stripe-signature") ?? "",
      );
      return isSigned ? c.json({ ok: true }) : c.json({ error: "The signature does not match" }, 400);
    });

  for (const { method, path, run } of operations) {
    api.on(method, path, async (c) => {
      const key = await findApiKey(store, c.req.header("authorization")?.replace(/^Bearer /i, "") ?? "");
      if (!key)
        return c.json({ error: "Send a current API key as: Authorization: Bearer KEY" }, 401, {
          "www-authenticate": "Bearer",
        });
      const input: unknown = method === "get" ? c.req.query() : JSON.parse((await c.req.text()) || "{}");
      return c.json(
        (await store.within(key.merchantId, (tx) =>
          run(tx, input, { actor: `api:${key.id}`, id: c.req.param("id") ?? "" }),
        )) as object,
      );
    });
  }

  return api
    .all("*", (c) => c.json({ error: "No such operation; see /api/v1/openapi.json" }, 404))
    .onError((error, c) => {
      if (error instanceof NotFound) return c.json({ error: error.message }, 404);
      if (error instanceof InputError) return c.json({ error: error.message }, 400);
      if (error instanceof SyntaxError) return c.json({ error: "The body is not valid JSON" }, 400);
      log.error({ route: c.req.routePath, code: errorCode(error) }, "API call failed");
      return c.json({ error: "Something went wrong on our side; nothing was changed" }, 500);
    });
}
