import { isDeepStrictEqual } from "node:util";
import type { Wanted } from "../actions/refund/quoting/quote.ts";
import { withRequest } from "../actions/requests.ts";
import type { DataRequestKind } from "../cases/desk/data-requests.ts";
import type { HandOff } from "../cases/desk/hand-off.ts";
import type { Button } from "../cases/outbox/notice.ts";
import { type ItemQuantity, quantityOf } from "../shop/order.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import type { DocumentKind } from "../wording/files.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import type { Hints } from "./offline/assistant.ts";

export interface RefundRequest {
  orderId: string;
  items: ItemQuantity[] | null;
  /** The customer corrected themselves: the case's last undecided proposal gives way to this one. */
  replaces: boolean;
  /** These items join those that the case has already requested on the order. */
  adds: boolean;
  /** Something in it was inherited or guessed, so it is only offered, with a button. */
  unconfirmed?: boolean;
}

export interface Words {
  text?: string;
  citedIds?: string[];
  buttons?: Button[];
  /** They turn down something that was asked for, so they settle nothing. */
  refuses?: boolean;
}

export type WantedFile = { kind: "statement" } | { kind: DocumentKind; orderId: string };

/** What an assistant asks the application to do along with the reply. */
export interface Arrangements {
  refunds?: RefundRequest[];
  /** To be read back for confirming. */
  changes?: ConfirmableRequest[];
  files?: WantedFile[];
  /** The orders of which the customer is to have news. */
  watches?: string[];
  handOff?: HandOff;
  /** The customer is told nothing. Without a hand-off, the message is passed over. */
  isSilent?: boolean;
  needsLink?: boolean;
  consentButton?: "remember" | "forget";
  dataRequests?: DataRequestKind[];
}

/** A reply as it is meant. Nothing has happened until `advance` commits it. */
export interface Draft extends Words, Arrangements {
  /** Who wrote the text: a model's name, "offline", or "application". */
  by: string;
  /** A question that no source answered, as against a greeting or a question asked back. */
  isUnanswered?: boolean;
  /** How the offline assistant read the request, and whether it found nothing to say. */
  hints?: Hints;
  lost?: boolean;
  /** From the press of its button, and from nothing else. */
  confirmed?: { request: ConfirmableRequest; token: string };
  /** The merchant's own procedures that applied. */
  following?: string[];
  withoutRefundButton?: boolean;
}

export function isByModel({ by }: Draft): boolean {
  return by !== "offline" && by !== "application";
}

/** Staff take over. What was meant for them still reaches them, but nothing is requested on half an answer. */
export function handedOff(reason: HandOffReason, soFar: Arrangements = {}): Draft {
  const { handOff = { reason }, dataRequests, consentButton } = soFar;
  return { by: "application", handOff, dataRequests, consentButton };
}

export function arrange(before: Arrangements, added: Arrangements): Arrangements {
  return {
    ...before,
    ...added,
    ...(added.refunds && { refunds: added.refunds.reduce(withRefund, before.refunds ?? []) }),
    ...(added.changes && { changes: added.changes.reduce(withRequest, before.changes ?? []) }),
    ...(added.files && { files: added.files.reduce(withFile, before.files ?? []) }),
    ...(added.watches && { watches: [...new Set([...(before.watches ?? []), ...added.watches])] }),
    ...(added.dataRequests && { dataRequests: [...new Set([...(before.dataRequests ?? []), ...added.dataRequests])] }),
    ...(before.handOff && added.handOff && { handOff: withHandOff(before.handOff, added.handOff) }),
  };
}

function withFile(files: WantedFile[], added: WantedFile): WantedFile[] {
  return files.some((file) => isDeepStrictEqual(file, added)) ? files : [...files, added];
}

/** Two hand-offs in one request are one, and the second takes nothing from the first. */
function withHandOff(earlier: HandOff, later: HandOff): HandOff {
  const both = [earlier, later];
  return {
    reason: earlier.reason === "legal" || earlier.reason === "safety" ? earlier.reason : later.reason,
    summary: [...new Set(both.flatMap(({ summary }) => summary ?? []))].join("\n"),
    urgent: both.some(({ urgent, reason }) => urgent || reason === "safety"),
  };
}

/** Null is the whole order. An item named twice keeps its larger count, so that repeating a request adds nothing. */
export function itemsOfBoth(earlier: Wanted[] | null, later: Wanted[] | null): Wanted[] | null {
  if (!earlier || !later) return null;
  const alike = (units: Wanted, among: Wanted[]): Wanted[] =>
    among.filter(({ itemId, hasShipped }) => itemId === units.itemId && !hasShipped === !units.hasShipped);
  const both = [...earlier, ...later];
  return both
    .filter((units, position) => both.findIndex((each) => alike(units, [each]).length > 0) === position)
    .map((units) => {
      const counts = [earlier, later].map((among) => quantityOf(alike(units, among), units.itemId));
      return { ...units, quantity: Math.max(...counts) };
    });
}

/** Two calls on one order are one request. */
function withRefund(refunds: RefundRequest[], added: RefundRequest): RefundRequest[] {
  const same = refunds.find(({ orderId }) => orderId === added.orderId);
  const merged = same && added.adds ? { ...same, items: itemsOfBoth(same.items, added.items) } : added;
  return [...refunds.filter((refund) => refund !== same), merged];
}
