import { isQuestion, type Sound, soundOf, speaksOfTrade, speaksToMerchant } from "../cases/inbox/chatter.ts";
import type { SpokenTo } from "../cases/inbox/tables.ts";
import { cannotWait } from "../cases/inbox/urgency.ts";
import { isCourtesy } from "../cases/inbox/whole-message.ts";
import { type Draft, isByModel } from "./draft.ts";
import type { Request } from "./request/request.ts";
import { filesIn } from "./sent-files.ts";

const [REMARK_CERTAINTY, BUSINESS_DOUBT, BUSINESS_CERTAINTY] = [0.4, 0.25, 0.45];
const [IDLE, ON_TRADE] = [/^other\/(?:unrelated|thanks|yes|no|confused)$/, /^policy|\/(?:product|unpaid|open|list)$/];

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
  if (to === "conversation" && showsSomething) return draft;
  const { text } = request;
  const isGrave = draft.handOff?.urgent || draft.handOff?.reason === "safety" || draft.handOff?.reason === "legal";
  // Even a nod answers a question of ours, but thanks need no reply.
  if (to === "conversation" && isCourtesy(text))
    return draft.hints?.intent === "other/thanks" ? passedOver(draft) : draft;
  const sound = text.trim() ? soundOf(text) : "request";
  if (sound === "chatter" && !showsSomething && !isGrave) return passedOver(draft);
  if (to === "listener") return wordless(draft, "listening");
  if (isGrave || (draft.by === "application" && (draft.handOff || to === "conversation"))) return draft;
  const isWanted = (to === "room" && showsSomething) || isForUs(draft, request, to, sound);
  return isWanted ? draft : wordless(draft, "unsure");
}

/** Unbidden, the offline assistant speaks only on a sign of business: an order, goods, a section or a plain request. */
function isForUs(draft: Draft, { text, memory }: Request, to: SpokenTo, sound: Sound): boolean {
  const { hints, handOff, citedIds = [], buttons = [], refunds, changes, files, consentButton, dataRequests } = draft;
  const { remark = 0, certainty = 0, namesGoods, mentions = [], intent = "" } = hints ?? {};
  const isRemark = remark >= REMARK_CERTAINTY && !namesGoods && !hints?.also[0];
  // A question with no mark shows itself by having an answer.
  const citesPolicy = citedIds.some((id) => id.startsWith("policy:"));
  const isAnswered = Boolean(hints?.sure && hints.isQuestion && (citesPolicy || (sound === "unclear" && citedIds[0])));
  const [asks, isAQuestion] = [sound === "request" || isAnswered, isQuestion(text) || isAnswered];
  const isGuess =
    citedIds.length === 0 &&
    (Boolean(draft.lost) || handOff?.reason === "cannot_help" || buttons.some((it) => "section" in it));
  const acts = Boolean(refunds ?? changes ?? files ?? consentButton ?? dataRequests ?? handOff ?? hints?.language);
  if (to === "conversation") {
    const { lost, isOffered, offered } = memory.focus ?? {};
    const isAwaited = Boolean(lost || isOffered !== undefined || offered?.some(({ kind }) => kind !== "human"));
    const hasNews = isGuess ? isAwaited && !hints?.isTold : acts || isAwaited || citedIds.length > 0;
    return asks || (hasNews && !isRemark && intent !== "other/thanks");
  }

  const namesOrder = mentions.some(({ looksLikeOrder }) => looksLikeOrder);
  if (asks && (namesOrder || (citesPolicy && isAQuestion))) return true;
  if (isRemark) return false;
  const asksOfRules = isAQuestion && hints?.sure && intent.startsWith("policy-question/") && /\byou\b/i.test(text);
  if (asks && to === "room" && (speaksToMerchant(text) || asksOfRules)) return true;
  // Nobody else in the room can see to a person's data or language, or fetch staff.
  if (consentButton ?? dataRequests ?? hints?.language ?? (asks && handOff?.reason === "asked")) return true;
  // The classifier finds a matter in any remark, so a word of trade must bear it out.
  const isOnBusiness = certainty >= BUSINESS_CERTAINTY && remark < BUSINESS_DOUBT && !IDLE.test(intent);
  const isOnTrade = namesGoods || (isOnBusiness && (speaksOfTrade(text) || ON_TRADE.test(intent)));
  if (asks) return Boolean(isOnTrade) && (isAQuestion || !isGuess);
  // With no sign of a request, it must have found something definite to do about their own goods or order.
  const isOurs = sound === "unclear" ? namesOrder || namesGoods || hints?.orders[0] : memory.inHand?.[0];
  return to === "room" && !isGuess && Boolean(isOurs && (acts || (hints?.sure && !citesPolicy)));
}

function passedOver({ by }: Draft): Draft {
  return { by, isSilent: true };
}

/** What the assistant made of it still tells staff what it is and how fast, unless that says nothing. */
function wordless({ by, handOff, dataRequests }: Draft, otherwise: "unsure" | "listening"): Draft {
  const reason = !handOff || handOff.reason === "cannot_help" ? otherwise : handOff.reason;
  return { by, isSilent: true, handOff: { ...handOff, reason }, dataRequests };
}
