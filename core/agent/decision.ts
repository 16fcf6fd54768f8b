import type { ActionRequest } from "../actions/changes/request.ts";
import type { Button } from "../cases/outbox/notice.ts";
import type { HandOffReason } from "../wording/hand-offs.ts";
import { type Intention, itemsOfBoth, type RefundRequest, type Unsigned } from "./intention.ts";
import type { Progress } from "./progress.ts";

/** What tools have asked of the application so far. It waits in the progress until the reply's words are ready. */
export interface Decision
  extends Pick<Intention, "refunds" | "changes" | "handOff" | "needsLink" | "consentButton" | "dataRequests"> {
  question?: { question: string; options: string[] };
}

export type Words = Pick<Intention, "text" | "citedIds" | "buttons" | "lost">;

export function isDecided({ decided = {} }: Progress): boolean {
  return Object.values(decided).some(Boolean);
}

export function decide(progress: Progress, added: Decision): void {
  const before = progress.decided ?? {};
  progress.decided = {
    ...before,
    ...added,
    ...(added.refunds && { refunds: added.refunds.reduce(withRefund, before.refunds ?? []) }),
    ...(added.changes && { changes: added.changes.reduce(withChange, before.changes ?? []) }),
    ...(added.dataRequests && { dataRequests: [...new Set([...(before.dataRequests ?? []), ...added.dataRequests])] }),
    ...(before.handOff?.reason === "legal" && { handOff: before.handOff }),
  };
}

/** For another try at the same request. What was meant for staff stands. */
export function decideAfresh(progress: Progress): void {
  progress.lookups = [];
  progress.decided = { handOff: progress.decided?.handOff, dataRequests: progress.decided?.dataRequests };
}

/** Two calls on one order are one request. */
function withRefund(refunds: RefundRequest[], added: RefundRequest): RefundRequest[] {
  const same = refunds.find(({ orderId }) => orderId === added.orderId);
  const merged = same && added.adds ? { ...same, items: itemsOfBoth(same.items, added.items) } : added;
  return [...refunds.filter((refund) => refund !== same), merged];
}

/** So are two calls of one kind on one order. Of an item that both name, the later counts. */
function withChange(changes: ActionRequest[], added: ActionRequest): ActionRequest[] {
  const same = changes.find(({ orderId, kind }) => orderId === added.orderId && kind === added.kind);
  const others = changes.filter((change) => change !== same);
  if (!same || !("items" in same && "items" in added)) return [...others, added];
  const kept = same.items.filter(({ itemId }) => added.items.every((item) => item.itemId !== itemId));
  return [...others, { ...added, items: [...kept, ...added.items] } as ActionRequest];
}

export function finished({ decided = {} }: Progress, words: Words): Unsigned {
  const { question: asked, ...rest } = decided;
  if (!asked) return { ...rest, ...words };
  const { text = "", buttons = [] } = words;
  const answers = asked.options.map((label, option): Button => ({ kind: "answer", option, label }));
  return {
    ...rest,
    ...words,
    text: text.includes(asked.question) ? text : `${text}\n\n${asked.question}`.trim(),
    buttons: [...buttons, ...answers],
  };
}

/** Staff take over. What was meant for them still reaches them, but nothing is requested on half an answer. */
export function givenUp({ decided = {} }: Progress, reason: HandOffReason): Intention {
  const { handOff = { reason }, dataRequests, consentButton } = decided;
  return { by: "application", handOff, dataRequests, consentButton };
}
