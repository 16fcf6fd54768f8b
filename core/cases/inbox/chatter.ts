import { anyOf } from "../../values/patterns.ts";
import { isCourtesy } from "./whole-message.ts";

// Whether words said to a room ask something of the merchant, judged with no model. To be chatter, every clause must
// show that it is, so that a request cannot hide behind a greeting. What shows neither is unclear.

/** An aside seems meant for a person: it names one, or answers something that the agent did not ask. */
export type Sound = "request" | "chatter" | "aside" | "unclear";

const CHARACTERS_MAX = 2000;
const KEYWORDS_MAX = 5;
/** A longer clause has room for something else beside its small talk. */
const SMALL_TALK_WORDS_MAX = 12;

const CLAUSE_END = /(?<=[?\n。;])|(?<=[.!,])(?!\d)| [-–—] |\bbut\b|\bso (?!much|\w+\W*$)|但是?|不过|所以/;
const GREETS = anyOf(
  "gi",
  /\b(?:hi|hello|hey|hiya|yo|howdy|(?:good |g')(?:morning|afternoon|evening|night|day)|bye|goodbye)\b(?: there\b)?/,
  /^\W*(?:morning|afternoon|evening|night|gm)\b|\b(?:every(?:one|body)|y'?all|folks|guys|team|friends)\b|\ball\W*$/,
  /大家|各位|[你您]们?好|早上好|[上中下]午好|晚上好|[早午晚]安|^早[啊呀]?(?![就点该])|哈喽|嗨/,
);
/** Alone, these call for attention. */
const CALLS = anyOf(
  "iu",
  /^\W*(?:(?:hi|hello|hey)(?: there)?\?|help|[你您]好|@Qinghe)\P{L}*$/u,
  /\b(?:any(?:one|body)|you) (?:there|here|around)\b|在吗|在不在|有人吗/,
);
const REACTS = anyOf(
  "gi",
  /\b(?:lol|lmao|a?(?:ha){2,}h?|ha|hehe|omg|wow|ugh|yay|woo+|phew|oof|oh|ah|aw+|yikes|brb|btw|fyi|same|true|indeed)\b/,
  /\b(?:no (?:worries|problem)|np|nice one|good to know|(?:that )?makes sense|tell me about it|(?:that's |so )?(?:hilarious|funny)|will do|sounds good|fair enough|me too|you too|to you|as always|anyway|well|so|and)\b/,
  /[哈嘿呵]{2,}|笑死|[哇唉哎呀啊呢吧]|是的|确实|没事|不客气/,
);
/** A clause on one of these is the room's own business. */
const SOCIAL = anyOf(
  "i",
  /\b(?:happy|merry) (?!to\b|with\b)\w+|\b(?:congrat\w+|welcome|good luck|tgif|fingers crossed)\b/,
  /\bhave an? (?:\w+ ){1,2}(?:one|day|night|evening|weekend|week|holiday|break|trip|time|shift)\b|\b(?:enjoy|take care|stay (?:warm|safe|dry|cool))\b/,
  /\bsee (?:you|ya|u)\b|\b(?:talk|catch you) (?:soon|later|tomorrow)\b|\bhope (?:you|every|all|the|y)|\bhow(?:'s| is| are| was) (?:you|every|it going|your|things)/,
  /\b(?:coffee (?:run|break)|grab\w* (?:a )?(?:coffee|bite)|(?:brought|bringing) (?:in )?(?:donuts|doughnuts|cake|cookies|snacks)|(?:hot|cold|gorgeous|beautiful) (?:out|day|today))\b/,
  // Followed by another noun, as in "dinner plates", these are goods.
  /\b(?:lunch|breakfast|dinner|pub|party|birthday|anniversary|wedding|weather|rain(?:ing|y)?|snow(?:ing)?|sunny|freezing|pouring|windy|traffic|commute|the (?:game|match)|football|playoffs?|movie|concert|dentist|vacation|mondays)(?=\W*$|'s| (?:is|was|today|tomorrow|tonight|last|this|out|again|anyone|time|break|plans|at|in|with|here|now)\b)/,
  /\b(?:ooo|wfh|out of (?:the )?office|day off|(?:heading|logging|signing|clocking|stepping|popping) (?:out|off|home|away)|running late|in a meeting)\b/,
  /\b(?:i'm|i am|i'll be) (?:off|out|away|back|in)\b(?! of)|\bback (?:in|at) \d|\b(?:what a|long|busy|quiet|crazy|slow) (?:day|week|morning|night|one)\b|\b(?:slammed|wrong (?:channel|chat|window))\b/,
  /快乐|恭喜|祝|欢迎|加油|辛苦|周末愉快|[明改]天见|下周见|[午晚早][饭餐](?![盒袋包具])|吃饭|吃什么|吃啥|去吃|请客|太逗|聚餐|团建|天气|下[雨雪]|降温|[好真太][冷热累忙]|堵车|下班|请假|休假|开会|出差|球赛|电影|发错群/,
);
/** All is well, so it may name goods or an order and still ask nothing. */
const CONTENT = anyOf(
  "i",
  /\b(?:thanks?|thx|cheers|appreciate\w*|kudos|shout ?out|lifesavers?|legends?|you rock|the best|well done|(?:great|good|nice) (?:job|work|stuff))\b/,
  /\b(?:lov(?:e|ed|es|ing|ely)|all (?:good|fine|sorted|set|there|here)|a (?:big |huge )?hit|spot on|on time|safe and sound|brilliant|amazing|fantastic)\b/,
  /\b(?:looks?|looked|looking|is|are|was|were|went|works?|tastes?|that's|it's) (?:so |really |just )?(?:great|good|perfect|gorgeous|beautiful|awesome|excellent)\b/,
  /[谢謝]|不错|很好|真好|好[喝看用评]|[很真太好]棒|给力|点赞|满意|喜欢|都齐了|没问题/,
);
const NEGATED = /\b(?:not|never|no|nothing|cannot)\b|n't\b|[不没](?!错|问题)/i;
const WANTS_MORE = /\b(?:more|another|extra|too \w+|x ?\d+)\b|再/i;
const TO_THE_MERCHANT =
  /\b(?:you (?:guys )?(?:open|close|sell|do|have|carry|offer|take|accept|charge)|your (?!weekend)|can (?:i|we)|send|add)|你们|请问/i;
const ARRIVED = /\b(?:arrived|landed|came|is here|got|received|showed up)\b|到了|收到/i;

const TRADE = anyOf(
  "i",
  /\b(?:re)?order|\b(?:deliver|ship|invoic|refund|return|cancel|exchang|replac|track|dispatch|pric|discount|warrant|polic|quot|charg)\w*/,
  /\b(?:purchase|reimburs\w*|carrier|freight|wholesale|po|eta|vat|tax|bill|billed|balance|statement|credit|terms|owe|due|fees?|paid|pay|payment|receipt|remittance|account|acct|stock|samples?|catalog\w*)\b/,
  /\b(?:parcel|package|pallets?|driver|courier|truck|address|cases?|box(?:es)?|cartons?|units?|packs?|sku|items?|minimum|lead time|money|my data|same again|same as last|the usual)\b/,
  /订|单|货|退|换|发票|开票|快递|物流|运费|包裹|地址|价|款|账|库存|保修|质保|政策|箱|样品|司机|折扣|钱|再来一批/,
);
const NUMBERED = /\b[a-z]{1,6}[-#]?\d{3,}|#\d{3,}|^\W*\d{4,}\W*$/i;
const TROUBLE = anyOf(
  "i",
  /\b(?:urgent\w*|asap|emergency|damag\w+|broken?|crack\w+|chipped|smash\w+|crush\w+|dent(?:ed|s)?|torn|leak\w*|soaked|mou?ldy?|expired|spoil\w+|stale)\b/,
  /\b(?:faulty|defect\w+|missing|wrong(?! (?:channel|chat|window))|overdue|overcharg\w+|twice|smok\w+|spark\w*|fire|burn\w*|injur\w+|allerg\w+|complain\w*|lawyer|unacceptable)\b/,
  /\b(?:never|not|\w+n'?t) (?:\w+ )?(?:arrived?|came|come|show(?:ed|n)?|turn(?:ed)? up|received?|work\w*|here|delivered|match)\b|\bstill (?:no\b|not|waiting|has|have)/,
  /\b(?:(?:we're|we are|ran|run|running|almost|nearly|completely) (?:out|low)|out of (?!(?:the )?office)|low on|short(?:ed)?\b|no sign|stopped working|only (?:got|received|\d+ \w+ of))/,
  /急|[坏碎破裂漏]|发霉|过期|[少错][发了]|发错(?!群)|缺|没[有收]?到|还没|不够|用完|断货|冒烟|起火|受伤|投诉|律师|不对/,
);
const ASKS = anyOf(
  "i",
  /\b(?:please|pls|plz|kindly|need(?:s|ed)?|want(?:ed)?|(?:would|i'd|we'd) (?:like|love)|looking for|wondering|let (?:me|us) know|any (?:update|news|word|chance))\b/,
  /^\W*(?:just |also |and )?(?:send|add|cancel|refund|return|change|swap|switch|make|ship|(?:re)?order|book|check|update|hold|put|give|get|tell|show|list|call|resend|remove|delete|erase|forget|remember|reply|answer|speak|talk|track|confirm|bump|double)\b/,
  /\b(?:can|could|would|will) (?:you|u|we|i|someone)\b|\b(?:we|i)(?:'ll| will) take\b|\bsame (?:again|as last)|\bthe usual\b/,
  /请(?![假客])|麻烦|帮|[想需]要|[我再][们要想来订发]|[要想][退换改订买]|给我|[查补改换退找]一?下|取消|申请|退[款货钱了一吧]|再买|想买|删除|记住|用[中英]文/,
);
/** In a chat, many a question has no mark and does not open with its verb. */
export const UNMARKED_QUESTION = anyOf(
  "iu",
  /(?:[,.] |\b(?:and|or|but|so|also) )(?:is|are|do(?! it| that)|does|can|could|will) (?:there|that|it|we|you|u|i)\b|\bis there\b/,
  /^\W*any(?:thing)? (?!else\b)|\bwho (?:pays|covers|do (?:i|we))\b|\bin stock(?: yet)?\W*$|^\W*if (?:i|we)\b.{0,80}\b(?:does|will|do|can) (?:it|you|we|i)\b|\b(?:wondering|asking|(?:wants?|need|like) to know) (?:if|wh|how|about)|几[周折]/,
);
const QUESTION = anyOf(
  "iu",
  UNMARKED_QUESTION,
  /[?？]|^\W*(?:how|what|whats|why|when|where|wheres|which|who|can|could|is|are|do|does|did|has|will|would|should|may)\b(?!'t|(?<=what) an?\b)/,
  /[吗嗎嘛咋]|[什怎]么|[么不没]\P{L}*$|没有\P{L}*$|还是|谁[出的承交]|啥|哪|(.)[不没]\1|是否|能否|多少|多久|几[天点号个]|如何|怎样/u,
);
/** The people in the room ask each other these. */
const AMONG_THEMSELVES = anyOf(
  "u",
  /(?<!(?:cc|CC|fyi|FYI):? )@[UW][A-Z0-9]{2,}\b|\b(?:(?<!(?:[Cc]an|[Cc]ould) )[Aa]ny(?:one|body)|(?:[Ee]ither|[Aa]ny|[Oo]ne|[Bb]oth) of you|[Ww]ho (?:has|took|left|wants)|[Aa]re we (?:ok|good|still)|(?:[Dd]id|[Ss]hall) we)\b|^谁|咱们|有人要/,
  /^(?:[Hh](?:ey|i) )?(?!(?:Hi|Hey|Hello|Also|And|So|Ok|Okay|Yes|No|Sorry|Thanks|Please|Actually|Morning|Afternoon|Team|All|Urgent|Question|Well|Oh|Great|Btw|Wait|Oops|Again|Qinghe),)[A-Z][a-z]+,(?: |(?=\p{Script=Han}))|^[小老](?![板师样号杯盒箱包])\p{Script=Han}[, ]/u,
);
const ANSWERS = /^\W*(?:yes|yeah|yep|yup|no|nope|nah|sure|ok|okay)\b|^(?:好的?|是的?|对|行|可以|不用)[\s,了]/i;
const TELLS = /\b(?:i|we|they|he|she|it|that|is|are|was|were|have|has|had|left|yes|yeah|yep|no)\b|[了有是]/i;

export function soundOf(written: string): Sound {
  const text = written
    .slice(0, CHARACTERS_MAX)
    .normalize("NFKC")
    .replaceAll("’", "'")
    .replace(/:[a-z+][\w+'-]*:/g, " ");
  if (CALLS.test(text)) return "request";
  const clauses = text.split(CLAUSE_END).filter(saysSomething);
  const isContent = CONTENT.test(text);
  const sounds = clauses.map((clause) => soundOfClause(clause, isContent, TELLS.test(text)));
  if (sounds.every((sound) => sound === "chatter") && written.length <= CHARACTERS_MAX) return "chatter";
  if (AMONG_THEMSELVES.test(text) && !TROUBLE.test(text)) return "aside";
  if (sounds.includes("request")) return "request";
  return ANSWERS.test(text) ? "aside" : "unclear";
}

export function speaksOfTrade(text: string): boolean {
  return TRADE.test(text) || NUMBERED.test(text);
}

export function speaksToMerchant(text: string): boolean {
  return CALLS.test(text) || TO_THE_MERCHANT.test(text);
}

export function isQuestion(text: string): boolean {
  return QUESTION.test(text);
}

/** Two Chinese characters count as one word. */
export function countWords(text: string): number {
  return text.match(/\p{Script=Han}{1,2}|[^\s\p{Script=Han}\p{P}\p{S}][^\s\p{Script=Han}]*/gu)?.length ?? 0;
}

function saysSomething(clause: string): boolean {
  const rest = clause.replace(GREETS, " ").replace(REACTS, " ").replace("?", "");
  return !isCourtesy(rest.replace(/^\P{L}*好\P{L}*$/u, ""));
}

function soundOfClause(whole: string, isContent: boolean, isTelling: boolean): Sound {
  const clause = whole.replace(GREETS, " ").trim();
  const isTrade = speaksOfTrade(clause);
  const isSocial = SOCIAL.test(whole);
  const asks = ASKS.test(clause) || QUESTION.test(clause);
  if (TROUBLE.test(clause)) return isSocial && !isTrade ? "unclear" : "request";
  const mayHideMore = countWords(clause) > SMALL_TALK_WORDS_MAX || WANTS_MORE.test(clause);
  // "Are you open over the new year?" is no small talk, though "Anyone for lunch?" is.
  if (isSocial && !isTrade)
    return mayHideMore || (asks && (TO_THE_MERCHANT.test(clause) || /\d/.test(clause))) ? "unclear" : "chatter";
  if (asks) return "request";
  if (isSocial || mayHideMore || NEGATED.test(clause)) return "unclear";
  if (CONTENT.test(clause) || (isContent && ARRIVED.test(clause))) return "chatter";
  const isKeywords = isTrade && countWords(clause) <= KEYWORDS_MAX && !isTelling;
  return isKeywords ? "request" : "unclear";
}
