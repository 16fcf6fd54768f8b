import { UNMARKED_QUESTION } from "../../../cases/inbox/chatter.ts";
import { isStated } from "../../../cases/inbox/urgency.ts";
import { findMentions } from "../../../shop/order-numbers.ts";
import { anyOf } from "../../../values/patterns.ts";

// What costs too much to leave to the classifier.

const NAMES_REFUND = /ref[ua]?n[du]|return|cancel|reimburs|money|\bcredit (?:the|us|me|our|them|it|\d)|退|取消|不要了/i;
export const QUESTION = anyOf(
  "i",
  UNMARKED_QUESTION,
  /[?？]|^\W*(?:can|could|is|are|do|does|did|has|have|am|will|would|should|may)\b/,
  /\b(?:how|whats?|why|when|wheres?)\b|^\W*(?:which|who)\b|几[天点号年]|吗|么|呢|嘛|啥|哪|谁|咋|(.)[不没]\1|是否|能否|多[少久长]|如何|怎样|(?:不|没有?)$/,
  /\b(?:does|did|is|will) (?:it|that) still\b|\b(?:can|could) (?:i|we)\b|\bam i\b|\bwho \w+s the\b/,
);
export const CLAUSE_END =
  /[,，。;；:：!！?？\n]|\.(?!\d)|\b(?:because|since|so)\b|因为|(?<=\p{sc=Han})\s(?=\p{sc=Han})/iu;
