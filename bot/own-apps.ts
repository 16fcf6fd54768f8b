import type { IncomingHttpHeaders } from "node:http";
import { HTTPReceiver, isValidSlackRequest, type Receiver, SocketModeReceiver } from "@slack/bolt";
import { listMerchantIds } from "../core/merchants/merchants.ts";
import { isAppToken, readSlackAppSecret } from "../core/merchants/set-up.ts";
import { errorCode, log } from "../core/platform/telemetry/log.ts";
import { type BotContext, clientOptions, quietLogger } from "./slack/client.ts";

interface OwnApp {
  secret: string;
  receiver: HTTPReceiver | SocketModeReceiver;
  /** A call signed with its secret has come, or its socket is open. */
  isHeard: boolean;
  opening?: Promise<void>;
}

/** The Slack apps whose secrets merchants saved on the site. Each is heard for its own merchant alone. */
export class OwnApps {
  readonly #bot: BotContext;
  readonly #attach: (receiver: Receiver, merchantId: string) => void;
  readonly #apps = new Map<string, OwnApp>();
  #reading: Promise<void> = Promise.resolve();
  #nextReading: Promise<void> | undefined;
  #isStopped = false;

  constructor(bot: BotContext, attach: (receiver: Receiver, merchantId: string) => void) {
    this.#bot = bot;
    this.#attach = attach;
  }

  /** Follows what is saved now, and opens any socket that is closed. All who ask meanwhile share one more reading. */
  refresh(): Promise<void> {
    this.#nextReading ??= this.#reading.then(() => {
      this.#nextReading = undefined;
      this.#reading = this.#read().catch((error: unknown) =>
        log.warn({ code: errorCode(error) }, "merchants' Slack apps not read"),
      );
      return this.#reading;
    });
    return this.#nextReading;
  }

  isHeard(merchantId: string): boolean {
    return this.#apps.get(merchantId)?.isHeard ?? false;
  }

  /** Resolves once its socket has opened or failed to. */
  async opened(merchantId: string): Promise<void> {
    await this.#apps.get(merchantId)?.opening;
  }

  /** The merchants whose events would arrive now. */
  listeningFor(): string[] {
    return [...this.#apps].flatMap(([id, { secret, isHeard }]) => (isHeard || !isAppToken(secret) ? id : []));
  }

  usersOf(secret: string): string[] {
    return [...this.#apps].flatMap(([id, app]) => (app.secret === secret ? id : []));
  }

  /** The signature tells whose app is calling. One that fits none may be of a secret that another process saved. */
  async receiverFor(body: string, given: IncomingHttpHeaders): Promise<HTTPReceiver | undefined> {
    const headers = {
      "x-slack-signature": String(given["x-slack-signature"]),
      "x-slack-request-timestamp": Number(given["x-slack-request-timestamp"]),
    };
    const find = (): OwnApp | undefined =>
      [...this.#apps.values()].find(
        ({ secret }) => !isAppToken(secret) && isValidSlackRequest({ signingSecret: secret, body, headers }),
      );
    const app = find() ?? (await this.refresh().then(find));
    if (!(app?.receiver instanceof HTTPReceiver)) return undefined;
    app.isHeard = true;
    return app.receiver;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.refresh();
    for (const merchantId of [...this.#apps.keys()]) await this.#drop(merchantId);
  }

  async #read(): Promise<void> {
    if (this.#isStopped) return;
    const { store } = this.#bot;
    for (const merchantId of await listMerchantIds(store)) {
      const secret = await store.within(merchantId, readSlackAppSecret);
      if (this.#apps.get(merchantId)?.secret !== secret) await this.#drop(merchantId);
      if (secret) this.#open(merchantId, this.#apps.get(merchantId) ?? this.#add(merchantId, secret));
    }
  }

  #add(merchantId: string, secret: string): OwnApp {
    const receiver = isAppToken(secret)
      ? new SocketModeReceiver({
          appToken: secret,
          logger: quietLogger,
          // The SDK's own reconnection ends the process, and so every merchant's service, once a token is revoked.
          autoReconnectEnabled: false,
          installerOptions: { clientOptions: clientOptions(this.#bot.apiUrl) },
        })
      : new HTTPReceiver({ signingSecret: secret, logger: quietLogger });
    const app: OwnApp = { secret, receiver, isHeard: false };
    if (receiver instanceof SocketModeReceiver)
      receiver.client.on("disconnected", () => {
        if (app.isHeard) void this.refresh();
        app.isHeard = false;
      });
    this.#attach(receiver, merchantId);
    this.#apps.set(merchantId, app);
    return app;
  }

  #open(merchantId: string, app: OwnApp): void {
    if (app.isHeard || !(app.receiver instanceof SocketModeReceiver)) return;
    app.opening ??= app.receiver
      .start()
      .then(
        () => {
          app.isHeard = true;
        },
        (error: unknown) => log.warn({ merchantId, code: errorCode(error) }, "Slack's socket did not open"),
      )
      .finally(() => {
        app.opening = undefined;
      });
  }

  async #drop(merchantId: string): Promise<void> {
    const receiver = this.#apps.get(merchantId)?.receiver;
    this.#apps.delete(merchantId);
    if (receiver instanceof SocketModeReceiver) await receiver.stop();
  }
}
