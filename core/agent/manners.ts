import { isQuestion, soundOf, speaksOfTrade, speaksToMerchant } from "../cases/inbox/chatter.ts";
import { cannotWait } from "../cases/inbox/urgency.ts";
import { isCourtesy } from "../cases/inbox/whole-message.ts";
import type { SpokenTo } from "../cases/tables.ts";
import { type Draft, isByModel } from "./draft.ts";
import type { Request } from "./request/request.ts";
import { filesIn } from "./sent-files.ts";

/** Of several messages, the one that is most nearly the agent's counts. Undefined when one was put to it directly. */
export function spokenTo({ messages }: Pick<Request, "messages">): SpokenTo | undefined {
  const all = messages.map((message) => message.spokenTo);
  if (all.includes(undefined)) return undefined;
  return (["conversation", "room", "others", "listener"] as const).find((each) => all.includes(each));
}

/** Whether a draft is said aloud. What is not is passed over, or goes to staff without a word. */
export function withManners(draft: Draft, request: Request): Draft {
  const mannered = aloudOrNot(draft, request);
  if (!mannered.isSilent || !mannered.handOff || !cannotWait(request.text)) return mannered;
  return { ...mannered, handOff: { ...mannered.handOff, urgent: true } };
}

function aloudOrNot(draft: Draft, request: Request): Draft {
  const to = spokenTo(request);
  const isUnsure = draft.handOff?.reason === "unsure";
  if (!to) return isUnsure ? { ...draft, handOff: { ...draft.handOff, reason: "cannot_help" } } : draft;
  if (isUnsure) return wordless(draft, "unsure");
  if (isByModel(draft)) {
    if (!draft.isSilent) return draft;
    // No silence may lose what is plainly a request.
    const isPlainRequest =
      cannotWait(request.text) || (speaksOfTrade(request.text) && soundOf(request.text) === "request");
    return draft.handOff || isPlainRequest ? wordless(draft, "unsure") : passedOver(draft);
  }

  const showsSomething = request.quoted.length > 0 || filesIn(request).length > 0;
  // Even a nod answers a question of ours.
  if (to === "conversation" && (showsSomething || isCourtesy(request.text))) return draft;
  const sound = request.text.trim() ? soundOf(request.text) : "request";
  const isGrave = draft.handOff?.urgent || draft.handOff?.reason === "safety" || draft.handOff?.reason === "legal";
  if (sound === "chatter" && !showsSomething && !isGrave) return passedOver(draft);
  if (to === "listener") return wordless(draft, "listening");
  const { isRemark, isOnBusiness } = draft.hints ?? {};
  // What names no business of ours is for somebody else, unless it asks the room something that the assistant knows.
  const asksRoom =
    to === "room" && (showsSomething || speaksToMerchant(request.text) || (isOnBusiness && isQuestion(request.text)));
  const isOurs = asksRoom || speaksOfTrade(request.text) || (isOnBusiness && !isGuess(draft));
  // A question that names an order, or that a section surely answers, is ours however much it sounds like a remark.
  const hasSubject =
    request.mentions.some(({ looksLikeOrder }) => looksLikeOrder) ||
    draft.citedIds?.some((id) => id.startsWith("policy:"));
  const isForUs = sound === "request" && ((isOurs && !isRemark) || (hasSubject && isQuestion(request.text)));
  if (isForUs || to === "conversation" || isGrave || (draft.by === "application" && draft.handOff)) return draft;
  // "Nah, keep it" is no aside when it follows our own talk of an order.
  const mayBeOurs = sound === "unclear" || (sound === "aside" && Boolean(request.memory.inHand?.length));
  return mayBeOurs && to === "room" && knowsWhatFor(draft, request) ? draft : wordless(draft, "unsure");
}

/** It found nothing, or only things to offer on the off chance. */
function isGuess({ lost, isUnanswered, handOff, citedIds, buttons = [] }: Draft): boolean {
  const onlyOffers = !citedIds?.length && buttons.some((button) => button.kind === "clarify" && button.section);
  return Boolean(lost || isUnanswered) || onlyOffers || handOff?.reason === "cannot_help";
}

/** With no sign of a request in the words, the offline assistant speaks only if it found something definite to do. */
function knowsWhatFor(draft: Draft, { text }: Request): boolean {
  const { handOff, refunds, changes, files, consentButton, dataRequests, hints } = draft;
  if (isGuess(draft)) return false;
  if (refunds ?? changes ?? files ?? consentButton ?? dataRequests) return true;
  // The classifier finds a matter in any remark, and a policy answers only what was asked.
  const isOnAnOrder = Boolean(hints?.orders.length);
  if (handOff)
    return isOnAnOrder || speaksOfTrade(text) || (handOff.reason === "asked" && Boolean(hints?.isOnBusiness));
  return Boolean(hints?.sure) && speaksOfTrade(text) && (isOnAnOrder || !hints?.intent.startsWith("policy-question/"));
}

function passedOver({ by }: Draft): Draft {
  return { by, isSilent: true };
}

/** What the assistant made of it still tells staff what it is and how fast, unless that says nothing. */
function wordless({ by, handOff, dataRequests }: Draft, otherwise: "unsure" | "listening"): Draft {
  const reason = !handOff || handOff.reason === "cannot_help" ? otherwise : handOff.reason;
  return { by, isSilent: true, handOff: { ...handOff, reason }, dataRequests };
}
