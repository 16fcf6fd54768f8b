import { readWords } from "../../bot/events/words.ts";
import { quotedIn } from "../../bot/slack/attachments.ts";
import { isAddressed, mentionedIn, typedText } from "../../bot/slack/markup.ts";
import { prose } from "../../bot/views/blocks.ts";
import { checkDraft } from "../../core/agent/checks/draft.ts";
import { withoutMarkdown } from "../../core/agent/claude/markdown.ts";
import { readRequest } from "../../core/agent/offline/hints.ts";
import * as cues from "../../core/agent/offline/reading/cues.ts";
import { basketIn } from "../../core/agent/offline/reading/order-lines.ts";
import { portionIn } from "../../core/agent/offline/reading/portion.ts";
import { callsByName } from "../../core/cases/inbox/bare-names.ts";
import * as chatter from "../../core/cases/inbox/chatter.ts";
import { waitAfter } from "../../core/cases/inbox/fragments.ts";
import { findSecrets } from "../../core/cases/inbox/masking.ts";
import { separateQuoted, withoutEmojiCodes } from "../../core/cases/inbox/quoted.ts";
import { isReworded } from "../../core/cases/inbox/rewording.ts";
import { reportsDanger, saysUrgent } from "../../core/cases/inbox/urgency.ts";
import { isCourtesy, isSmallTalk, namesAPerson, wantsOnlyAPerson } from "../../core/cases/inbox/whole-message.ts";
import { passageHolding } from "../../core/cases/search/highlights.ts";
import { termsAsked } from "../../core/cases/search/terms.ts";
import { accountsLike } from "../../core/customers/companies/likeness.ts";
import { readDocumentName } from "../../core/files/documents.ts";
import { convert } from "../../core/policies/import/conversion.ts";
import { readNoticeMark } from "../../core/policies/import/notice-marks.ts";
import { undatedClosures } from "../../core/policies/revisions/notices.ts";
import { callsItselfInternal, readStaffMark } from "../../core/policies/revisions/staff-marks.ts";
import { looseTermsIn, skusIn, termsIn, withoutAmounts } from "../../core/shop/catalogue/terms.ts";
import { saysPartSent } from "../../core/shop/import/layouts/parcels.ts";
import { wholeNumberOf } from "../../core/shop/import/table/numbers.ts";
import { tidied } from "../../core/shop/import/table/rows.ts";
import { findMentions, isBuiltLike, isIntroducedAsOrder, isSameNumber } from "../../core/shop/order-numbers.ts";
import { amountsIn, impliedIn } from "../../core/values/figures.ts";
import { InputError } from "../../core/values/input-error.ts";
import { detectLanguage } from "../../core/values/language.ts";
import { allDigits } from "../../core/values/numerals.ts";

const facts = [
  { kind: "passage", id: "policy:returns", title: "Returns", lines: ["Return within 30 days, for a fee of ¥5."] },
  { kind: "order", id: "order:K-1", title: "K-1", orderId: "K-1", items: [], lines: ["Order K-1 is delivered."] },
];
const check = (text, request) =>
  checkDraft(
    { text, citedIds: [] },
    {
      facts,
      text: request,
      merchant: { currency: "CNY" },
      quoted: [],
      history: [],
      today: "2030-01-01",
      isPricing: true,
    },
  );

