import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { packageFile } from "../../core/platform/package-files.ts";

const FOLDER = packageFile("admin/site/assets");
const require = createRequire(import.meta.url);

/** The shared sheets come first, so that a page's own can outweigh them. */
export const STYLE_SHEETS: string[] = [
  ...new Set(["tokens.css", "base.css", "layout.css", "parts.css", ...readdirSync(FOLDER).sort()]),
].filter((name) => name.endsWith(".css"));

/** The one inline style that a page may hold: that of Turbo's progress bar. */
export const TURBO_STYLE = "'sha256-WAyOw4V+FqDc35lQPyRADLBWbuNK8ahvYEaQIYF1+Ps='";

export const assets: Hono = new Hono()
  // A browser asks whether its copy still holds, so that an upgrade never shows new pages in old styles.
  .use(etag(), (c, next) => {
    c.header("cache-control", "no-cache");
    return next();
  })
  .get("/turbo.js", serveStatic({ path: require.resolve("@hotwired/turbo/dist/turbo.es2017-esm.js") }))
  .get(
    "/inter.woff2",
    serveStatic({ path: require.resolve("@fontsource-variable/inter/files/inter-latin-wght-normal.woff2") }),
  )
  .get("/*", serveStatic({ root: FOLDER, rewriteRequestPath: (path) => path.replace("/admin/assets", "") }));
