import { sql } from "drizzle-orm";
import { Hono } from "hono";
import { startBot } from "../../bot/app.ts";
import type { Assistant } from "../../core/agent/assistant.ts";
import type { Store } from "../../core/db/store.ts";

export interface ServiceParts {
  store: Store;
  assistant: Assistant;
  publicUrl: string;
  slack: { apiUrl: string; signingSecret?: string; appToken?: string; clientId?: string; clientSecret?: string };
}

export interface Service {
  routes: Hono;
  stop(): Promise<void>;
}

/** Every route that production serves. */
export async function assemble({ store, publicUrl, slack }: ServiceParts): Promise<Service> {
  const { clientId, clientSecret } = slack;
  const oauth = clientId && clientSecret ? { clientId, clientSecret, publicUrl } : undefined;
  const bot = await startBot({ store, ...slack, oauth });
  const routes = new Hono()
    .get("/healthz", (c) => c.json({ ok: true }))
    .get("/readyz", (c) =>
      store.db.execute(sql`select 1`).then(
        () => c.json({ ok: true }),
        () => c.json({ ok: false }, 503),
      ),
    )
    .route("/", bot.routes);
  return { routes, stop: bot.stop };
}
