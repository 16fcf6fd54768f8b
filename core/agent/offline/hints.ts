import type { MessageBody } from "../../cases/tables.ts";
import { type Intent, isAboutAnOrder, procedureOf } from "../../procedures/built-in.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import { findMentions, type Mention, normaliseNumbers, numberKey } from "../../shop/order-numbers.ts";
import { type Guess, guessIntent } from "./classifier.ts";
import {
  asksForPerson,
  asksToForget,
  isCorrection,
  isCourtesy,
  languageAskedIn,
  reportsFault,
  speaksOfLaw,
  withoutLanguageRequest,
} from "./cues.ts";
import { speaksOfSavedLanguage } from "./memory-cues.ts";
import { callsOffRefund, isUnmistakableRequest } from "./refund-cues.ts";

export interface Ask {
  intent: Intent;
  sure: boolean;
  /** The words of it, less order numbers: what policy is searched for. */
  text: string;
}

/** What a request's words suggest. It picks the procedure, and is all that the offline assistant has. */
export interface Hints extends Ask {
  /** A second question in the same request. */
  also?: Ask;
  mentions: Mention[];
  /** A refund is unmistakably wanted, by button or in plain words. */
  wantsRefund: boolean;
  pressed?: { items: ItemQuantity[] | null };
  corrects: boolean;
}

/** What the last request was about, so that "QH-1001" or "and the invoice?" can follow it. Holds no message text. */
export type Focus = Pick<Hints, "intent" | "mentions" | "wantsRefund">;

const ANOTHER_ORDER =
  /\b(?:other|another|different) (?:order|purchase)|(?:另外?一?|别的|其他的?)[个笔]?(?:订单|单)|另外那/i;
const SURE = 0.55;
const VERY_SURE = 0.75;
/** What a request is about shows in its opening; the model still gets all of it. */
const CHARACTERS_READ = 1500;

/** Messages sent in quick succession are one request, each building on the one before. */
export function readRequest(messages: MessageBody[], focus: Focus | undefined): Hints {
  const start: Hints = {
    intent: "other/thanks",
    sure: true,
    text: "",
    mentions: [],
    wantsRefund: false,
    corrects: false,
  };
  let hints: Hints | undefined;
  for (const message of messages) {
    const next = readMessage(message, hints ?? focus);
    hints = hints ? combine(hints, next) : next;
  }
  return hints ?? start;
}

function combine(earlier: Hints, later: Hints): Hints {
  if (procedureOf(later.intent) === "other" && procedureOf(earlier.intent) !== "other") return earlier;
  if (
    earlier.intent === "human/asked" ||
    (earlier.wantsRefund && !later.corrects && !["refund", "human"].includes(procedureOf(later.intent)))
  ) {
    return {
      ...earlier,
      also: askOf(later),
      mentions: earlier.mentions.length > 0 ? earlier.mentions : later.mentions,
    };
  }
  if (later.intent !== earlier.intent)
    return {
      ...later,
      also: later.also ?? (procedureOf(earlier.intent) === procedureOf(later.intent) ? undefined : askOf(earlier)),
    };
  const addsTo = !later.corrects && later.wantsRefund === earlier.wantsRefund;
  if (later.intent === "policy-question/question") return { ...later, also: askOf(earlier) };
  return {
    ...later,
    text: `${earlier.text} ${later.text}`,
    mentions: addsTo ? [...earlier.mentions, ...later.mentions] : later.mentions,
  };
}

function askOf({ intent, sure, text }: Ask): Ask {
  return { intent, sure, text };
}

