import { randomBytes } from "node:crypto";
import type { SimulatedApp } from "./directory.ts";
import { Journal } from "./journal.ts";
import type { Transport } from "./transport.ts";

export interface Envelope {
  event_id: string;
  event_time: number;
  [field: string]: unknown;
}

/**
 * Slack retries at once, after a minute and after five, and with Delayed Events for a day.
 * The simulation goes on as long, but asks more often.
 */
const RETRY_AFTER_MS = [0, 3000];
const LATER_RETRIES_MS = 5000;
const RETRY_NUMBER_MAX = 3;
const RETRY_FOR_MS = 24 * 3600 * 1000;

/** Sends events to the app, and again until they are acknowledged, even across a restart. */
export class EventFeed {
  transport: Transport = async () => ({ ok: false });
  readonly #unacknowledged: Journal<Envelope>;
  readonly #stopping = new AbortController();

  constructor(path?: string) {
    this.#unacknowledged = new Journal(path);
  }

  get backlog(): number {
    return this.#unacknowledged.values().length;
  }

  connect(transport: Transport): void {
    this.transport = transport;
    for (const envelope of this.#unacknowledged.values()) void this.#deliver(envelope);
  }

  stop(): void {
    this.#stopping.abort();
  }

  /** Resolves after the first attempt, with whether it was acknowledged. */
  emit(app: SimulatedApp, event: Record<string, unknown>, overrides: Record<string, unknown> = {}): Promise<boolean> {
    const envelope = {
      type: "event_callback",
      event_id: `Ev${randomBytes(8).toString("hex").toUpperCase()}`,
      event_time: Math.floor(Date.now() / 1000),
      team_id: app.team_id,
      authorizations: [{ team_id: app.team_id, enterprise_id: null, user_id: app.user_id, is_bot: true }],
      event,
      ...overrides,
    };
    this.#unacknowledged.set(envelope.event_id, envelope);
    return this.#deliver(envelope);
  }

  async #deliver(envelope: Envelope, retry: number = 0): Promise<boolean> {
    const { ok } = await this.transport("event", envelope, Math.min(retry, RETRY_NUMBER_MAX));
    const { signal } = this.#stopping;
    if (signal.aborted) return ok;
    const isTooOld = retry >= RETRY_NUMBER_MAX && Date.now() - envelope.event_time * 1000 > RETRY_FOR_MS;
    if (ok || isTooOld) this.#forget(envelope);
    else
      setTimeout(
        () => signal.aborted || this.#deliver(envelope, retry + 1),
        RETRY_AFTER_MS[retry] ?? LATER_RETRIES_MS,
      ).unref();
    return ok;
  }

  #forget({ event_id }: Envelope): void {
    try {
      this.#unacknowledged.set(event_id, null);
    } catch {
      process.emitWarning("The simulated Slack will send an acknowledged event again at its next start");
    }
  }
}
