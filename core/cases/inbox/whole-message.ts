import { anyOf } from "../../values/patterns.ts";
import type { MessageBody } from "./tables.ts";

// What can be said of a message without understanding it. Each test takes out the words that it knows, and holds only
// when nothing is left, so that no other request can hide behind them.

const CHARACTERS_MAX = 200;
const EMOJI_CODE = /:[\w+'-]+:/g;

function isAllOf(text: string, ...known: RegExp[]): boolean {
  if (text.length > CHARACTERS_MAX) return false;
  const plain = text.normalize("NFKC").replaceAll("’", "'").replace(EMOJI_CODE, " ");
  return !/[\p{L}\p{N}]/u.test(known.reduce((rest, words) => rest.replace(words, " "), plain));
}

const COURTESY = anyOf(
  "gi",
  /\b(?:thanks?(?: you)?|thx|ty|cheers|ok(?:ay)?|got it|great|perfect|cool|nice|awesome|noted)\b|^\W*\+1/,
  /\b(?:so much|very much|a lot|many|again|bye)\b/,
  /非常|十分|[谢謝]{2}[你您]?|[多感][谢謝]|谢啦|辛苦|好[的滴嘞]|收到|明白|知道|了解|再见|太好|[嗯哦啦了哈好]/,
);
const GREETING = /\b(?:hi|hello|hey|there|good (?:morning|afternoon|evening))\b|[你您早]好|早上好|在吗|哈喽|@Qinghe/gi;

/** Thanks, emoji and nods. A question mark is none of these. */
export function isCourtesy(text: string): boolean {
  return !/[?？]/.test(text) && isAllOf(text, COURTESY);
}

export function isSmallTalk(text: string): boolean {
  return isAllOf(text, GREETING, COURTESY);
}

const A_PERSON = anyOf(
  "gi",
  /\b(?:human(?: being)?|person|some(?:one|body)|agent|rep(?:resentative)?|manager|operator|staff)\b/,
  /\bcustomer (?:service|support)\b|人工(?:客服|服[务務])?|真人|客服/,
);
const PUT_ME_THROUGH = anyOf(
  "gi",
  /\b(?:talk|speak|chat|call|connect|transfer|put|through|get|let|want|need|like|to|with|an?|the|your|of|member)\b/,
  /\b(?:i'd|i|me|you|can|could|may|would|just|real|live|actual|please|pls|now|right)\b/,
  /[请請]|麻烦|[帮幫给給]|我|[想要找转轉接叫]|一下|一?[个個]|马上|立刻|快点?|可以|能|[吗嗎吧啊]/,
);
/** "Human?" may ask what we are, and a bare "客服" only calls for attention. */
const SAYS_TOO_LITTLE =
  /^\P{L}*(?:客服|some(?:one|body))\P{L}*$|^\P{L}*(?:a )?(?:real |live )?\S+(?:\?|[吗嗎？])+$(?<![找转轉].*)/iu;

const CALLS_FOR = /\b(?:talk|speak|connect|transfer|get|want|need)\b|[要找转轉]/i;

const BY_VOICE =
  /\b(?:talk|speak|call|phone|ring|escalate|supervisor|people|any(?:one|body))\b|人|电话|经理|主管|老板/i;

export function namesAPerson(text: string): boolean {
  return text.search(A_PERSON) >= 0 || BY_VOICE.test(text);
}

/** One clause of a longer message. Without a verb it may only be a form of address. */
export function callsForAPerson(clause: string): boolean {
  return CALLS_FOR.test(clause) && wantsOnlyAPerson({ text: clause });
}

/** The press of that button, or a message that asks for a person and for nothing else. */
export function wantsOnlyAPerson({ text, choice }: MessageBody): boolean {
  if (choice) return choice.kind === "human";
  return (
    isAllOf(text, A_PERSON, GREETING, PUT_ME_THROUGH, COURTESY) &&
    text.search(A_PERSON) >= 0 &&
    !SAYS_TOO_LITTLE.test(text)
  );
}