function readMessage({ text: whole, choice }: MessageBody, before: Focus | undefined): Hints {
  const plain = { sure: true, text: "", mentions: [], wantsRefund: false, corrects: false };
  const named = (orderId?: string): Mention[] =>
    orderId ? [{ written: orderId, key: numberKey(orderId), looksLikeOrder: true }] : (before?.mentions ?? []);
  if (choice?.kind === "request_refund")
    return {
      ...plain,
      intent: "refund/request",
      mentions: named(choice.orderId),
      wantsRefund: true,
      pressed: { items: choice.items },
    };
  if (choice?.kind === "clarify") {
    const wantsRefund = Boolean(before?.wantsRefund) && before?.intent === choice.intent;
    return { ...plain, intent: choice.intent as Intent, mentions: named(choice.orderId), wantsRefund };
  }
  if (choice?.kind === "human" || asksForPerson(whole)) return { ...plain, intent: "human/asked" };
  if (asksToForget(whole) || (speaksOfSavedLanguage(whole) && !languageAskedIn(whole) && !/\d/.test(whole)))
    return { ...plain, intent: "other/forget" };

  const text = withoutLanguageRequest(whole.slice(0, CHARACTERS_READ));
  const mentions = findMentions(whole);
  if (isCourtesy(text) && mentions.length === 0)
    return { ...plain, intent: languageAskedIn(whole) ? "other/language" : "other/thanks" };
  const [ask, also] = asksIn(text) as [Ask & { written: string; certainty: number }, Ask?];
  const namesOrder = mentions.some(({ looksLikeOrder }) => looksLikeOrder);
  const earlier = before && isAboutAnOrder(before.intent) ? before : undefined;

  const isOnlyANumber = mentions.length > 0 && (ask.intent === "other/order-number" || !/\p{L}/u.test(ask.text));
  if (isOnlyANumber) {
    const corrects = isCorrection(text);
    const intent = earlier?.intent ?? "order-status/status";
    // A bare number completes or corrects a request. After a finished one, it only asks about another order.
    const wantsRefund =
      Boolean(before?.wantsRefund) && (corrects || before?.mentions.length === 0) && !/[?？吗呢]/.test(text);
    const fresh = mentions.filter(({ key }) => !before?.mentions.some((old) => old.key === key));
    return { ...plain, intent, mentions: corrects && fresh.length > 0 ? fresh : mentions, wantsRefund, corrects };
  }

  // An item's name can sway the classifier. Since the order is inherited, this only ever brings a confirming button.
  const followsRefund = !namesOrder && !also && earlier?.wantsRefund && earlier.mentions.length > 0;
  const isMore = followsRefund && mentions.length === 0 && !ANOTHER_ORDER.test(text) && isUnmistakableRequest(text);
  if (isMore && ["refund/request", "refund/question", "other/item"].includes(ask.intent))
    return { ...plain, intent: "refund/request", text: ask.text, mentions: earlier.mentions, wantsRefund: true };

  // "Just the cups" narrows the last question. It asks for nothing by itself.
  if (ask.intent === "other/item" && !namesOrder) {
    const item = { ...plain, ...askOf(ask) };
    return earlier ? { ...item, intent: earlier.intent, mentions: earlier.mentions } : { ...item, sure: false };
  }

  const wantsRefund = ask.intent === "refund/request" && ask.certainty >= SURE && isUnmistakableRequest(ask.written);
  // "Refund A, and where is B?" must not refund B.
  const own = wantsRefund && also ? findMentions(ask.written) : mentions;
  const followsOn =
    !namesOrder &&
    !mayNameAnother(mentions, before) &&
    !ANOTHER_ORDER.test(text) &&
    (isAboutAnOrder(ask.intent) || (procedureOf(ask.intent) === "human" && ask.sure)) &&
    ask.intent !== "order-status/list";
  return {
    ...askOf(ask),
    also: also && askOf(also),
    mentions: followsOn ? [...mentions, ...(before?.mentions ?? [])] : mentions,
    wantsRefund: wantsRefund && (own.length === mentions.length || !namesOrder) && !namesTwoAndExcludes(text, mentions),
    corrects: isCorrection(text),
  };
}

/** After QH-1002, "can I return 1004?" is not about QH-1002. */
function mayNameAnother(mentions: Mention[], before: Focus | undefined): boolean {
  return mentions.some(
    ({ written }) => /^\d+$/.test(written) && !before?.mentions.some(({ key }) => key.endsWith(written)),
  );
}

/** "Refund A, not B" and "refund A and keep B" are for a model or a button to settle. */
function namesTwoAndExcludes(text: string, mentions: Mention[]): boolean {
  return (
    mentions.filter(({ looksLikeOrder }) => looksLikeOrder).length > 1 &&
    /\b(?:not|but|keep|except|instead|or)\b|不|留|除了|或|还是/i.test(text)
  );
}

/** These cost too much to leave to the classifier: a refund called off, a damage claim, anger taken for a legal threat. */
function checkedGuess(text: string): Guess {
  const guess = guessIntent(text);
  const certainly = (intent: Intent): Guess => ({ intent, certainty: 1, procedureCertainty: 1 });
  if (guess.intent === "refund/request" && callsOffRefund(text)) return certainly("refund/decline");
  if (["refund/request", "refund/question", "other/item"].includes(guess.intent) && reportsFault(text))
    return certainly("human/claim");
  return guess.intent === "human/legal" && !speaksOfLaw(text) ? { ...guess, intent: "human/asked" } : guess;
}

/** One ask, or two when separate sentences clearly want different things. The weightier comes first. */
function asksIn(text: string): (Ask & { written: string; certainty: number })[] {
  const judge = (written: string) => {
    const { intent, certainty, procedureCertainty } = checkedGuess(written);
    const rest = findMentions(written).reduce(
      (left, mention) => (mention.looksLikeOrder ? left.replace(mention.written, " ") : left),
      normaliseNumbers(written),
    );
    return {
      intent,
      certainty,
      written,
      text: rest.trim(),
      sure: procedureCertainty >= (procedureOf(intent) === "human" ? VERY_SURE : SURE),
    };
  };
  const sentences = text
    .split(/(?<=[?？!！。\n]|\. |吗[ ，,])|(?=\b(?:and )?also\b|,? and (?:wh|how)|, and (?:can|is|do)|另外|还有|顺便)/i)
    .filter((part) => /\p{L}{2}/u.test(part));
  const clear =
    sentences.length > 1
      ? sentences
          .map(judge)
          .filter(({ certainty, intent }) => certainty >= VERY_SURE && procedureOf(intent) !== "other")
      : [];
  const weight = ({ intent }: Ask): number => ["policy-question", "refund", "human"].indexOf(procedureOf(intent)) || -2;
  const [first, ...others] = clear.sort((a, b) => weight(b) - weight(a));
  const second = others.find(
    ({ intent }) =>
      procedureOf(intent) !== procedureOf(first?.intent ?? intent) || intent === "policy-question/question",
  );
  return first && second ? [first, second] : [judge(text)];
}
