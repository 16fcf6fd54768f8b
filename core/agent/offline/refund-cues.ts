import { anyOf } from "../../values/patterns.ts";

// Without a model, only these words make a proposal. Any others get a quote and a button, so a miss costs one press.

/** Each with an object that could be an order: not "cancel my card", nor 退休. */
const REFUND = anyOf(
  "i",
  /\b(?:ref[ua]?n[du]+(?:ing|ed)?|money back|reimburse(?:d|ment)?|cancell?ed\W*$)(?!\w| (?:is|was|has|received|approved|failed)\b)/,
  /\breturn(?:ing)?\b(?! (?:to|home|address|label|tracking|parcel|shipping)\b)/,
  /\bcancel(?:l?ing|l?ation)?\b(?! (?:that\W*$|(?:my|the|our|this) (?!(?:\w+ )?(?:order|purchase))))/,
  /退(?![休订出群税烧步]|[款货]?(?:已|单号|地址|成功|失败|收到|到账))|取消(?!关注|订阅|会员|预约|提醒|通知)/,
).source;

const LEAD_IN =
  /(?:please|pls|plz|kindly|just|only|hi|hello|hey|ok(?:ay)?|yes|yeah|then|now|also|sorry|actually|full|order)\b|订单号?|这[单个]|申请|\s/
    .source;
const WISH =
  /w[an]{2}t|wanna|need|like|wish|demand|request(?:ing)?|asking|please|pls|give|send|issue|process|start|initiate|help|have to|\w+ould you|can you/
    .source;

/** A clause that commands or wishes, rather than reports. */
const ASKS_FOR_IT = anyOf(
  "i",
  new RegExp(`^(?:${LEAD_IN}|i'?m |i am )*(?:${REFUND})`),
  new RegExp(String.raw`\b(?:${WISH})\s+(?:\S+\s+){0,6}?(?:${REFUND})`),
  new RegExp(`(?:[要想请帮给只就快把那]|麻烦|办理|直接|赶紧|马上)(?![了过]).{0,24}?(?:${REFUND})`),
  new RegExp(`(?:${REFUND}).{0,8}(?:吧|掉|please|pls)$`),
);

const QUESTION = anyOf(
  "i",
  /[?？]|^\W*(?:can|could|is|are|do|does|did|has|have|am|will|would|should|may)\b/,
  /\b(?:how|what|why|when|where)\b|吗|么|呢|嘛|能不能|可不可以|是否|能否/,
  /多少|多久|如何|怎样/,
);

const HEDGE = anyOf(
  "i",
  /\b(?:if|whether|maybe|might|unless|later|consider\w*|thinking|wonder\w*|already|eligible|status|policy|said|told|never ?mind|yet)\b/,
  /\b(?:rather|until|only after|before you|(?:explain|check|see|know|show)\b[\w\s]{0,20}\b(?:refund|return|cancel))/,
  /(?:n't|\bdont|\bnot|\bno|\bnever|\bstop|\bwithout)\b[\w\s']{0,20}\b(?:refund|return|cancel)/,
  /\b(?:cancel|withdraw) (?:my|the|that) (?:refund|return|request)|如果|假如|要是/,
  /万一|考虑|可能|也许|以后|了解|咨询|问一下|问问|进度|政策|算了|撤回|(?:查|看看|朋友)[^，。,]{0,80}退|等.{0,80}再退/,
  /(?:不|别|没|无需|取消)(?:想|要|用|需要|打算|申请|必|给我|再)*(?:退|取消)/,
);

/** Whether the words leave no doubt that a refund is wanted now: no question, condition, negation or hearsay. */
export function isUnmistakableRequest(text: string): boolean {
  const clauses = text
    .normalize("NFKC")
    .replace(/[#\w-]+/g, (word) => (/\d/.test(word) ? "order" : word))
    .split(/[,.;:!\n。]|\s(?:and|so|-)\s|(?<=\p{sc=Han})\s(?=\p{sc=Han})/iu);
  const isPolite = /^\W*(?:can|could|would|will) you (?:please )?(?:refund|cancel)\b/i.test(text);
  return (
    clauses.some((clause) => ASKS_FOR_IT.test(clause.trim())) && (isPolite || !QUESTION.test(text)) && !HEDGE.test(text)
  );
}

export function callsOffRefund(text: string): boolean {
  return /\bcancel (?:the|my|that|this) (?:refund|return)\b|取消(?:这个|我的)?退[款货]/i.test(text);
}
