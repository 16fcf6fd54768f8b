import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { App, HTTPReceiver, type Receiver, type ReceiverEvent, SocketModeReceiver } from "@slack/bolt";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { noteListening } from "../core/cases/inbox/outage-gaps.ts";
import { listMerchantIds } from "../core/merchants/merchants.ts";
import type { Store } from "../core/platform/db/store.ts";
import { errorCode, log } from "../core/platform/telemetry/log.ts";
import { acceptEvent } from "./events/accept.ts";
import { type OAuthOptions, oauthRoutes } from "./install.ts";
import { listenToApprovers } from "./interactions/approvers.ts";
import { listenToCustomers } from "./interactions/customers.ts";
import { listenToDesk } from "./interactions/desk.ts";
import { listenToHome } from "./interactions/home.ts";
import { type IssueSignInLink, listenToSignIn } from "./interactions/sign-in.ts";
import { listenToStaff } from "./interactions/staff.ts";
import { listenToLiveCheck } from "./live-check.ts";
import { OwnApps } from "./own-apps.ts";
import { type BotContext, clientOptions, quietLogger } from "./slack/client.ts";

export interface BotOptions extends BotContext {
  /** For events over HTTP. */
  signingSecret?: string;
  /** For events over Socket Mode. */
  appToken?: string;
  oauth?: OAuthOptions;
  issueSignInLink: IssueSignInLink;
}

export interface Bot {
  routes: Hono<{ Bindings: HttpBindings }>;
  /** Null when one app is set for every merchant. */
  ownApps: OwnApps | null;
  stop(): Promise<void>;
}

const HEARTBEAT_MS = 30_000;
const BODY_BYTES_MAX = 4 * 1024 * 1024;

/** Whoever holds an app's secret can say anything in Slack's name, so its listeners can reach no other merchant. */
function confined(store: Store, only: string): Store {
  const within: Store["within"] = (merchantId, work) =>
    merchantId === only ? store.within(only, work) : Promise.reject(new Error("This app is another merchant's"));
  return new Proxy(store, { get: (_store, name) => (name === "within" ? within : Reflect.get(store, name)) });
}

/** Bolt acknowledges an event before its listeners run, so a crash would lose it. This app stores it first. */
class StoringApp extends App {
  readonly #store: Store;
  readonly #only: string | undefined;

  constructor({ store: shared, apiUrl, issueSignInLink }: BotOptions, receiver: Receiver, only?: string) {
    super({
      receiver,
      logger: quietLogger,
      clientOptions: clientOptions(apiUrl),
      convoStore: false,
      // Each listener finds the merchant's token in the transaction that it needs anyway.
      authorize: async () => ({}),
    });
    const store = only ? confined(shared, only) : shared;
    this.#store = store;
    this.#only = only;
    listenToSignIn(this, store, issueSignInLink);
    for (const listen of [
      listenToApprovers,
      listenToCustomers,
      listenToStaff,
      listenToDesk,
      listenToHome,
      listenToLiveCheck,
    ])
      listen(this, store);
  }

  override async processEvent(event: ReceiverEvent): Promise<void> {
    const isEvent = event.body.type === "event_callback" || event.body.type === "app_rate_limited";
    // A look at App Home changes nothing, so there is nothing to lose.
    if (!isEvent || event.body.event?.type === "app_home_opened") return super.processEvent(event);
    await acceptEvent(this.#store, event.body, this.#only).catch((error: unknown) => {
      log.error({ code: errorCode(error) }, "event not stored; Slack will send it again");
      throw error;
    });
    await event.ack();
  }
}

export async function startBot(options: BotOptions): Promise<Bot> {
  const { store, apiUrl, signingSecret, appToken, oauth } = options;
  const routes: Bot["routes"] = new Hono();
  if (oauth) routes.route("/", oauthRoutes(options, oauth));
  if (signingSecret) {
    const receiver = new HTTPReceiver({ signingSecret, logger: quietLogger });
    new StoringApp(options, receiver);
    routes.post("/slack/events", ({ env }) => {
      receiver.requestListener(env.incoming, env.outgoing);
      return RESPONSE_ALREADY_SENT;
    });
  }
  const socket = appToken
    ? new SocketModeReceiver({
        appToken,
        logger: quietLogger,
        installerOptions: { clientOptions: { slackApiUrl: apiUrl } },
      })
    : null;
  if (socket) await new StoringApp(options, socket).start();
  const ownApps =
    signingSecret || appToken
      ? null
      : new OwnApps(options, (receiver, merchantId) => new StoringApp(options, receiver, merchantId));
  if (ownApps)
    routes.post("/slack/events", bodyLimit({ maxSize: BODY_BYTES_MAX }), async (c) => {
      const rawBody = Buffer.from(await c.req.arrayBuffer());
      const receiver = await ownApps.receiverFor(rawBody.toString(), c.env.incoming.headers);
      if (!receiver) return c.text("The signature matches no saved signing secret.", 401);
      receiver.requestListener(Object.assign(c.env.incoming, { rawBody }), c.env.outgoing);
      return RESPONSE_ALREADY_SENT;
    });

  const beat = async (): Promise<void> => {
    await ownApps?.refresh();
    const hearsAll = signingSecret || socket?.client.websocket?.isActive();
    for (const merchantId of hearsAll ? await listMerchantIds(store) : (ownApps?.listeningFor() ?? []))
      await store.within(merchantId, noteListening);
  };
  await beat();
  const heartbeat = setInterval(
    () => beat().catch((error: unknown) => log.warn({ code: errorCode(error) }, "heartbeat not saved")),
    HEARTBEAT_MS,
  );
  return {
    routes,
    ownApps,
    async stop() {
      clearInterval(heartbeat);
      await Promise.all([socket?.stop(), ownApps?.stop()]);
    },
  };
}
