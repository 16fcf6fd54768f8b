import { topicsOf } from "../../../policies/search/words/topics.ts";
import { procedureOf } from "../../../procedures/built-in.ts";
import { subjectOf } from "../classifier.ts";
import type { Ask } from "./asks.ts";
import { isPlainRequest, QUESTION } from "./cues.ts";

const CLAUSES_MAX = 12;
const SENTENCE_END = /(?<=[?？!！。\n]|\. )(?![?？!！])/;
const CLAUSE_START = /(?<=[，;；:：、]|,(?!\d)|[吗呢] )|(?=\b(?:and|also|plus)\b|另外|还有|顺便|以及|和)/i;
const JOINT = /^\W*(?:(?:and|also|plus)\b\W*|另外|还有|顺便|以及|和)+/i;
const OPENS_QUESTION = /^\W*(?:wh(?:at|en|ere|ich|o|y)|how|can|could|is|are|do|does|did|has|have|will|would)\b/i;
const ASKS_A_FIGURE = /\bhow (?:much|long)\b|多少|多久|几天/i;

/** A question with something in it. "Is that ok?" only ends another. */
export function asksSomething(text: string): boolean {
  return QUESTION.test(text.trim().replace(JOINT, "")) && (topicsOf(text).length > 0 || ASKS_A_FIGURE.test(text));
}

/** A message's sentences, each cut again wherever a clause goes on to want something else. */
export function partsOf(text: string, read: (written: string) => Ask): string[] {
  return text.split(SENTENCE_END).flatMap((sentence, at) => {
    const clauses = sentence.split(CLAUSE_START);
    if (at > CLAUSES_MAX || clauses.length > CLAUSES_MAX) return sentence;
    const parts: string[] = [];
    for (const clause of clauses) {
      const last = parts.at(-1);
      parts.push(last === undefined || turnsAway(last, clause, read) ? clause : `${parts.pop()}${clause}`);
    }
    return parts;
  });
}

export function clausesOf(text: string): string[] {
  const clauses = text.split(SENTENCE_END).flatMap((sentence) => sentence.split(CLAUSE_START));
  return clauses.slice(0, CLAUSES_MAX).map((clause) => clause.trim().replace(JOINT, ""));
}

function turnsAway(before: string, clause: string, read: (written: string) => Ask): boolean {
  const bare = clause.replace(JOINT, "").replace(/[?？,，、\s]+$/, "");
  const lead = before.replace(/[,，、\s]+$/, "");
  const isQuestion = asksSomething(bare) && (OPENS_QUESTION.test(bare) || /\p{sc=Han}/u.test(bare));
  if (isQuestion && (asksSomething(lead) || (isPlainRequest(lead) && read(lead).orders.length > 0))) return true;
  if (!/\p{L}/u.test(lead) || !/\p{L}/u.test(bare)) return false;

  const [first, second] = [read(lead), read(bare)];
  const isOnAnOrder = ({ orders, sure, intent }: Ask): boolean =>
    sure && procedureOf(intent) !== "other" && orders.some(({ looksLikeOrder }) => looksLikeOrder);
  // "Track A and refund B"
  const isAnother = isOnAnOrder(second) || (isQuestion && second.sure && JOINT.test(clause));
  return isOnAnOrder(first) && isAnother && subjectOf(first.intent) !== subjectOf(second.intent);
}

/** The clauses that ask, without the story around them. */
export function pointOf(text: string): string {
  const clauses = text.split(/(?<=[?？!！。\n，;；]|[.,] | - )/);
  return clauses.filter((clause) => QUESTION.test(clause)).join(" ") || text;
}
