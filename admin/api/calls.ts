import { OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { findApiKey } from "../../core/merchants/api-keys.ts";
import type { Actor } from "../../core/merchants/audit.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { acceptParsed } from "../../core/values/input-error.ts";

interface ApiEnv {
  Variables: { actor: Actor; merchantId: string; within<T>(work: (tx: Tx) => Promise<T>): Promise<T> };
}

export type Api = OpenAPIHono<ApiEnv>;

export class NotFound extends Error {}

export function createApi(): Api {
  return new OpenAPIHono<ApiEnv>({ defaultHook: (parsed) => void acceptParsed(parsed) });
}

export function requireKey(store: Store): MiddlewareHandler<ApiEnv> {
  return async (c, next) => {
    const key = await findApiKey(store, c.req.header("authorization")?.replace(/^Bearer /i, "") ?? "");
    if (!key)
      return c.json({ error: "Send a current API key as: Authorization: Bearer KEY" }, 401, {
        "www-authenticate": "Bearer",
      });
    c.set("actor", `api:${key.id}`);
    c.set("merchantId", key.merchantId);
    c.set("within", (work) => store.within(key.merchantId, work));
    return next();
  };
}

/** A body is JSON whatever its header says, since `curl -d` calls it a form. An empty one is `{}`. */
export const bodyAsJson: MiddlewareHandler = async (c, next) => {
  if (c.req.method === "PUT" || c.req.method === "POST") {
    const body = (await c.req.raw.text()) || "{}";
    c.req.raw = new Request(c.req.url, { method: c.req.method, body, headers: { "content-type": "application/json" } });
  }
  await next();
};

type Json<Schema> = { content: { "application/json": { schema: Schema } } };

export function jsonBody<Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } {
  return { required: true, content: { "application/json": { schema } } };
}

function described<Schema>(description: string, schema: Schema): Json<Schema> & { description: string } {
  return { description, content: { "application/json": { schema } } };
}

const failure = z.object({ error: z.string() });
const FAILURES = {
  400: described("Refused; nothing changed", failure),
  401: described("The key is missing, wrong or revoked", failure),
  404: described("Not found", failure),
} satisfies RouteConfig["responses"];

export function answers<Schema extends z.ZodType>(
  schema: Schema,
): typeof FAILURES & { 200: Json<Schema> & { description: string } } {
  return { 200: described("Done", schema), ...FAILURES };
}

export const PER_CALL_MAX = 1000;

export function batchOf<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item).min(1).max(PER_CALL_MAX, "the limit is 1,000 a call");
}

export const DONE = { ok: true } as const;
export const doneSchema = z.object({ ok: z.literal(true) });
export const idInPath = z.object({ id: z.string() });
export const pageSchema = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  offset: z.coerce.number().int().min(0).default(0),
});
