import type { MessageBody } from "../../cases/inbox/tables.ts";
import type { ItemQuantity } from "../../shop/order.ts";
import { findMentions, type Mention } from "../../shop/order-numbers.ts";
import type { Language } from "../../values/language.ts";
import type { Goods } from "../tools/facts.ts";
import type { Focus } from "./focus.ts";
import { withNumbersAs } from "./learning/examples.ts";
import type { Ask } from "./reading/asks.ts";
import { isCorrection } from "./reading/cues.ts";
import { goodsIn } from "./reading/goods.ts";
import { readMessage } from "./reading/message.ts";
import type { Basket } from "./reading/order-lines.ts";

/** What a request's words suggest. */
export interface Hints extends Ask {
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
  /** A new order, where the words say nothing else. */
  basket?: Basket;
  /** The reply language that is asked for. */
  language?: Language;
  /** Every number in the request. */
  mentions: Mention[];
  namesGoods: boolean;
  before: Focus | undefined;
}

export type Gist = Ask & Partial<Hints>;

/** Messages sent in quick succession are read as the lines of one. `held` is the goods that they may speak of. */
export function readRequest(messages: MessageBody[], before: Focus | undefined, held: Goods[] = []): Hints {
  const [only, another] = messages;
  const corrected = messages.findLastIndex(({ text }) => isCorrection(text) && findMentions(text).length > 0);
  const text = messages.map(({ text }, at) => (at < corrected ? withNumbersAs(" ", text) : text)).join("\n");
  const whole = only && !another ? only : { text, files: messages.flatMap(({ files = [] }) => files) };
  // A yes among other messages may answer any of them.
  const gist = readMessage(whole, before && another ? { ...before, offered: [] } : before, held);
  const namesGoods = goodsIn(gist.text, held).items.length > 0;
  return { also: [], wantsRefund: false, corrects: false, ...gist, mentions: findMentions(text), namesGoods, before };
}
