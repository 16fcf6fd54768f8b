import { isQuestion } from "../../cases/inbox/chatter.ts";
import { anyOf } from "../../values/patterns.ts";

export const REFUSES_REFUND = /\b(?:can['’]t|cannot|not) (?:be )?(?:return|refund)|(?:不能|不可以?|无法)退/i;
const REFUSAL = anyOf(
  "i",
  /\b(?:we|i)(?: can['’]t| cannot|(?:['’]re| are|['’]m| am) (?:unable|not able) to) (?!see|find|tell|say|wait)/,
  REFUSES_REFUND,
  /(?:不能|不可以?|无法)(?:为您|给您)?(?:退|换|取消|[修更]改|办理|接受)/,
);

/** For when a model forgets to mark its refusal. A "no" to a question is only an answer. */
export function plainlyRefuses(reply: string, request: string): boolean {
  return REFUSAL.test(reply) && !isQuestion(request);
}

/** As the prompt has a model say it. The reply may go on to cite something near the topic. */
export function lacksAnAnswer(reply: string): boolean {
  return /\bI (?:(?:don['’]t|do not) have (?:\w+ )?|have no )information\b|我(?:这[里边])?(?:暂时|目前)?没有[^。]{0,40}(?:信息|资料)/i.test(
    reply,
  );
}
