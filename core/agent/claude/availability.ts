import { setTimeout as sleep } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { MINUTE_MS } from "../../values/dates.ts";
import type { ModelTrouble } from "../../wording/staff/model-trouble.ts";
import { ModelUnavailable } from "../assistant.ts";

const RETRY_AFTER_MS = 500;
/** The longest that a customer waits for a retry, or to learn whether a silent service is back. */
const PATIENCE_MS = 2000;
const PAUSE_MAX_MS = 10 * MINUTE_MS;
const PROBE_TIMEOUT_MS = 10_000;

const TROUBLE_OF_STATUS: Record<number, ModelTrouble> = {
  401: "key",
  402: "billing",
  403: "key",
  404: "model",
  408: "outage",
  409: "outage",
  429: "rate_limit",
};

export function troubleOf(error: unknown): ModelTrouble {
  if (!(error instanceof Anthropic.APIError) || !error.status || error.status >= 500) return "outage";
  if (/spend_limit|billing|on_hold/.test(error.errorCode ?? "")) return "billing";
  return TROUBLE_OF_STATUS[error.status] ?? "request";
}

/** How long the service asks us to wait, or null when the same request would only fail again. */
function retryDelayOf(error: unknown): number | null {
  if (!(error instanceof Anthropic.APIError) || !["outage", "rate_limit"].includes(troubleOf(error))) return null;
  const header = (name: string): string => error.headers?.get(name) ?? "";
  if (header("x-should-retry") === "false") return null;
  const after = header("retry-after");
  const asked = Number(header("retry-after-ms")) || Number(after) * 1000 || Date.parse(after) - Date.now();
  return asked > 0 ? asked : RETRY_AFTER_MS;
}

type Send<T> = (signal: AbortSignal) => Promise<T>;

/** Remembers that the service is silent or has asked for a pause, so that only the first customer waits on it. */
export class Availability {
  readonly #probe: Send<unknown>;
  #pause = { until: 0, trouble: "outage" as ModelTrouble };
  #isSilent = false;
  #probing: Promise<unknown> | null = null;

  constructor(probe: Send<unknown>) {
    this.#probe = probe;
  }

  /** Tries twice at most. The SDK's own retry is off, since it would sleep for as long as it is told to. */
  async call<T>(send: Send<T>, timeoutMs: number, overtaken?: AbortSignal): Promise<T> {
    if (Date.now() < this.#pause.until) throw new ModelUnavailable(this.#pause.trouble);
    if (this.#isSilent && !(await this.#answersAgain())) throw new ModelUnavailable("outage");
    const deadline = AbortSignal.timeout(Math.ceil(timeoutMs));
    const signal = AbortSignal.any(overtaken ? [deadline, overtaken] : [deadline]);
    try {
      return await send(signal).catch(async (error: unknown) => {
        const delayMs = retryDelayOf(error);
        if (delayMs === null || delayMs > Math.min(PATIENCE_MS, timeoutMs)) throw error;
        await sleep(delayMs, undefined, { signal });
        return send(signal);
      });
    } catch (error) {
      const trouble = troubleOf(error);
      const delayMs = retryDelayOf(error) ?? 0;
      if (delayMs > PATIENCE_MS) this.#pause = { until: Date.now() + Math.min(delayMs, PAUSE_MAX_MS), trouble };
      if (deadline.aborted || error instanceof Anthropic.APIConnectionTimeoutError) this.#isSilent = true;
      throw new ModelUnavailable(trouble, { cause: error });
    }
  }

  /** Any answer to a tiny request ends the silence, even a refusal. The probe outlasts the wait for it. */
  async #answersAgain(): Promise<boolean> {
    this.#probing ??= Promise.race([this.#sendProbe(), sleep(PATIENCE_MS, undefined, { ref: false })]);
    await this.#probing;
    return !this.#isSilent;
  }

  async #sendProbe(): Promise<void> {
    this.#isSilent = await this.#probe(AbortSignal.timeout(PROBE_TIMEOUT_MS)).then(
      () => false,
      (error: unknown) => !(error instanceof Anthropic.APIError && error.status),
    );
    this.#probing = null;
  }
}
