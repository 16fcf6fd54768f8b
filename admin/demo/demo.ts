import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { setCookie } from "hono/cookie";
import { chatHandlers } from "../../bot/jobs.ts";
import { openId, VISITOR_COOKIE } from "../../bot/workspace/openid.ts";
import { pageApi } from "../../bot/workspace/page-api.ts";
import { signedHttp } from "../../bot/workspace/transport.ts";
import { webApi } from "../../bot/workspace/web-api.ts";
import { Workspace } from "../../bot/workspace/workspace.ts";
import type { Assistant } from "../../core/agent/assistant.ts";
import { Store } from "../../core/platform/db/store.ts";
import { describeSearchModel, searchModel } from "../../core/platform/embeddings/search-model.ts";
import type { KeySource } from "../../core/platform/keys/key-source.ts";
import { packageFile } from "../../core/platform/package-files.ts";
import { startWorker } from "../../core/worker.ts";
import { type Listener, listen, type Running } from "../cli/listener.ts";
import { describeFailure } from "../cli/output.ts";
import { assemble } from "../cli/service.ts";
import { demoDirectory } from "./cast.ts";
import { prepareDemoDatabase } from "./database.ts";
import { lockDemoFolder } from "./folder-lock.ts";
import { withRegulars } from "./history/regulars.ts";
import { showInWorkspace } from "./history/threads.ts";
import { suggestions } from "./suggestions.ts";

export interface DemoOptions {
  url: string;
  keys: KeySource;
  dataDir: string;
  assistant: Assistant;
  port: number;
  reset: boolean;
  /** Background work that lasts as long as each store, such as the search model's. */
  alongside?(store: Store): { stop(): Promise<void> };
}

/** The whole product on one loopback port, with a simulated Slack beside it that it reaches only over HTTP. */
export async function startDemo(options: DemoOptions): Promise<Running> {
  const unlock = await lockDemoFolder(options.dataDir);
  const server = await listen("127.0.0.1", options.port).catch(async (error: unknown) => {
    await unlock();
    throw error;
  });
  let running: { stop(): Promise<void> } | undefined;
  let resetting: Promise<void> | undefined;

  const run = async (reset: boolean): Promise<void> => {
    const folder = join(options.dataDir, "workspace");
    if (await prepareDemoDatabase(options.url, options.keys, reset)) rmSync(folder, { recursive: true, force: true });
    running = await runDemo(server, options, new Workspace(withRegulars(demoDirectory()), folder), startOver);
  };
  const startOver = (): Promise<void> => {
    resetting ??= (async () => {
      await running?.stop();
      await run(true).catch(async (error: unknown) => {
        await run(false);
        throw error;
      });
    })().finally(() => {
      resetting = undefined;
    });
    return resetting;
  };

  await run(options.reset).catch(async (error: unknown) => {
    await server.close();
    await unlock();
    throw error;
  });
  return {
    origin: server.origin,
    async stop() {
      await running?.stop();
      await server.close();
      await unlock();
    },
  };
}

async function runDemo(
  server: Listener,
  { url, keys, assistant, alongside }: DemoOptions,
  workspace: Workspace,
  startOver: () => Promise<void>,
): Promise<{ stop(): Promise<void> }> {
  const { origin } = server;
  const signingSecret = randomBytes(16).toString("hex");
  const client = {
    id: "demo",
    secret: randomBytes(16).toString("hex"),
    redirectUri: `${origin}/admin/auth/callback/slack`,
  };
  const store = await Store.open(url, keys);
  await store.within("qinghe", (tx) => showInWorkspace(tx, workspace));
  const slack = {
    apiUrl: `${origin}/demo/slack/api/`,
    signingSecret,
    clientId: client.id,
    clientSecret: client.secret,
  };
  const service = await assemble({ store, assistant, publicUrl: origin, slack });
  const assets = packageFile("bot/workspace/assets");

  const app = new Hono()
    .use(async (c, next) => {
      // The demo trusts whoever calls it, so a page from elsewhere must not be able to.
      const { host, pathname, search } = new URL(c.req.url);
      if (host !== new URL(origin).host && c.req.header("sec-fetch-mode") === "navigate")
        return c.redirect(`${origin}${pathname}${search}`);
      const isForeign =
        !/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host) ||
        (c.req.header("origin") ?? `http://${host}`) !== `http://${host}`;
      return isForeign ? c.text("The demo answers only its own pages.", 403) : next();
    })
    .get("/", (c) => c.redirect("/demo"))
    .on("GET", ["/demo", "/demo/"], serveStatic({ path: join(assets, "index.html") }))
    .get(
      "/demo/assets/*",
      serveStatic({ root: assets, rewriteRequestPath: (path) => path.replace("/demo/assets", "") }),
    )
    .get("/demo/sign-in", (c) => {
      setCookie(c, VISITOR_COOKIE, c.req.query("user") ?? "UADMIN", {
        path: "/demo/slack",
        httpOnly: true,
        sameSite: "Lax",
      });
      return c.redirect("/admin/sign-in/slack");
    })
    .get("/demo/api/suggestions", (c) => c.json({ suggestions }))
    .get("/demo/api/search-model", (c) =>
      c.json({ phase: searchModel().phase, en: describeSearchModel("en"), zh: describeSearchModel("zh") }),
    )
    .post("/demo/api/reset", (c) =>
      startOver().then(
        () => c.json({ ok: true }),
        (error: unknown) => c.json({ error: describeFailure(error) }, 409),
      ),
    )
    .route("/demo/api", pageApi(workspace))
    .route("/demo/slack", openId(workspace, client))
    .route("/demo/slack", webApi(workspace))
    .route("/", service.routes);

  // Nothing is awaited between these two, so whoever finds the demo ready finds its Slack connected.
  server.answerWith(app);
  workspace.feed.connect(signedHttp(`${origin}/slack/events`, signingSecret));
  const worker = await startWorker({ store, assistant, chat: chatHandlers({ store, apiUrl: slack.apiUrl }) });
  const background = alongside?.(store);
  return {
    async stop() {
      await Promise.all([worker.stop(), background?.stop()]);
      workspace.feed.stop();
      await service.stop();
      await store.close();
    },
  };
}
