import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { packageFile } from "../../core/platform/package-files.ts";

const FOLDER = packageFile("admin/site/assets");
const require = createRequire(import.meta.url);

const { version } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

/** Pages name the release, so that no browser pairs them with an earlier one's files. The rest may leave it out. */
export const ASSETS = `/admin/assets/${version}`;

/** The shared sheets come first, so that a page's own can outweigh them. */
export const STYLE_SHEETS: string[] = [
  ...new Set(["tokens.css", "base.css", "layout.css", "parts.css", ...readdirSync(FOLDER).sort()]),
].filter((name) => name.endsWith(".css"));

/** The one inline style that a page may hold: that of Turbo's progress bar. */
export const TURBO_STYLE = "'sha256-WAyOw4V+FqDc35lQPyRADLBWbuNK8ahvYEaQIYF1+Ps='";

const eitherWay = (file: string): string[] => [`/${version}/${file}`, `/${file}`];

export const assets: Hono = new Hono()
  .use(etag(), (c, next) => {
    c.header("cache-control", "no-cache");
    return next();
  })
  .on("GET", eitherWay("turbo.js"), serveStatic({ path: require.resolve("@hotwired/turbo/dist/turbo.es2017-esm.js") }))
  .on(
    "GET",
    eitherWay("inter.woff2"),
    serveStatic({ path: require.resolve("@fontsource-variable/inter/files/inter-latin-wght-normal.woff2") }),
  )
  .get(
    "/*",
    serveStatic({ root: FOLDER, rewriteRequestPath: (path) => path.replace(ASSETS, "").replace("/admin/assets", "") }),
  );