/** To refuse a text is to have read it. */
const orRefusing = (read) => async (text) => {
  try {
    await read(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
};
const policy = (name) => ({ read: orRefusing((text) => convert(name, Buffer.from(text), "utf-8")) });
const each = (...readers) => ({ read: (text) => readers.map((read) => read(text)) });

/** A transaction in which every query finds nothing, for readers that look up what they have read. */
const nothing = Object.assign(
  Promise.resolve([]),
  Object.fromEntries(["from", "where", "limit", "orderBy"].map((step) => [step, () => nothing])),
);
const empty = { select: () => nothing };

/** All that reads outside text with patterns of ours. `charactersMax` is a limit that the reader itself applies. */
export const READERS = {
  "Slack markup": { read: (text) => [typedText(text), mentionedIn(text), isAddressed(text)] },
  "Slack attachments": { read: (text) => quotedIn({ attachments: [{ is_share: true, text }] }) },
  "Slack sections": { read: prose },
  "quoted material": { read: (text) => separateQuoted({ text }) },
  "emoji codes": { read: withoutEmojiCodes },
  masking: { read: findSecrets },
  "order numbers": { read: findMentions },
  "spelling of numbers": each(
    (text) => isSameNumber(text, "K-1"),
    (text) => isBuiltLike(text, ["K-1"]),
    (text) => isIntroducedAsOrder("K-1", text),
  ),
  "whom a message is for": {
    read: (text) => readWords(empty, { text, mentions: [], isAddressed: true, place: {} }, "U1"),
  },
  chatter: each(chatter.soundOf, chatter.speaksOfTrade, chatter.speaksToMerchant, callsByName),
  "whole messages": each(isCourtesy, isSmallTalk, namesAPerson, (text) => wantsOnlyAPerson({ text })),
  urgency: each(reportsDanger, saysUrgent),
  fragments: { read: (text) => waitAfter(empty, undefined, text, new Date(0)) },
  edits: { read: (text) => isReworded(text, `${text}s`) },
  figures: each(amountsIn, impliedIn, allDigits),
  "product words": each(termsIn, looseTermsIn, skusIn, withoutAmounts),
  "names of documents": { read: (text) => readDocumentName(empty, text) },
  "names of companies": { read: (text) => accountsLike(empty, [text]) },
  "case search": each(termsAsked, (text) => passageHolding(["a", "订单"], [text])),
  closures: { read: (text) => undatedClosures({ sections: [{ en: { heading: "Closed", text } }] }) },
  "dates of notices": { read: orRefusing(readNoticeMark) },
  "staff marks": each(readStaffMark, callsItselfInternal),
  cells: { read: orRefusing((text) => [tidied(text), saysPartSent(text), wholeNumberOf(text, ".")]) },
  language: { read: detectLanguage },
  cues: { read: (text) => Object.values(cues).map((cue) => typeof cue === "function" && cue(text)) },
  "named goods": {
    read: (text) => portionIn(text, { orderId: "K-1", items: [{ id: "a", name: "Cup", quantity: 2 }] }),
    charactersMax: 1500,
  },
  "lines of an order": { read: (text) => basketIn(text, {}, { variants: async () => [] }), charactersMax: 1500 },
  hints: { read: (text) => readRequest([{ text }], undefined) },
  "Markdown stripping": { read: withoutMarkdown },
  "checks of a draft": { read: (text) => check(text, "Hello"), charactersMax: 8000 },
  "checks beside a request": { read: (text) => check("It is ¥7.", text) },
  "Markdown policies": policy("a.md"),
  "HTML policies": policy("a.html"),
  "text policies": policy("a.txt"),
  "question sheets": policy("a.csv"),
};

/** Pieces that open, continue or nearly close one of those patterns. */
export const PIECES = [
  ..." \n\t-_*~`>＞<@#:.,!?[(|&\\/1１aA¥一退等查，😀\0\ud800",
  ...["1 ", "1,", "1.", "1-", "a ", "a-", "a.", "a1", "K-1 ", "K-1,", "¥1 ", "1 day ", "one ", "一天", "4111 "],
  ...["<@U1", "<@U1|", "<a|", "&amp;", "> a\n", "```", " ~a", "**a", "__a", "[a](", ":a", "http://", "www.", "a.com "],
  ...["sorry ", "actually", "typo", "no ", "not ", "please ", "refund ", "want ", "order ", "in english ", "talk to "],
  ...[" and ", "has been ", "now ", "refund of ", "cancelled", "不是", "订单", "不要", "已", "为您", "人工", "用英文"],
  ...["<div>", "<a href=http://a>b</a>", "<table><tr><td>", "<style>", "# a\nb\n", "- a\n", "a,b\n"],
  ...["hi ", "thanks ", "Tony, ", "cc ", "@a ", "urgent ", "fire ", "哈", "谢谢", "1x", "1 cs ", "1/", "1%", "1 may "],
  ...["{notice ", "(staff ", "internal ", "part", "hundred ", "公司"],
];
