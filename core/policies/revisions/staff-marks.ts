const OUTSIDERS = "(?:the |a |any )?(?:customers?|clients?|buyers?)";
const PAPERS =
  "notes?|guidance|guide(?:lines?)?|polic(?:y|ies)|procedures?|process|memo|playbook|documents?|rules|reference|faq";
const INSIDE = "[内內]部";
const STAFF = `(?:${INSIDE}(?:[员員]工|人[员員])?|[员員]工|客服(?:人[员員])?)`;

/** Words that can mean nothing else, where they stand apart. */
const PLAIN = [
  "(?:for )?(?:our |internal )?(?:staff|employees?|agents?|team|office|managers?)(?: use| eyes)?[-_ ]only",
  `(?:for )?internal[-_ ](?:(?:use|${PAPERS})(?:[-_ ]only)?|only)|(?:staff|agent) notes?`,
  `not (?:for ${OUTSIDERS}|customer[- ]facing|for (?:publication|external use))|(?:do not|don['’]t) (?:share|publish|distribute)(?: (?:with|to) ${OUTSIDERS}| externally)?`,
  `[仅僅只][限供]?${STAFF}(?:查看|可[见見]|使用|[参參]考|[阅閱][读讀])?|${STAFF}(?:[专專]用|可[见見]|[参參]考)`,
  `${INSIDE}(?:使用|[资資]料|[备備][注註]|文件|[说說]明)|不[对對]外(?:公[开開])?|(?:[请請]?勿|不得|禁止|[严嚴]禁)(?:外[传傳泄]|[对對]外)`,
].join("|");
const WORDS = String.raw`${PLAIN}|\.staff|for staff|internal|(?:strictly )?confidential|${INSIDE}|[机機]密`;
// V8 would write a repeat of up to three out in full, and take several times as long to compile it.
const MARKS = `(?:${WORDS})(?: ?[-–—/|｜,，、;；:： ] ?(?:${WORDS})){0,4}`;
const APART = "(?: ?[–—|｜:：,，·－]{1,2} ?| -{1,2} ?|-{1,2} | / |(?<=\\p{Script=Han})[- ]|[- ](?=\\p{Script=Han}))";
const BRACKETED = String.raw`[(（[【{] ?${MARKS} ?[)）\]】}]`;
const ANCHOR = String.raw`(?= ?(?:\{#[^}]*\})?$)`;

/** The long patterns are slow to compile, and cannot match where this does not. */
const ANY_WORD = new RegExp(WORDS, "iu");
const MARK = new RegExp(`${BRACKETED}|^ ?${MARKS}${APART}|${APART}${MARKS}${ANCHOR}`, "giu");
const NOTHING_ELSE = new RegExp(String.raw`^[^\p{L}]{0,9}${MARKS}[^\p{L}]{0,4}${ANCHOR}`, "iu");
/** These are part of the heading's sense, so they stay in it. */
const IN_HEADING = new RegExp(
  [
    String.raw`(?:^|[-_ (（[【])(?:${PLAIN})(?:${ANCHOR}|${APART}|[)）\]】])|[(（[【](?:internal|confidential|${INSIDE})${APART}(?! ?\d)`,
    String.raw`^[^\p{L}]{0,9}(?:staff[- ]only\b|internal (?:use )?only\b|[仅僅][限供]${STAFF})`,
    String.raw`(?<![\w-])internal(?: \w+)? (?:${PAPERS})\b|_internal$|[(（[【]staff[)）\]】]`,
    String.raw`${INSIDE}\p{Script=Han}{0,4}(?:[标標][准準]|政策|[规規][定则則]|流程|指[引南]|口[径徑]|[话話][术術]|手[册冊]|[须須]知)`,
  ].join("|"),
  "iu",
);
const IN_TEXT = new RegExp(
  [
    String.raw`^[^\p{L}]{0,9}(?:${BRACKETED}|(?:${PLAIN})${APART}|${MARKS}${APART}(?! ?[\d约約]))`,
    String.raw`(?:^|[.!。！] ?)(?:note: )?(?:${PLAIN})(?:[.!。！:：]|$)|[(（[【](?:${PLAIN})[)）\]】]`,
    String.raw`\b(?:(?:this|these|the following|the) (?:section|document|page|part|policy|notes?|information|guidance)|this|the following|what follows)(?: below)? (?:is|are) (?:strictly )?(?:${PLAIN}|internal|confidential)\b`,
  ].join("|"),
  "iu",
);
const FORBIDS_TELLING = new RegExp(
  [
    String.raw`(?:(?:^|[.!:;,–—-] ?|please )(?:do not|don['’]t|never)|(?:not to|must not|should not) be) (?:(?:shared?|shown?|disclosed?|mention(?:ed)?|quoted?|reveal(?:ed)?)(?: \w+){0,3} (?:with|to)|tell) ${OUTSIDERS}`,
    `(?:勿|不要|不得|禁止)(?:主[动動])?(?:(?:告知|告[诉訴]|透露[给給])[客顾顧][户戶客]|[向对對][客顾顧][户戶客](?:透露|提及|公[开開]|展示))`,
    `[仅僅][限供](?:${INSIDE}|[员員]工)(?:[员員]工|人[员員])?(?:查看|可[见見]|[参參]考|[阅閱][读讀])|[仅僅]供${INSIDE}使用|(?:勿|不得|禁止|[严嚴]禁)外[传傳]`,
  ].join("|"),
  "iu",
);

/** A title or heading such as "Goodwill (staff only)" or "补偿标准——内部", without its mark. */
export function readStaffMark(heading: string): { text: string; staffOnly: boolean } {
  if (isStaffMark(heading)) return { text: heading, staffOnly: true };
  const text = (ANY_WORD.test(heading) ? heading.replace(MARK, "") : heading).trim();
  if (text === heading.trim()) return { text: heading, staffOnly: IN_HEADING.test(text) };
  return { text: text || heading, staffOnly: true };
}

export function isStaffMark(text: string): boolean {
  return ANY_WORD.test(text) && NOTHING_ELSE.test(text);
}

/** Stricter than for a heading: a paint may be "for internal use only", and a box "internal: 30 cm". */
export function callsItselfInternal(paragraph: string): boolean {
  return (
    isStaffMark(paragraph) || (ANY_WORD.test(paragraph) && IN_TEXT.test(paragraph)) || FORBIDS_TELLING.test(paragraph)
  );
}
