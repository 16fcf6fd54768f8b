import type { Language } from "../../values/language.ts";
import { anyOf } from "../../values/patterns.ts";

// The few phrases that must work every time, with no model and no guessing. All else is learnt from examples.

const ASKS_FOR_LANGUAGE: [Language, RegExp][] = [
  [
    "en",
    anyOf(
      "gi",
      /\b(?:(?:reply|answer|respond|speak|talk|write|explain|say|tell|continue)\b[\w\s']{0,24}?\bin|switch to|speak|use|prefer|remember|^in) english\b/,
      /\b(?:in )?english,? (?:please|pls|only)\b|\bin english\W*$/,
      /(?:用|说|讲|换成|切换到|改成|改用)英[文语]|英[文语](?:回复|回答)/,
    ),
  ],
  [
    "zh",
    anyOf(
      "gi",
      /\b(?:(?:reply|answer|respond|speak|talk|write|explain|say|tell|continue)\b[\w\s']{0,24}?\bin|switch to|speak|use|prefer|remember|^in) (?:chinese|mandarin)\b/,
      /\b(?:in )?chinese,? (?:please|pls|only)\b|\bin chinese\W*$/,
      /(?:用|说|讲|换成|切换到|改成|改用)(?:中文|汉语)|中文(?:回复|回答)/,
    ),
  ],
];
const NEGATED_BEFORE = /(?:n't|\bnot|\bdont|\bstop|\bno|不要|不会|别|不)\s*$/i;

export function languageAskedIn(text: string): Language | null {
  const asked = ASKS_FOR_LANGUAGE.flatMap(([language, pattern]) =>
    [...text.matchAll(pattern)]
      .filter(({ index }) => !NEGATED_BEFORE.test(text.slice(Math.max(0, index - 40), index)))
      .map(({ index }) => ({ language, index })),
  );
  return asked.sort((a, b) => a.index - b.index).at(-1)?.language ?? null;
}

/** The request without its clause about language. */
export function withoutLanguageRequest(text: string): string {
  const stripped = ASKS_FOR_LANGUAGE.reduce((rest, [, pattern]) => rest.replace(pattern, " "), text);
  return stripped === text
    ? text
    : stripped.replace(
        /\b(?:please|pls|(?:can|could|would) you|from now on|always)\b|请你?|麻烦|以后都?|记住|回复我?|回答我?/gi,
        " ",
      );
}

const PUT_THROUGH = String.raw`\b(?:talk|speak|chat|connect me|transfer me|put me through)\s+(?:to|with)\s+(?:an?\s+|the\s+|your\s+)?`;
const PERSON = anyOf(
  "i",
  /转人工|轉人工|人工客服|人工服务|[找要]人工|真人|^[^\w\u4e00-\u9fff]*人工[^\w\u4e00-\u9fff]*$/,
  new RegExp(
    String.raw`${PUT_THROUGH}(?:real |live |actual )?(?:human|person|someone|somebody|agent|representative|manager|operator|staff)\b`,
  ),
  /^\W*(?:a )?(?:human|agent|operator|real person)(?:,? please)?\W*$/,
);

export function asksForPerson(text: string): boolean {
  const found = PERSON.exec(text);
  return (
    found !== null &&
    !/(?:(?:n't|\bdont|\bnot|\bno) (?:need|want) to|不用|不要|不需要|别)\s*$/i.test(text.slice(0, found.index))
  );
}

export function asksToForget(text: string): boolean {
  return anyOf(
    "i",
    /\b(?:forget|delete|remove|clear|withdraw)\b.{0,24}\b(?:preferences?|consent|my language)\b/,
    /(?:忘[记掉了]|删除|删掉|清除|撤回|取消).{0,8}(?:偏好|语言设置|同意)/,
  ).test(text);
}

/** Thanks, emoji and nods, which need no answer. */
export function isCourtesy(text: string): boolean {
  const rest = text
    .replace(/:[\w+'-]+:/g, " ")
    .replace(
      /\b(?:thanks?(?: you)?|thx|ty|cheers|ok(?:ay)?|got it|great|perfect|cool|nice|awesome|noted|so much|very much|a lot|many|again|bye)\b/gi,
      " ",
    )
    .replace(
      /非常|十分|谢谢[你您]?|多谢|感谢|谢啦|辛苦|好的|好滴|好嘞|收到|明白|知道|了解|再见|太好|[嗯哦啦了哈好]/g,
      " ",
    )
    .replace(/^\W*\+1/, " ");
  return !/[\p{L}\p{N}]/u.test(rest);
}

/** Takes back the order that was last named. A mistake in the goods, or in buying them, is not one. */
export function isCorrection(text: string): boolean {
  if (/\b(?:too|also|as well|another)\b|也|还有|还要|另外|再退/i.test(text)) return false;
  return anyOf(
    "i",
    /^\W*(?:no|nope|oops|wait)\b(?=\s*[,.!:-]| (?:no|not|wait|sorry|it'?s|it is|order)\b| \S*\d)/,
    /^\W*sorry\W{1,8}(?:it's |it is |order )?\S{0,30}\d\S{0,30}$/,
    /\b(?:i meant?|actually|instead of)\W{1,8}(?:it's |it is |order )?\S{0,30}\d/,
    /\btypo\W{1,8}(?:it's |it is )?\S{0,30}\d|\binstead\W*$/,
    /^(?:sorry|my bad|\W)*(?:that's |that was )?(?:the )?wrong (?:order|number|one)\b|\bwrong (?:order )?number\b/,
    /^(?:抱歉|不好意思|对不起|[哦啊呃我]|刚才?|[\s,，。!！])*(?:不对|不是[\s,，。!！这那]|[说写打输记弄搞]?错了)/,
    /单号[说写打输记弄搞]?(?:错|不对)|(?:不是|应该是|我是说|改成|更正[为成]?)[\s:：,，退]{0,8}(?:订单\s{0,4})?[#\w-]{0,30}\d{2}/,
  ).test(text);
}

/** Damaged, wrong or missing goods, which no refund rule may refuse. */
export function reportsFault(text: string): boolean {
  const found = anyOf(
    "i",
    /\b(?:damaged|broken|(?<!'m |am )broke|cracked|chipped|smashed|defective|faulty|leak(?:s|ing)?|misspel(?:t|led))\b/,
    /\b(?:sent|shipped|received|got|delivered|came|arrived|has|have|with)\b[\w\s]{0,12}\bwrong\b|\b(?:is|are|was) (?:wrong|missing)\b/,
    /[发寄送刻印做]错|[漏少]发|破损|瑕疵|裂[纹缝了]|[碎坏破][了的]|漏水|质量有?问题/,
  ).exec(text);
  return (
    found !== null &&
    !/(?:n't|\b(?:not|nothing|no|if)|[没无不]|如果)[\w\s'有是任何]{0,8}$/i.test(text.slice(0, found.index))
  );
}

export function speaksOfLaw(text: string): boolean {
  return anyOf(
    "i",
    /\b(?:su(?:e|ed|ing)|law\w*|(?:il)?legal\w*|court|attorney|solicitor|regulator|ombudsman|rights|fraud|police|chargeback)\b/,
    /法|起诉|律师|告你|举报|消协|报警|欺诈|诈骗|维权|12315/,
  ).test(text);
}
