import { WebAPIPlatformError, WebAPIRateLimitedError } from "@slack/web-api";
import { errorCode } from "../../core/platform/telemetry/log.ts";

/** `wait`: nothing happened, try later. `unknown`: it may have happened. `refused`: it never will, as things stand. */
export type Failure = { kind: "wait"; code: string; waitMs: number } | { kind: "unknown" | "refused"; code: string };

const TEMPORARY = ["ratelimited", "rate_limited", "service_unavailable", "org_login_required", "team_added_to_org"];
const UNCERTAIN = ["internal_error", "fatal_error", "request_timeout"];
const PAUSE_MS = 5000;

export const DEAD_TOKEN = ["invalid_auth", "token_revoked", "token_expired", "account_inactive"];

export function failureOf(error: unknown): Failure {
  if (error instanceof WebAPIRateLimitedError)
    return { kind: "wait", code: "ratelimited", waitMs: error.retryAfter * 1000 };
  if (!(error instanceof WebAPIPlatformError)) return { kind: "unknown", code: errorCode(error) };
  const code = error.data.error;
  if (TEMPORARY.includes(code)) return { kind: "wait", code, waitMs: PAUSE_MS };
  return { kind: UNCERTAIN.includes(code) ? "unknown" : "refused", code };
}
