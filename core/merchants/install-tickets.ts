import type { Store } from "../platform/db/store.ts";
import { MINUTE_MS } from "../values/dates.ts";
import type { Actor } from "./audit.ts";

const VALID_MS = 30 * MINUTE_MS;
const BOUND_TO = "slack install ticket";

interface Ticket {
  merchantId: string;
  actor: Actor;
  expiresAt: number;
}

/** Carries an admin's authority through Slack's OAuth flow, so that nobody else can attach a workspace. */
export function issueInstallTicket(store: Store, merchantId: string, actor: Actor): string {
  const ticket: Ticket = { merchantId, actor, expiresAt: Number(store.clock()) + VALID_MS };
  return Buffer.from(store.keys.rings().token.seal(BOUND_TO, ticket)).toString("base64url");
}

export function readInstallTicket(store: Store, written: string): Ticket | null {
  try {
    const ticket = store.keys.rings().token.open<Ticket>(BOUND_TO, Buffer.from(written, "base64url").toString());
    return ticket.expiresAt > Number(store.clock()) ? ticket : null;
  } catch {
    return null;
  }
}
