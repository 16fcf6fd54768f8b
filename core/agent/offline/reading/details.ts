import type { Intent } from "../../../procedures/built-in.ts";
import { INVOICE, saidOfGoods } from "./cues.ts";

// A form or a refusal follows only from a word that names the matter. With none, the customer is asked, or staff are.

const DETAILS: Partial<Record<Intent, Record<string, RegExp[]>>> = {
  "human/claim": {
    missing: [
      /\b(?:missing|short(?:ed|age)?|empty|forgot|left out|(?:n't|not) [io]n the|slip says|should have been \d|(?:paid|billed) for \d|only (?:\w+ ){1,5}(?:came|arrived|showed|in the))\b/i,
      /\b(?:only (?:got|had|received|sent)|(?:got|received) only) (?!\$|\d+\.\d)|[少漏][发装东件]|[少缺]了|[少缺差][\d一两二三四五件]|只[到有收]|空的|不够|数量不对|实际[就只才]/i,
    ],
    wrong: [
      /\b(?:wrong|incorrect|misspel\w+|instead of|not what|different|you sent)\b|错|发成|不是我|不一样|不[对符]/i,
    ],
    damaged: [
      /\b(?:damag|broke|crack|chip|smash|shatter|crush|dent|bent|torn|tear|rip|split|scratch|scuff|stain|snap|defect|fault|leak|burst|soak|wet|mou?ld|rust|dead|doa|slit|punctur|squash|bust|ruin|spoil|thaw)/i,
      /(?:n't|not|stopped) (?:work|turn|power|start|charg|hold)|unusable|[坏壞碎破裂漏瘪脏凹断锈湿烂]|损|瑕疵|划痕|变形|发霉|受潮|不亮|质量/i,
    ],
  },
  "human/change": {
    invoice: [INVOICE, /\b(?:tax (?:id|number)|vat|made out)\b|抬头|税号/i],
    address: [
      /\b(?:address|ship[- ]to|redirect|re-?route|post ?code|zip|recipient|phone|moved|(?:send|sent|ship(?:ped)?|deliver(?:ed)?|go)\b.{0,30}\b(?:to|else))\b/i,
      /地址|收[件货]人|电话|[改转][寄送]|[寄发送]到|搬/,
    ],
    other: [
      /\b(?:add|more|increase|bump|upgrade|express|pick ?up|collect|date|week|\w+day|engrav\w+|note|pay|card)\b|加|自提|备注|快递|周.送|刻|付款/i,
    ],
    items: [
      /\b(?:swap|exchange|switch|size|colou?r|quantity|qty|items?|remove|reduce|drop)|[换換]|颜色|尺[码寸]|数量|去掉|少要/i,
    ],
  },
  "other/product": {
    stock: [
      /\b(?:stock|availab|on hand|sold out|price|cost|go for|running|how much|lead time|sizes|colou?rs|come in|you (?:sell|carry)|have\b.{0,40}\bin\b)/i,
      /[有现缺没]货|库存|多少钱|怎么卖|价|有.{0,4}[色号码]/,
    ],
  },
};

const CALLED: Partial<Record<Intent, RegExp[]>> = {
  "human/change": [
    /\b(?:(?:ex)?chang|swap|switch|redirect|re-?rout|re-?issu|redo|missing|updat|correct|amend|edit|modif|instead|replac|remov|reduc|lower|increas|upgrad)/i,
    /\b(?:add|moved?|wrong|forgot|ma[dk]e|off|drop|cut|bump|fix|put|else|new|different|other|only|same|should)\b|[改换換加减错搬另]|重新?开|去掉|别的|备注|少要/i,
  ],
  "human/order": [
    /\d|order|\b(?:send|ship|need|want|take|get|buy|like|put|again|same|usual|repeat|duplicate|more|another|restock|top)\b|[订买来要发补拿再]|下单/i,
  ],
};

/** Which fault or change the words name, or that a question on a product is about stock. */
export function detailOf(intent: Intent, text: string): string | undefined {
  const said = intent === "human/claim" ? saidOfGoods(text) : text;
  return Object.entries(DETAILS[intent] ?? {}).find(([, cues]) => cues.some((cue) => cue.test(said)))?.[0];
}

/** "Can you ship to the venue?" changes nothing, and "we're down to our last box" orders nothing. */
export function isSpokenOf(intent: Intent, text: string): boolean {
  return CALLED[intent]?.some((cue) => cue.test(text)) ?? true;
}
