import type { Arranged } from "../../actions/kind.ts";
import type { Planned } from "../../actions/refund/arrange.ts";
import { requestsLike } from "../../actions/requests.ts";
import type { Button, Choice, Reply } from "../../cases/outbox/notice.ts";
import { procedureOf } from "../../procedures/built-in.ts";
import type { Draft } from "../draft.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request/request.ts";
import { factsOfKind, latestQuotes } from "../tools/facts.ts";
import type { Focus, Hints } from "./hints.ts";
import { addsPhoto } from "./reading/changes.ts";
import { QUESTION } from "./reading/cues.ts";
import { mentionOf, settled } from "./reading/message.ts";

const SAME_SUBJECT = ["other/thanks", "other/yes", "other/no", "other/language", "other/confused"];

/** What the next request may take for granted. A new subject drops the old order. */
export function focusAfter(
  { text, memory: { focus: before } }: Request,
  read: Hints | undefined,
  { facts }: Progress,
  { lost }: Draft,
  { requested, offered }: Planned,
  reply: Reply,
  changes: Arranged[],
): Focus {
  const hints = read ?? unread(before);
  const named = hints.mentions.map(({ key }) => key);
  const proposed = requested
    .flatMap(({ proposal }) => (proposal ? [mentionOf(proposal.orderId)] : []))
    .sort((a, b) => named.indexOf(a.key) - named.indexOf(b.key))
    .map(({ written }) => written);
  const earlier = (hints.corrects && proposed.length > 0 ? before?.requested?.slice(0, -1) : before?.requested) ?? [];
  const [consent] = reply.buttons.flatMap(({ kind }) => (kind === "remember" || kind === "forget" ? kind : []));
  const asked = { offered: choicesIn(reply), requested: [...new Set([...earlier, ...proposed])], consent, lost };

  const [change] = changes;
  if (change) return focusOn(change, asked.requested);
  if (before?.isOffered !== undefined && (!text.trim() || addsPhoto(hints))) return before;
  const plans = [...requested, ...offered].map(({ assessment }) => assessment);
  if (plans.length > 0) {
    const mentions = plans.map(({ order }) => mentionOf(order.id));
    return { intent: "refund/request", wantsRefund: true, mentions, items: plans[0]?.inputs.wanted, ...asked };
  }
  const orderIds = factsOfKind(facts, "order").map(({ orderId }) => orderId);
  // A few words that led nowhere may be the middle of a thought: "order A", "two arrived", "broken".
  const ledNowhere = reply.cited.length === 0 && hints.mentions.length === 0 && !QUESTION.test(text);
  if (before && orderIds.length === 0 && (SAME_SUBJECT.includes(hints.intent) || (ledNowhere && before.mentions[0])))
    return { ...before, wantsRefund: false, ...asked };
  const items = procedureOf(hints.intent) === "refund" ? latestQuotes(facts)[0]?.record.inputs.wanted : undefined;
  // Every order on offer is for the same change, so its number alone may follow.
  const [detail, another] = new Set(
    asked.offered.flatMap((each) => (each.kind === "clarify" && !each.section && each.detail) || []),
  );
  return {
    intent: hints.intent,
    wantsRefund: hints.wantsRefund,
    mentions: orderIds.map(mentionOf),
    items,
    ...(!another && { detail }),
    ...asked,
  };
}

/** Another wrote the answer. Its orders and buttons still tell what may follow. */
function unread(before: Focus | undefined): Hints {
  return { ...settled("order-status/status"), mentions: [], messages: [], before };
}

function focusOn({ request, stage }: Arranged, requested: string[]): Focus {
  const { intent, detail } = requestsLike(request).topic(request);
  const { orderId } = request;
  if (!orderId) return { intent, wantsRefund: false, mentions: [], requested, isOffered: stage === "offered" };
  const isOpen = stage === "asked" || stage === "offered";
  return {
    intent,
    wantsRefund: false,
    mentions: [mentionOf(orderId)],
    requested: stage === "submitted" ? [...new Set([...requested, orderId])] : requested,
    ...(isOpen && { detail }),
    ...((isOpen || stage === "submitted") && { isOffered: stage !== "asked" }),
  };
}

/** What words can answer. Beside a button that only a press works, a yes could mean either. */
function choicesIn({ buttons }: Reply): (Button & Choice)[] {
  const choices = buttons.flatMap((button) =>
    button.kind === "clarify" || button.kind === "request_refund" || button.kind === "human" ? [button] : [],
  );
  return choices.length === buttons.length ? choices : [];
}
