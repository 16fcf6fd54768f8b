import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { setCookie } from "hono/cookie";
import { chatHandlers } from "../../bot/jobs.ts";
import { openId, VISITOR_COOKIE } from "../../bot/workspace/openid.ts";
import { signedHttp } from "../../bot/workspace/transport.ts";
import { Workspace } from "../../bot/workspace/workspace.ts";
import type { AssistantChoice } from "../../core/agent/choice.ts";
import { learnInBackground } from "../../core/agent/offline/assistant.ts";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import { Store } from "../../core/platform/db/store.ts";
import { describeSearchModel, searchModel } from "../../core/platform/embeddings/search-model.ts";
import type { KeySource } from "../../core/platform/keys/key-source.ts";
import { startWorker } from "../../core/worker.ts";
import { type Listener, listen, type Running } from "../cli/listener.ts";
import { describeFailure } from "../cli/output.ts";
import { assemble } from "../cli/service.ts";
import { rememberWantedPage } from "../site/auth/way-back.ts";
import { withQuery } from "../site/visit.ts";
import { demoDirectory } from "./cast.ts";
import { prepareDemoDatabase } from "./database.ts";
import { lockDemoFolder } from "./folder-lock.ts";
import { withRegulars } from "./history/regulars.ts";
import { showInWorkspace } from "./history/threads.ts";
import { showStaffIn } from "./staff-language.ts";
import { demoTour } from "./tour.ts";
import { ownPagesOnly, workspaceRoutes } from "./workspace-routes.ts";

export interface DemoOptions {
  url: string;
  keys: KeySource;
  dataDir: string;
  assistant: AssistantChoice;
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
  const { createdAt, timeZone } = await store.within("qinghe", async (tx) => {
    await showInWorkspace(tx, workspace);
    return currentMerchant(tx);
  });
  const slack = {
    apiUrl: `${origin}/demo/slack/api/`,
    signingSecret,
    clientId: client.id,
    clientSecret: client.secret,
  };
  const service = await assemble({ store, assistant, publicUrl: origin, slack });

  const app = new Hono()
    .use(ownPagesOnly(origin))
    .get("/", (c) => c.redirect("/demo"))
    .get("/demo/sign-in", (c) => {
      setCookie(c, VISITOR_COOKIE, c.req.query("user") ?? "UADMIN", {
        path: "/demo/slack",
        httpOnly: true,
        sameSite: "Lax",
      });
      rememberWantedPage(c, origin, c.req.query("next") ?? "/admin");
      return c.redirect(withQuery("/admin/sign-in/slack", { lang: c.req.query("lang") }));
    })
    .post("/demo/api/language/:language{(?:en|zh)}", async (c) => {
      await store.within("qinghe", (tx) => showStaffIn(tx, c.req.param("language")));
      return c.json({ ok: true });
    })
    .get("/demo/api/search-model", (c) =>
      c.json({ phase: searchModel().phase, en: describeSearchModel("en"), zh: describeSearchModel("zh") }),
    )
    .post("/demo/api/reset", (c) =>
      startOver().then(
        () => c.json({ ok: true }),
        (error: unknown) => c.json({ error: describeFailure(error) }, 409),
      ),
    )
    .route("/demo/slack", openId(workspace, client))
    .route("/", workspaceRoutes(workspace, origin, { tour: demoTour(createdAt, timeZone) }))
    .route("/", service.routes);

  // On a busy machine, learning would keep the first press from being acknowledged in time.
  await learnInBackground();
  // Nothing is awaited between these two, so whoever finds the demo ready finds its Slack connected.
  server.answerWith(app);
  workspace.feed.connect(signedHttp(`${origin}/slack/events`, signingSecret));
  const worker = await startWorker({ store, assistant, chat: chatHandlers({ store, apiUrl: slack.apiUrl }) });
  const background = alongside?.(store);
  return {
    async stop() {
      await Promise.all([worker.stop(), background?.stop()]);
      // Until the next workspace is ready, nothing may be written to this one or listen to it.
      server.answerWith(new Hono().all("*", (c) => c.json({ error: "The demo is starting over" }, 503)));
      workspace.close();
      await service.stop();
      await store.close();
    },
  };
}