export const RETURNS = /\breturn|\bsen[dt]\w*\b.{0,40}\bback\b|退货|[退寄]回/i;
export const USUALLY = /\b(?:usually|normal(?:ly)?|typically|generally)\b|一般|通常|平[时常]/i;
/** A request in the form of a question. */
export const POLITE = /\b(?:can|could) (?:you|u|we|i)\b|[能可帮].{0,12}[补换改发订]/i;
export const CANCELS = /cancel|取消/i;
export const REPEATS = /reorder|\b(?:again|same|usual|repeat|duplicate|like|another|more|new|po)\b|[再照样]|[返翻]单/i;
/** A clause that orders goods, in a message on another matter. */
export const ORDERS_TOO = anyOf(
  "i",
  /(?:^|[,.;] |\b(?:and|also|then|please) )(?:(?:re)?order|buy|add|send(?: me| us)?) \d{1,3} (?![^,.;]{0,40}\b(?:back|new|replace))/,
  /\balso (?:need|want) \d{1,3} (?![^,.;]{0,40}\b(?:refund|return|replace|credit))|^need \d{1,3} [^.?]{1,60}\. also\b|(?:另外|顺便)再?[订来要]\d/,
);
export const INVOICE = /\b(?:invoices?|inv|bill)(?![a-z])|[发發]票|账单/i;
const POLITE_REQUEST = /\b(?:can|could|would|will) (?:you|u) (?:please )?(?:refund|cancel|return|credit)\b/i;
export const DECLINES = anyOf(
  "i",
  /(?:n't|\bdont|\bnot|\bno|\bnever|\bstop|\bwithout)\b[\w\s']{0,20}\b(?:refund|return|cancel)/,
  /\b(?:refund|return|cancellation) (?:is|was)(?:n't| not| no longer)\b|\bcancel (?:the|my|our|that) (?:refund|return)/,
  /(?:不|别|没|无需|取消)(?:想|要|用|需要|打算|申请|必|给我|再)*(?:退|取消)/,
);
const HEDGE = anyOf(
  "iu",
  DECLINES,
  /\b(?:if|whether|may(?:be)?|might|unless|otherwise|or else|later|consider\w*|think\w*|wonder\w*|should|w(?:as|ere) going to)\b/,
  /\b(?:already|status|policy|sa(?:id|ys)|told|never ?mind|kidding|yet|rather|until|only after|before you|wait)\b/,
  /\n\W*(?:no|nope|stop|不[用要行]?了?)\P{L}*$/u,
  /如果|假如|要是|万一|否则|不然|再不|考虑|可能|也许|以后|本来|了解|咨询|问一?[下问]|算了|撤回|玩笑|等等|(?:等.{0,80}再|查[^，。,]{0,80})退/,
);

export function namesOrder(text: string): boolean {
  return findMentions(text).some(({ looksLikeOrder }) => looksLikeOrder);
}

export function namesRefund(text: string): boolean {
  return NAMES_REFUND.test(text);
}

/** Whether the words speak of a refund with no question, condition, negation or hearsay. */
export function isPlainRequest(written: string): boolean {
  const text = written.normalize("NFKC").replaceAll("’", "'");
  // Saying that goods are unwanted negates no refund.
  const rest = text.replace(/(?:n't|\bdont|\bnot) (?:want|need|like) (?:it|this|them)\b/gi, ",");
  return namesRefund(text) && (POLITE_REQUEST.test(text) || !QUESTION.test(text)) && !HEDGE.test(rest);
}

/** Takes back the order that was last named. A mistake in the goods, or in buying them, is not one. */
export function isCorrection(text: string): boolean {
  if (/\b(?:too|also|as well|another)\b|也|还有|还要|另外|再退/i.test(text)) return false;
  return anyOf(
    "i",
    /^\W*(?:no|nope|oops|wait)\b(?=\s*[,.!:-]| (?:no|not|wait|sorry|it'?s|it is|order)\b| \S*\d)/,
    /^\W*sorry\W{1,8}(?:it's |it is |order )?\S{0,30}\d\S{0,30}$|\binstead\W*$/,
    /\b(?:i meant?|actually|instead of|typo)\W{1,8}(?:it's |it is |order )?\S{0,30}\d/,
    /^(?:sorry|oops|my bad|\W)*(?:that's |that was )?(?:the )?wrong (?:order|number|one)\b|\bwrong (?:order )?number\b/,
    /^(?:抱歉|不好意思|对不起|[哦啊呃我]|刚才?|[\s,，。!！])*(?:不对|不是[\s,，。!！这那]|[说写打输记弄搞]?错了)/,
    /单号[说写打输记弄搞]?(?:错|不对)|(?:不是|应该是|我是说|改成|更正[为成]?)[\s:：,，退]{0,8}(?:订单\s{0,4})?[#\w-]{0,30}\d{2}(?!\d{0,4} ?[个件包箱盒卷袋瓶台])/,
  ).test(text);
}

const FAULT = anyOf(
  "i",
  /\b(?:damaged|broken|(?<!'m |am )broke|cracked|chipped|smashed|crushed|dented|torn|defective|faulty|leak(?:s|ing|ed)?|misspel(?:t|led))\b/,
  /\b(?:sent|shipped|received|got|delivered|came|arrived|has|have|with)\b[\w\s]{0,12}\bwrong\b|\b(?:is|are|was|were) (?:wrong|missing)\b/,
  /\bonly \d.{0,80}\b(?:paid|billed|invoiced) for \d|\bordered \d.{0,60}\b(?:received|got) (?:only )?\d|\b(?:received|got) \d.{0,40}\binstead of \d|[发寄送刻印做]错|[漏少]发|破损|瑕疵|裂[纹缝了的]|[碎坏破烂][了的]|漏水|质量有?问题/,
);
/** The buyer's own slip, or one in the paperwork, is no fault of the goods. */
const NOT_OF_GOODS = anyOf(
  "gi",
  /\b(?:ordered|picked|chose|bought|gave|put|entered) (?:(?:it|them|you|for|to|in|the|an?) )*wrong\b|\bby mistake\b|[订买拍选填下]错/,
  /\b(?:invoice|inv|bill|address)\b[^,.;]{0,30}\bwrong\b|\bwrong (?:\w+ ){1,2}on (?:the |our )?(?:invoice|inv|bill)\b/,
  /\bmissing (?:our |the |an? )?(?:po|vat|tax)\b|^\S*\d is wrong\b/,
);
const NOT_NEEDED =
  /\b(?:un(?:opened|used)|sealed|over-? ?(?:ordered|bought|stocked)|too many|already ha(?:d|ve))\b|[没未](?:拆|开[封箱过])|[订买进拍]多/i;
/** Damaged, wrong or missing goods, which no refund rule may refuse. */
export function reportsFault(text: string): boolean {
  return isStated(FAULT, saidOfGoods(text));
}

export function saidOfGoods(text: string): string {
  return text.replace(NOT_OF_GOODS, " ");
}

/** The reason given is the buyer's own, and no fault is. */
export function isChangeOfMind(text: string): boolean {
  return (NOT_NEEDED.test(text) || saidOfGoods(text) !== text) && !reportsFault(text);
}
