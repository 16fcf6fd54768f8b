import type { RuledKind } from "../../../policies/revisions/document.ts";
import { type Intent, procedureOf } from "../../../procedures/built-in.ts";
import { isBuiltLike } from "../../../shop/order-numbers.ts";
import type { Hints } from "../hints.ts";
import { wordsOf } from "../learning/vocabulary.ts";
import { withIntent } from "./asks.ts";
import { namesRefund, QUESTION, REPEATS } from "./cues.ts";
import { detailOf } from "./details.ts";

const FEW_WORDS_MAX = 4;
const NO_DETAILS = ["other/thanks", "other/yes", "other/no", "other/language", "other/confused", "other/greeting"];

/** Whether it is a claim or a change that this merchant may let the agent arrange, and so is about an order. */
export function mayBeArranged(intent: Intent, kinds: RuledKind[]): boolean {
  if (intent === "human/claim") return kinds.includes("replacement");
  return intent === "human/change" && kinds.some((kind) => kind !== "replacement");
}

export function addsPhoto({ before, messages, mentions }: Hints): boolean {
  const isSameOrder = mentions.every(({ key }) => before?.mentions.some((old) => old.key === key));
  const isClaiming = before?.intent === "human/claim" && before.isOffered !== undefined;
  return isClaiming && isSameOrder && messages.some(({ files }) => files?.length);
}

/** After a form or an offer, words that are on no other matter give its details: "the vase", "blue, please". */
export function continuing(hints: Hints): Hints {
  const { before, written, intent, sure } = hints;
  if (before && addsPhoto(hints) && !(sure && QUESTION.test(written)) && intent !== "human/asked")
    return { ...hints, ...withIntent(hints, before.intent), orders: before.mentions, detail: before.detail };
  if (!before?.detail || before.mentions.length === 0 || !written || NO_DETAILS.includes(intent)) return hints;
  const inHand = before.mentions.map(({ key }) => key);
  // A postcode looks much like an order's number.
  const isOrder = (key: string): boolean => (before.detail === "address" ? isBuiltLike(key, inHand) : /\D/.test(key));
  const isOtherOrder = hints.orders.some((it) => it.looksLikeOrder && isOrder(it.key) && !inHand.includes(it.key));
  // "Just refund it" is still the claim, where no fee is due.
  const settlesClaim = before.intent === "human/claim" && intent === "refund/request" && hints.mentions.length === 0;
  if (isOtherOrder || (namesRefund(written) && !settlesClaim)) return hints;
  const isSameMatter = intent === before.intent;
  const isFew = wordsOf(written).length <= FEW_WORDS_MAX && procedureOf(intent) !== "human";
  // "We ordered 15" tells what a claim falls short of, and orders nothing.
  const isCount = intent === "human/order" && !REPEATS.test(written);
  const isLoose = !sure || isFew || isCount || settlesClaim || procedureOf(intent) === "other";
  if (!isSameMatter && (QUESTION.test(written) || !isLoose)) return hints;
  const detail = (isSameMatter && detailOf(intent, hints.text)) || before.detail;
  return { ...hints, ...withIntent(hints, before.intent), orders: before.mentions, detail, wantsRefund: false };
}
