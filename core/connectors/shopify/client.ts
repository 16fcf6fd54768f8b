import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Clock } from "../../platform/db/store.ts";
import { Budget, costSchema } from "./budget.ts";
import { type Credentials, domainSchema, requestToken } from "./credentials.ts";
import { errorOfStatus, ShopifyError } from "./errors.ts";

export const API_VERSION = "2026-10";

export interface Pace {
  /** Nobody is waiting, so it leaves points to those who are, and waits longer for its own. */
  background?: boolean;
}

export const BACKGROUND: Pace = { background: true };

const PACES = {
  prompt: { timeoutMs: 15_000, patienceMs: 5000 },
  background: { timeoutMs: 60_000, patienceMs: 120_000 },
};
const TOKEN_TIMEOUT_MS = 10_000;
const THROTTLED_WAIT_MS = 1000;
/** The part of a token's life after which it is renewed. */
const TOKEN_USE = 0.9;

const answerSchema = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(
      z.object({
        path: z.array(z.unknown()).nullish(),
        extensions: z.object({ code: z.string() }).partial().nullish(),
      }),
    )
    .default([]),
  extensions: z
    .object({
      cost: costSchema.optional().catch(undefined),
      search: z.array(z.object({ warnings: z.array(z.unknown()).optional() })).optional(),
    })
    .optional(),
});

type Answer = z.infer<typeof answerSchema>;

function errorIn({ data, errors, extensions }: Answer): ShopifyError | undefined {
  // Shopify ignores a search term that it does not know, and returns everything.
  if (extensions?.search?.some(({ warnings }) => warnings?.length))
    return new ShopifyError("refused", "search_ignored");
  const [first] = errors;
  if (!first) return undefined;
  const code = first.extensions?.code?.toLowerCase() ?? "invalid_query";
  if (code === "throttled") return new ShopifyError("throttled", code);
  // An error inside a result, such as a field that is denied, comes after a mutation has had its effect.
  const hasBegun = data !== undefined && errors.some(({ path }) => code !== "access_denied" || path?.length !== 1);
  return new ShopifyError(hasBegun || code === "internal_server_error" ? "unknown" : "refused", code);
}

/** One app's line to one shop. It sends a request again only when Shopify has said that it did not run. */
export class ShopifyClient {
  /** Differs from `API_VERSION` once Shopify has retired that. */
  servedVersion: string = API_VERSION;
  readonly #credentials: Credentials;
  readonly #origin: string;
  readonly #clock: Clock;
  readonly #budget = new Budget();
  #token: { value: string; renewAt: number } | undefined;
  #renewal: Promise<string> | undefined;

  constructor(credentials: Credentials, clock: Clock) {
    this.#credentials = credentials;
    this.#origin = new URL(credentials.apiUrl ?? `https://${domainSchema.parse(credentials.domain)}`).origin;
    this.#clock = clock;
  }

  /** Gives the answer's data, in which `userErrors` are ordinary fields. Throws only a `ShopifyError`. */
  async request<Shape extends z.ZodType>(
    query: string,
    variables: Record<string, unknown>,
    shape: Shape,
    { background = false }: Pace = {},
  ): Promise<z.output<Shape>> {
    const { timeoutMs, patienceMs } = PACES[background ? "background" : "prompt"];
    const giveUpAt = performance.now() + patienceMs;
    let [leastWaitMs, mayRenew] = [0, !this.#credentials.accessToken];
    for (;;) {
      const waitMs = Math.max(leastWaitMs, this.#budget.waitMs(query, background));
      if (performance.now() + waitMs > giveUpAt) throw new ShopifyError("throttled", "throttled");
      if (waitMs > 0) await sleep(waitMs);
      const token = await this.#currentToken();
      const answer = await this.#post(token, query, variables, timeoutMs);
      const error = answer instanceof ShopifyError ? answer : errorIn(answer);
      if (!error) {
        const parsed = shape.safeParse((answer as Answer).data);
        if (parsed.success) return parsed.data;
        throw new ShopifyError("unknown", "unexpected_answer");
      }
      if (error.kind === "throttled") leastWaitMs = THROTTLED_WAIT_MS;
      else if (error.code === "credentials_refused" && mayRenew) {
        mayRenew = false;
        if (this.#token?.value === token) this.#token = undefined;
      } else throw error;
    }
  }

  async #currentToken(): Promise<string> {
    if (this.#credentials.accessToken) return this.#credentials.accessToken;
    const now = this.#clock().getTime();
    if (this.#token && now < this.#token.renewAt) return this.#token.value;
    this.#renewal ??= requestToken(this.#origin, this.#credentials, AbortSignal.timeout(TOKEN_TIMEOUT_MS))
      .then(({ access_token: value, expires_in: seconds }) => {
        this.#token = { value, renewAt: now + seconds * 1000 * TOKEN_USE };
        return value;
      })
      .finally(() => {
        this.#renewal = undefined;
      });
    return this.#renewal;
  }

  async #post(
    accessToken: string,
    query: string,
    variables: Record<string, unknown>,
    timeoutMs: number,
  ): Promise<Answer | ShopifyError> {
    const { createAdminApiClient } = await import("@shopify/admin-api-client");
    const client = createAdminApiClient({
      storeDomain: this.#credentials.domain,
      apiVersion: API_VERSION,
      accessToken,
      // Its retries would send a mutation again after a lost answer.
      retries: 0,
      // It would print a warning about the version, worked out from today's date. Shopify's own header tells us.
      logger: () => {},
      customFetchApi: (url, init) => fetch(this.#origin + new URL(url).pathname, { ...init, redirect: "manual" }),
    });
    this.#budget.spend(query);
    try {
      const response = await client.fetch(query, { variables, signal: AbortSignal.timeout(timeoutMs) });
      const body = await response.text();
      if (!response.ok) return errorOfStatus(response.status);
      this.servedVersion = response.headers.get("x-shopify-api-version") ?? this.servedVersion;
      const answer = answerSchema.safeParse(JSON.parse(body)).data;
      if (answer?.extensions?.cost) this.#budget.note(query, answer.extensions.cost);
      return answer ?? new ShopifyError("unknown", "unexpected_answer");
    } catch {
      return new ShopifyError("unknown", "no_answer");
    }
  }
}
