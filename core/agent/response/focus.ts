import type { Button, Choice, Reply } from "../../cases/outbox/notice.ts";
import { procedureOf } from "../../procedures/built-in.ts";
import type { Intention } from "../intention.ts";
import type { Focus } from "../offline/hints.ts";
import { mentionOf } from "../offline/reading/message.ts";
import type { Progress } from "../progress.ts";
import type { Request } from "../request.ts";
import { factsOfKind, latestQuotes } from "../tools/facts.ts";
import type { Planned } from "./refund-plans.ts";

const SAME_SUBJECT = ["other/thanks", "other/yes", "other/no", "other/language", "other/confused"];

/** What the next request may take for granted. A new subject drops the old order. */
export function focusAfter(
  { hints, memory: { focus: before } }: Request,
  { facts }: Progress,
  { lost }: Intention,
  { requested, offered }: Planned,
  reply: Reply,
): Focus {
  const named = hints.mentions.map(({ key }) => key);
  const proposed = requested
    .flatMap(({ proposal }) => (proposal ? [mentionOf(proposal.orderId)] : []))
    .sort((a, b) => named.indexOf(a.key) - named.indexOf(b.key))
    .map(({ written }) => written);
  const earlier = (hints.corrects && proposed.length > 0 ? before?.requested?.slice(0, -1) : before?.requested) ?? [];
  const asked = { offered: choicesIn(reply), requested: [...new Set([...earlier, ...proposed])], lost };

  const plans = [...requested, ...offered].map(({ assessment }) => assessment);
  if (plans.length > 0) {
    const mentions = plans.map(({ order }) => mentionOf(order.id));
    return { intent: "refund/request", wantsRefund: true, mentions, items: plans[0]?.inputs.wanted, ...asked };
  }
  const orderIds = factsOfKind(facts, "order").map(({ orderId }) => orderId);
  if (before && orderIds.length === 0 && SAME_SUBJECT.includes(hints.intent))
    return { ...before, wantsRefund: false, ...asked };
  const items = procedureOf(hints.intent) === "refund" ? latestQuotes(facts)[0]?.record.inputs.wanted : undefined;
  return { intent: hints.intent, wantsRefund: hints.wantsRefund, mentions: orderIds.map(mentionOf), items, ...asked };
}

/** What words can answer. Beside a button that only a press works, a yes could mean either. */
function choicesIn({ buttons }: Reply): (Button & Choice)[] {
  const choices = buttons.flatMap((button) =>
    button.kind === "clarify" || button.kind === "request_refund" || button.kind === "human" ? [button] : [],
  );
  return choices.length === buttons.length ? choices : [];
}
