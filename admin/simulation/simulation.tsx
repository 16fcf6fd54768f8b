import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { simulatedApiAt } from "../../bot/slack/client.ts";
import { signedHttp } from "../../bot/workspace/transport.ts";
import { Workspace } from "../../bot/workspace/workspace.ts";
import { findInstallation, isSimulated } from "../../core/merchants/installations.ts";
import { listMerchantIds } from "../../core/merchants/merchants.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { InputError } from "../../core/values/input-error.ts";
import type { Config } from "../cli/config.ts";
import type { Simulation } from "../cli/slack-access.ts";
import { lockDemoFolder } from "../demo/folder-lock.ts";
import { ownPagesOnly, workspaceRoutes } from "../demo/workspace-routes.ts";
import { AppPage, type AppSecrets } from "./app-page.tsx";
import { simulatedDirectory } from "./directory.ts";

export interface SimulatedSlack extends Simulation {
  apiUrl: string;
  /** The service's routes with the workspace's beside them. Events begin to flow once they are being served. */
  around(service: Hono): Hono;
  connect(): void;
  stop(): Promise<void>;
}

const LINKS = [
  { label: { en: "The app's secrets", zh: "应用的密钥" }, href: "/demo/app" },
  { label: { en: "Set-up", zh: "初始设置" }, href: "/admin/setup" },
];

const FOR_REAL_SLACK = ["QINGHE_PUBLIC_URL", "SLACK_SIGNING_SECRET", "SLACK_APP_TOKEN", "SLACK_CLIENT_ID"] as const;

/** Whoever can open the simulated workspace can be anyone in it, an admin included. */
export function refuseUnlessPrivate(config: Config, host: string): void {
  if (host !== "127.0.0.1")
    throw new InputError("The simulated Slack has no passwords, so it stays on 127.0.0.1. Leave out --host.");
  const given = FOR_REAL_SLACK.filter((name) => config[name]);
  if (given.length > 0)
    throw new InputError(`The simulated Slack cannot run with ${given.join(" and ")} set. Leave out one or the other.`);
}

/** A Slack workspace for a merchant's own set-up, on the service's port and kept in its data folder. */
export async function simulateSlack(
  store: Store,
  { dataDir, origin, accounts }: { dataDir: string; origin: string; accounts: number },
): Promise<SimulatedSlack> {
  for (const merchantId of await listMerchantIds(store)) {
    const installation = await store.within(merchantId, findInstallation);
    if (installation && !isSimulated(installation.teamId))
      throw new InputError(
        `"${merchantId}" is connected to real Slack, so leave out --simulate-slack, or use another folder.`,
      );
  }
  const unlock = await lockDemoFolder(dataDir);
  const folder = join(dataDir, "simulated-slack");
  const { accounts: count, ...secrets } = keptApp(folder, accounts);
  const workspace = new Workspace(simulatedDirectory(secrets.botToken, count), folder);
  const transport = signedHttp(`${origin}/slack/events`, secrets.signingSecret);
  const verifyRequestUrl = async (): Promise<void> =>
    void (await transport("event", { type: "url_verification", challenge: "simulated" }));
  return {
    apiUrl: simulatedApiAt(origin),
    signingSecret: secrets.signingSecret,
    verifyRequestUrl,
    around: (service) =>
      new Hono()
        .use(ownPagesOnly(origin))
        .get("/demo/app", (c) => c.html(<AppPage {...secrets} />, 200, { "cache-control": "no-store" }))
        .route("/", workspaceRoutes(workspace, origin, { links: LINKS }))
        .route("/", service),
    connect() {
      workspace.feed.connect(transport);
      void verifyRequestUrl();
    },
    async stop() {
      workspace.close();
      await unlock();
    },
  };
}

/** The secrets never change, and the workspace never shrinks, since the merchant may have bound any of it. */
function keptApp(folder: string, accounts: number): AppSecrets & { accounts: number } {
  const file = join(folder, "app.json");
  const hex = (): string => randomBytes(16).toString("hex");
  const before = existsSync(file)
    ? JSON.parse(readFileSync(file, "utf8"))
    : { botToken: `xoxb-simulated-${hex()}`, signingSecret: hex(), accounts };
  const app = { ...before, accounts: Math.max(before.accounts, accounts) };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(file, JSON.stringify(app), { mode: 0o600, flush: true });
  return app;
}
