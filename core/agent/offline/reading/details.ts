import type { Intent } from "../../../procedures/built-in.ts";
import { anyOf } from "../../../values/patterns.ts";
import { INVOICE, saidOfGoods } from "./cues.ts";

// A form or a refusal follows only from a word that names the matter. With none, the customer is asked, or staff are.

/** The first that fits counts. */
const FAULTS: [string, RegExp][] = [
  [
    "missing",
    /\b(?:missing|short(?:ed|age)?\b(?![ -]dated)|empty|forgot|left out|slip says|should have been \d|(?:paid|billed) for \d)|(?:n't|not) [io]n the|[少漏][发装东件]|[少缺]了|[少缺差][\d一两二三四五件]|空的|不够|数量不对/i,
  ],
  ["missing", /\b(?:got|received|sent(?: us)?) \d+ (?!inch|oz|lb|mm|cm|ml|qt|kg)[a-z ]{0,40}instead of \d+\W*$/i],
  [
    "wrong",
    /\b(?:wrong|incorrect|misspel\w+|instead of|not what|different|you sent)\b|(?<![数说记算看])错|发成|不是我|不一样|不[对符]/i,
  ],
  [
    "damaged",
    /\b(?:damag|broke|crack|chip|smash|shatter|crush|dent(?:s|ed)?\b|bent|torn|tear|rip|split|scratch|scuff|stain(?:s|ed)?\b|snap|defect|fault|leak|burst|soak|wet|mou?ld|rust|dead|doa|slit|punctur|squash|bust|ruin|spoil|thaw)/i,
  ],
  [
    "damaged",
    /(?:n't|not|stopped) (?:work|turn|power|start|charg|hold)|unusable|[坏壞碎破裂漏瘪脏凹断锈湿烂]|损|瑕疵|划痕|变形|发霉|受潮|不亮|质量/i,
  ],
  [
    "missing",
    /\b(?:only (?:\w+ ){1,5}(?:came|arrived|showed|in the)|(?:only (?:got|had(?= \d| one| two)|received|sent)|(?:got|received) only|ordered \d.{0,60}\b(?:received|got)) (?!\$|\d+\.\d))|只[到有收]|实际[就只才]/i,
  ],
];
const CHANGES: [string, RegExp][] = [
  ["invoice", anyOf("i", INVOICE, /\b(?:tax (?:id|number)|vat|made out)\b|抬头|税号/)],
  [
    "address",
    /\b(?:address|ship[- ]to|redirect|re-?route|post ?code|zip|recipient|phone|moved|(?:send|sent|ship(?:ped)?|deliver(?:ed)?|go)\b.{0,30}\b(?:to|else))\b|地址|收[件货]人|电话|[改转][寄送]|[寄发送]到|搬/i,
  ],
  [
    "other",
    /\b(?:add|more|increase|bump|upgrade|express|pick ?up|collect|date|week|\w+day|engrav\w+|note|pay|card)\b|加(?!仑)|自提|备注|快递|周.送|刻|付款/i,
  ],
  [
    "items",
    /\b(?:swap|exchange|switch|size|colou?r|quantity|qty|items?|remove|reduce|drop)|[换換]|颜色|尺[码寸]|数量|去掉|少要/i,
  ],
];
export const ON_STOCK = anyOf(
  "i",
  /\b(?:stock|availab|on hand|sold out|back (?:in|yet)|any.{1,30}left|quote|price|cost|go(?:ing)? for|run(?:ning\b|\W*$)|how much|lead time|wait (?:on|for))|\$[\d.]*\?/,
  /\b(?:sizes|colou?rs|come in|you (?:sell|carry)|have\b.{0,40}\bin\b|got any|how many\b.{0,50}\b(?:have|got|left)\b)/,
  /[有现缺没]货|库存|多少钱|怎么卖|价|有.{0,4}[色号码]|还有(?:没有|[几多吗])|[交货]期|等多久/,
);

/** Which fault or change the words name. */
export function detailOf(intent: Intent, text: string): string | undefined {
  if (intent === "human/claim") return FAULTS.find(([, cue]) => cue.test(saidOfGoods(text)))?.[0];
  return intent === "human/change" ? CHANGES.find(([, cue]) => cue.test(text))?.[0] : undefined;
}
