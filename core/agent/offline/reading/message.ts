import type { MessageBody } from "../../../cases/inbox/tables.ts";
import type { Button, Choice } from "../../../cases/outbox/notice.ts";
import { type Intent, procedureOf } from "../../../procedures/built-in.ts";
import { mentionOf } from "../../../shop/order-numbers.ts";
import type { Goods } from "../../tools/facts.ts";
import { type Guesser, guessIntent } from "../classifier.ts";
import type { Focus } from "../focus.ts";
import type { Gist } from "../hints.ts";
import { asksIn, leftOver, settled } from "./asks.ts";
import { isCorrection, isPlainRequest, namesOrder, namesRefund } from "./cues.ts";
import { ON_STOCK } from "./details.ts";
import { carriedOn, isOnRequest, ofItsOrder } from "./follow-ups.ts";
import { withGoodsAlike } from "./goods.ts";
import { languageRequestIn } from "./language-request.ts";
import { shortAnswerIn } from "./short-answers.ts";

/** What a request is about shows in its opening; a model still gets all of it. */
export const CHARACTERS_READ = 1500;
const REQUEST_CERTAINTY = 0.5;
/** How much likelier a question on the catalogue is, where goods stand beside a word of price or stock. */
const ON_STOCK_WEIGHT = 8;

/** A yes that repeats what it agrees to. */
const YES_DO_IT =
  /^\W*(?:yes|yeah|yep)\W+(?:please )?(?:refund|cancel|return) (?:it|them|that|those)\b|^(?:是的?|对|好的?|嗯|行)[,，\s]*那?就?(?:退|取消)[掉了]?吧?/i;
const BUT_NOT = /\b(?:not|but|keep|except|instead|or)\b|不|留|除了|或|还是/i;

export function readMessage({ text, choice, files }: MessageBody, before: Focus | undefined, held: Goods[]): Gist {
  if (choice && choice.kind !== "answer") return readChoice({ ...choice, label: text }, before);
  const guess: Guesser = (words, weightOf = () => 1) => {
    const alike = withGoodsAlike(words, held);
    const onStock = alike !== words && ON_STOCK.test(words) && !namesOrder(words) ? ON_STOCK_WEIGHT : 1;
    return guessIntent(alike, (intent) => weightOf(intent) * (intent === "other/product" ? onStock : 1));
  };
  const { language, rest } = languageRequestIn(text.slice(0, CHARACTERS_READ), guess);
  if (language && shortAnswerIn(rest.replace(/[?？]/g, ""))) return settled("other/language", { language });
  const answer = !files?.[0] && readAnswer(rest, before);
  if (answer) return answer;

  const asks = asksIn(rest, guess);
  const carried = carriedOn({ ...asks[0], written: rest.trim() }, before, held, Boolean(files?.[0]));
  if (carried) return { ...carried, language };
  const named = asks.find(({ orders }) => orders.length > 0)?.orders;
  const [ask = asks[0], ...also] = asks.map((each) => ofItsOrder(each, before, named));
  // "Refund A, not B" and "refund A and keep B" are for a model or a button to settle.
  const isMixed =
    (asks[0].orders.filter(({ looksLikeOrder }) => looksLikeOrder).length > 1 && BUT_NOT.test(ask.written)) ||
    also.some(({ written, intent }) => namesRefund(written) && procedureOf(intent) !== "policy-question");
  const isRequest = ask.intent === "refund/request" && ask.certainty >= REQUEST_CERTAINTY;
  const wantsRefund = isRequest && isPlainRequest(ask.written) && !isMixed;
  return {
    ...ask,
    also: [...also, ...leftOver(rest, [ask, ...also], guess)],
    wantsRefund,
    corrects: isCorrection(rest),
    language,
  };
}

function readChoice(choice: Button & Choice, before: Focus | undefined): Gist {
  const orders = "orderId" in choice && choice.orderId ? [mentionOf(choice.orderId)] : [];
  if (choice.kind === "request_refund")
    return settled("refund/request", { orders, wantsRefund: true, accepted: { items: choice.items } });
  if (choice.kind !== "clarify") return settled("human/asked");
  const { intent, detail, section, label } = choice;
  const wantsRefund = before?.intent === intent && before.wantsRefund;
  return settled(intent as Intent, { orders, detail, wantsRefund, ...(section && { section, text: label }) });
}

/** "Yes" and "no" answer what was last asked. One of several is picked by its button or its name. */
function readAnswer(text: string, before: Focus | undefined): Gist | undefined {
  const { offered = [], mentions: orders } = before ?? {};
  const options = offered.filter(({ kind }) => kind !== "human");
  const [only, another] = options.length > 0 ? options : offered;
  const answer = shortAnswerIn(only?.kind === "request_refund" && !another ? text.replace(YES_DO_IT, "yes ") : text);
  if (answer === "other/no" && options.some(({ kind }) => kind === "clarify")) return settled("other/confused");
  // Only its button withdraws a request, so "never mind" must bring that button.
  const takesBack = answer === "other/no" && !only && !before?.consent && isOnRequest(before);
  if (takesBack || (answer === "other/yes" && before?.intent === "refund/decline"))
    return settled("refund/decline", { orders });
  return answer === "other/yes" && only && !another ? readChoice(only, before) : answer && settled(answer);
}
