import { Hono } from "hono";
import { startBot } from "../../bot/app.ts";
import { lookUpChannel } from "../../bot/slack/channels.ts";
import { listConnectChannels } from "../../bot/slack/connect-channels.ts";
import type { AssistantChoice } from "../../core/agent/choice.ts";
import type { Providers } from "../../core/connectors/provider.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { errorCode, log } from "../../core/platform/telemetry/log.ts";
import { defaultProviders } from "../../core/worker.ts";
import { apiRoutes } from "../api/routes.ts";
import { issueSignInLink } from "../site/auth/auth.ts";
import { adminSite } from "../site/site.tsx";
import { type Simulation, slackAccessOf } from "./slack-access.ts";

export interface ServiceParts {
  store: Store;
  assistant: AssistantChoice;
  publicUrl: string;
  providers?: Providers;
  webhookNetworks?: string[];
  shopifyUrl?: string;
  simulation?: Simulation;
  slack: { apiUrl: string; signingSecret?: string; appToken?: string; clientId?: string; clientSecret?: string };
}

export interface Service {
  routes: Hono;
  stop(): Promise<void>;
}

/** Every route that production serves. */
export async function assemble({
  store,
  assistant,
  publicUrl,
  slack,
  providers = defaultProviders(store),
  webhookNetworks,
  shopifyUrl,
  simulation,
}: ServiceParts): Promise<Service> {
  const { clientId, clientSecret } = slack;
  const oauth = clientId && clientSecret ? { clientId, clientSecret, publicUrl } : undefined;
  const bot = await startBot({
    store,
    ...slack,
    oauth,
    issueSignInLink: (who) => issueSignInLink(store, who, publicUrl),
  });
  const routes = new Hono()
    .get("/healthz", (c) => c.json({ ok: true }))
    .get("/readyz", async (c) => ((await store.isAnswering()) ? c.json({ ok: true }) : c.json({ ok: false }, 503)))
    .on("GET", ["/", "/admin/"], (c) => c.redirect("/admin"))
    .route("/", bot.routes)
    .route("/api/v1", apiRoutes(store))
    .route(
      "/admin",
      await adminSite({
        store,
        assistants: assistant,
        slackAccess: slackAccessOf({ store, apiUrl: slack.apiUrl }, bot.ownApps, simulation),
        providers,
        publicUrl,
        webhookNetworks,
        shopifyUrl,
        slack: oauth && { ...oauth, apiUrl: slack.apiUrl },
        listConnectChannels: (merchantId, skip) =>
          listConnectChannels({ store, apiUrl: slack.apiUrl }, merchantId, skip),
        lookUpChannel: (merchantId, id) => lookUpChannel({ store, apiUrl: slack.apiUrl }, merchantId, id),
      }),
    )
    .onError((error, c) => {
      // Hono's own handler would print the error, whose message may quote a query.
      log.error({ route: c.req.routePath, code: errorCode(error) }, "request failed");
      return c.text("Something went wrong.", 500);
    });
  return { routes, stop: bot.stop };
}
