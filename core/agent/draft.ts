import { isDeepStrictEqual } from "node:util";
import { type RefundRequest, withRefund } from "../actions/refund/arrange.ts";
import { withRequest } from "../actions/requests.ts";
import type { DataRequestKind } from "../cases/desk/data-requests.ts";
import type { HandOff } from "../cases/desk/hand-off.ts";
import type { Button } from "../cases/outbox/notice.ts";
import type { WantedFile } from "../files/sending.ts";
import type { ConfirmableRequest } from "../shop/order-request.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import type { Hints } from "./offline/assistant.ts";

export interface Words {
  text?: string;
  citedIds?: string[];
  buttons?: Button[];
  /** They turn down something that was asked for, so they settle nothing. */
  refuses?: boolean;
}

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
  /** Confirms the one change. It comes from the press of its button, and from nothing else. */
  token?: string;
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
    ...(added.files && { files: added.files.reduce(withNew, before.files ?? []) }),
    ...(added.watches && { watches: added.watches.reduce(withNew, before.watches ?? []) }),
    ...(added.dataRequests && { dataRequests: added.dataRequests.reduce(withNew, before.dataRequests ?? []) }),
    ...(before.handOff && added.handOff && { handOff: withHandOff(before.handOff, added.handOff) }),
  };
}

function withNew<Item>(items: Item[], added: Item): Item[] {
  return items.some((item) => isDeepStrictEqual(item, added)) ? items : [...items, added];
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
