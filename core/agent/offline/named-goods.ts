import { isHan, runsOf, stem, termsOf } from "../../policies/search/tokenizer.ts";
import { findMentions, normaliseNumbers } from "../../shop/order-numbers.ts";
import { anyOf } from "../../values/patterns.ts";
import type { FactOf } from "../tools/facts.ts";
import { guessIntent } from "./classifier.ts";
import { KEPT } from "./named-items.ts";

// No list can hold every product, so this lists what a request says besides naming goods. Any other word may be an
// item, and the cost of taking it for one is a press.

const ORDINARY_ENGLISH = new Set(
  termsOf(`a refund refnud return cancel cancellation reimburse reimbursement money back order purchase item goods thing
    product parcel package everything whole entire full rest remaining number id no payment card original
    please pls plz kindly just also sorry oops hi hello hey ok okay yes yeah thanks actually instead meant well
    want wanna wnat need like love wish demand request ask give get send sent issue process start initiate help make
    go ahead can will shall us placed bought got received arrived keep except add right away now soon possible asap
    immediately today already longer anymore damn one two three four five size colour color quality price wrong
    mistake mind time week morning yesterday last`),
);
const ORDINARY_CHINESE = new RegExp(
  `退款 退货 退钱 取消 申请 订单号 订单 单号 整单 麻烦 办理 处理 一下 直接 赶紧 马上 尽快 立即 现在 全部 全额 所有 剩下 剩余 商品
    东西 已经 寄回 除了 留下 其他 其余 其中 需要 希望 另外 还有 顺便 你好 您好 谢谢 我们 拍错 买错 发货 原路 里面 可以
    我 你 您 请 要 想 帮 给 把 将 就 只 也 再 还 都 全 快 不 没 退 掉 办 留 货 钱 款 单 回 去 来 这 那 该 里 中 的 了 吧 啊 呀 哦
    和 跟 个 件 套 盒 笔 下 是 一 两 二 三 四 五`
    .split(/\s+/)
    .join("|"),
  "g",
);
const CLAUSE_END = /[,，.。;；:：!！\n]|\b(?:because|since|as|so)\b|因为|(?<=\p{sc=Han})\s(?=\p{sc=Han})/iu;
const REQUESTS = /ref[nu]|return|cancel|reimburs|money back|退|取消/i;
/** Beside the request itself, only the words that a clause points at. */
const POINTED_AT = anyOf(
  "giu",
  /(?<=\b(?:the|these|those|this|that) )\p{L}+/u,
  /(?<=[这那][个只把套件]|\d {0,3}[的里])\p{sc=Han}{1,4}|^\p{sc=Han}{2,4}(?=不想?要了|已?经?寄回)/u,
);

/** The phrases of a refund request that may name goods, whether or not any order holds them. */
export function goodsNamedIn(text: string): string[] {
  // With its prefix, if that was typed apart: "qh 1001".
  const numbers = findMentions(text).filter(({ written }) => written.includes(" "));
  const plain = numbers.reduce((rest, { written }) => rest.replace(written, "0"), normaliseNumbers(text));
  return plain.split(CLAUSE_END).flatMap((clause) => {
    const words = clause.replace(/[#\w-]+/g, (word) => (/\d/.test(word) ? " 0 " : word)).trim();
    const isAboutGoods = REQUESTS.test(words) || KEPT.test(words) || isBareItem(words);
    return (isAboutGoods ? [words] : (words.match(POINTED_AT) ?? [])).flatMap(unusualPhrases);
  });
}

function isBareItem(words: string): boolean {
  const { intent, certainty } = guessIntent(words);
  return intent === "other/item" && certainty > 0.5;
}

function unusualPhrases(words: string): string[] {
  const isOrdinary = (word: string): boolean =>
    /^\d|'(?!s$)/.test(word) || termsOf(word).every((term) => ORDINARY_ENGLISH.has(term));
  return runsOf(words)
    .map((run) => (isHan(run) ? `|${run.replace(ORDINARY_CHINESE, "|")}|` : isOrdinary(run) ? "|" : run))
    .join(" ")
    .split("|")
    .flatMap((phrase) => phrase.trim() || []);
}

/** The items whose name holds the whole phrase. */
export function itemsCalled(phrase: string, { items }: FactOf<"order">): string[] {
  const holds = (name: string): boolean =>
    isHan(phrase) ? name.includes(phrase) : runsOf(phrase).every((word) => termsOf(name).includes(stem(word)));
  return items.filter(({ name, nameZh = "" }) => holds(`${name} ${nameZh}`)).map(({ id }) => id);
}
