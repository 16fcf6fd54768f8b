import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { pageApi } from "../../bot/workspace/page-api.ts";
import { webApi } from "../../bot/workspace/web-api.ts";
import type { Workspace } from "../../bot/workspace/workspace.ts";
import { packageFile } from "../../core/platform/package-files.ts";
import type { Bilingual } from "../../core/values/language.ts";
import type { Tour } from "./tour.ts";

/** What the page shows besides its two Slack windows. */
export interface PageExtras {
  links?: { label: Bilingual; href: string }[];
  /** Only the demo has one. It brings "Start over" and the sign-in to the site. */
  tour?: Tour;
}

/** The simulated Slack trusts whoever calls it, so a page from elsewhere must not be able to. */
export function ownPagesOnly(origin: string): MiddlewareHandler {
  return async (c, next) => {
    const { host, pathname, search } = new URL(c.req.url);
    if (host !== new URL(origin).host && c.req.header("sec-fetch-mode") === "navigate")
      return c.redirect(`${origin}${pathname}${search}`);
    const isForeign =
      !/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host) ||
      (c.req.header("origin") ?? `http://${host}`) !== `http://${host}`;
    return isForeign ? c.text("The demo answers only its own pages.", 403) : next();
  };
}

/** The simulated Slack under /demo: its page, what the page calls, and its Web API at /demo/slack/api/. */
export function workspaceRoutes(workspace: Workspace, origin: string, extras: PageExtras = {}): Hono {
  const assets = packageFile("bot/workspace/assets");
  return new Hono()
    .use("/demo/*", ownPagesOnly(origin))
    .on("GET", ["/demo", "/demo/"], serveStatic({ path: join(assets, "index.html") }))
    .get(
      "/demo/assets/*",
      serveStatic({ root: assets, rewriteRequestPath: (path) => path.replace("/demo/assets", "") }),
    )
    .get("/demo/api/page", (c) => c.json(extras))
    .route("/demo/api", pageApi(workspace))
    .route("/demo/slack", webApi(workspace));
}
