import type { Button, Choice } from "../../cases/outbox/notice.ts";
import type { MessageBody } from "../../cases/tables.ts";
import type { Intent } from "../../procedures/built-in.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import { findMentions, type Mention } from "../../shop/order-numbers.ts";
import type { Language } from "../../values/language.ts";
import type { Goods } from "../tools/facts.ts";
import { withNumbersAs } from "./learning/examples.ts";
import type { Ask } from "./reading/asks.ts";
import { isCorrection, QUESTION } from "./reading/cues.ts";
import { goodsIn } from "./reading/goods.ts";
import { readMessage } from "./reading/message.ts";

/** What one message's words suggest. */
export interface Gist extends Ask {
  /** Further questions in the same request. */
  also: Ask[];
  /** A refund is unmistakably wanted, by button or in plain words. */
  wantsRefund: boolean;
  /** The refund that was offered and is now taken, by its button or by a plain yes. */
  accepted?: { items: ItemQuantity[] | null };
  /** It only gives the number of goods for the refund just spoken of: "No, only two". */
  narrows?: boolean;
  corrects: boolean;
  /** Which change or fault it is, where an earlier turn or a button has settled that. */
  detail?: string;
  /** The reply language that is asked for. */
  language?: Language;
}

/** What a request's words suggest. */
export interface Hints extends Gist {
  /** Every number in the request. */
  mentions: Mention[];
  /** What they were read from. */
  messages: MessageBody[];
  before: Focus | undefined;
  /** For manners: it reads as talk among people, or surely as something that a merchant is asked. */
  isRemark?: boolean;
  isOnBusiness?: boolean;
  namesGoods?: boolean;
  mayAsk?: boolean;
}

/** What the last reply was about and what it asked, so that "yes" or "and the invoice?" can follow. No message text. */
export interface Focus {
  intent: Intent;
  mentions: Mention[];
  wantsRefund: boolean;
  /** The part of the order that was quoted or requested. */
  items?: ItemQuantity[] | null;
  offered?: (Button & Choice)[];
  /** The orders on which this case has made a request, oldest first. */
  requested?: string[];
  /** The change or fault whose order or details are awaited. */
  detail?: string;
  /** Set once the agent is arranging it, and true once its details have been read back. */
  isOffered?: boolean;
  /** The consent button that was shown, which no typed answer works. */
  consent?: "remember" | "forget";
  lost?: boolean;
}

const [REMARK_CERTAINTY, BUSINESS_DOUBT, BUSINESS_CERTAINTY] = [0.4, 0.25, 0.45];
const IDLE = /^other\/(?:unrelated|thanks|yes|no|confused)$/;

/** Messages sent in quick succession are read as the lines of one. */
export function readRequest(messages: MessageBody[], before: Focus | undefined, held: Goods[] = []): Hints {
  const [only, another] = messages;
  const corrected = messages.findLastIndex(({ text }) => isCorrection(text) && findMentions(text).length > 0);
  const lines = messages.map(({ text }, at) => (at < corrected ? withNumbersAs(" ", text) : text));
  const whole = only && !another ? only : { text: lines.join("\n") };
  // A yes among other messages may answer any of them.
  const gist = readMessage(whole, before && another ? { ...before, offered: [] } : before, held);
  const { remark = 0 } = gist;
  const namesGoods = goodsIn(gist.text, held).items.length > 0;
  return {
    ...gist,
    namesGoods,
    mayAsk: QUESTION.test(gist.written),
    isRemark: remark >= REMARK_CERTAINTY && !namesGoods && gist.also.length === 0,
    isOnBusiness:
      namesGoods || (gist.certainty >= BUSINESS_CERTAINTY && remark < BUSINESS_DOUBT && !IDLE.test(gist.intent)),
    mentions: lines.flatMap((line) => findMentions(line)),
    messages,
    before,
  };
}
