import type { Arranged } from "../../actions/kind.ts";
import type { Planned } from "../../actions/refund/arrange.ts";
import { requestsLike } from "../../actions/requests.ts";
import type { Button, Choice, Reply } from "../../cases/outbox/notice.ts";
import type { Intent } from "../../procedures/built-in.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import { type Mention, mentionOf } from "../../shop/order-numbers.ts";
import { distinct } from "../../values/groups.ts";
import type { Draft } from "../draft.ts";
import type { Request } from "../request/request.ts";
import { filesIn } from "../sent-files.ts";
import { type Fact, factsOfKind, latestQuotes } from "../tools/facts.ts";
import { QUESTION } from "./reading/cues.ts";
import { SMALL_TALK } from "./reading/follow-ups.ts";
import type { Basket } from "./reading/order-lines.ts";

/** What the last reply was about and what it asked, so that "yes" or "and the invoice?" can follow. */
export interface Focus {
  intent: Intent;
  mentions: Mention[];
  wantsRefund: boolean;
  /** The part of the order that was quoted or requested. */
  items?: ItemQuantity[] | null;
  offered?: (Button & Choice)[];
  /** The orders on which this case has made a request, oldest first. */
  requested?: string[];
  /** The change or fault whose order or details are awaited. */
  detail?: string;
  /** Set once the agent is arranging it, and true once its details have been read back. */
  isOffered?: boolean;
  /** The order that was read from words and awaits confirming. */
  basket?: Basket;
  /** The consent button that was shown, which no typed answer works. */
  consent?: "remember" | "forget";
  lost?: boolean;
}

/** What the next request may take for granted, whoever wrote the answer. A new subject drops the old order. */
export function focusAfter(
  request: Request,
  draft: Draft,
  facts: Fact[],
  planned: Planned,
  reply: Reply,
  [change]: Arranged[],
): Focus {
  const before = request.memory.focus;
  const { intent = "order-status/status", wantsRefund = false, corrects } = draft.hints ?? {};
  const placeOf = (id: string): number => request.mentions.findIndex(({ key }) => key === mentionOf(id).key);
  const proposed = planned.requested
    .flatMap(({ proposal }) => proposal?.orderId ?? [])
    .sort((a, b) => placeOf(a) - placeOf(b));
  const earlier = before?.requested?.slice(0, corrects && proposed[0] ? -1 : undefined) ?? [];
  const requested = distinct([...earlier, ...proposed]);
  if (change) return { ...focusOn(change, requested), basket: draft.hints?.basket };
  if (before?.isOffered !== undefined && (!request.text.trim() || (intent === before.intent && filesIn(request)[0])))
    return before;

  // Beside a button that only a press works, a yes could mean either.
  const choices = reply.buttons.filter(
    (it) => it.kind === "clarify" || it.kind === "request_refund" || it.kind === "human",
  );
  const [consent] = reply.buttons.flatMap(({ kind }) => (kind === "remember" || kind === "forget" ? kind : []));
  const asked = {
    offered: choices.length === reply.buttons.length ? choices : [],
    requested,
    consent,
    lost: draft.lost,
  };
  const plans = [...planned.requested, ...planned.offered].map(({ assessment }) => assessment);
  if (plans[0]) {
    const mentions = plans.map(({ order }) => mentionOf(order.id));
    return { intent: "refund/request", wantsRefund: true, mentions, items: plans[0].inputs.wanted, ...asked };
  }
  const mentions = factsOfKind(facts, "order").map(({ orderId }) => mentionOf(orderId));
  // A few words that led nowhere may be the middle of a thought: "order A", "two arrived", "broken".
  const ledNowhere = before?.mentions[0] && !reply.cited[0] && !request.mentions[0] && !QUESTION.test(request.text);
  if (before && !mentions[0] && (SMALL_TALK.test(intent) || ledNowhere))
    return { ...before, wantsRefund: false, ...asked };
  const items = intent.startsWith("refund/") ? latestQuotes(facts)[0]?.record.inputs.wanted : undefined;
  // Where every order on offer is for the same change, its number alone may follow.
  const [detail, another] = new Set(asked.offered.flatMap((it) => (it.kind === "clarify" && it.detail) || []));
  return { intent, wantsRefund, mentions, items, ...(!another && { detail }), ...asked };
}

function focusOn({ request, stage }: Arranged, requested: string[]): Focus {
  const { intent, detail } = requestsLike(request).topic(request);
  const { orderId } = request;
  if (!orderId) return { intent, wantsRefund: false, mentions: [], requested, isOffered: stage === "offered" };
  const focus = { intent, wantsRefund: false, mentions: [mentionOf(orderId)], requested };
  if (stage === "submitted") return { ...focus, requested: distinct([...requested, orderId]), isOffered: true };
  return stage === "asked" || stage === "offered" ? { ...focus, detail, isOffered: stage === "offered" } : focus;
}
