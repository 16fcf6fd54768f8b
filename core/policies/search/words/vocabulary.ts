import { isHan, pairsOf, termsOf } from "../../../values/tokenizer.ts";
import { GLOSSARY } from "./glossary.ts";

/** Words that shape a question without saying what it is about. */
const FILLERS = `hi hello hey please pls thanks thank tell know want need like help get give let see check explain ask question
  wonder can could will may might must able possible usually normally typically really just also still much many long take work
  works policy policies rule rules terms offer provide use make go happen thing way kind sort anything something order orders
  shop time day days stuff english chinese answer reply ok okay im u ur dont item product goods buy bought got
  purchase someone anyone fast soon actually wondering quick sorry guys one now today yet ever came come yes
  btw lol pls plz thx whats hiya honestly basically anyway maybe chance curious exactly`;

const CHINESE_FILLERS = `请问 你好 您好 谢谢 麻烦 一下 你们 我们 我的 可以 可不可以 能不能 是不是 有没有 会不会 要不要
  是否 能否 怎么样 怎么办 怎么 怎样 如何 什么时候 为什么 什么 哪些 哪里 哪个 多长时间 多少钱
  多少 多久 多长 几天 时间 一般 通常 大概 需要 想要 知道 了解 告诉 支持 提供 政策 规定 规则
  条款 问题 这个 那个 如果 的话 还是 或者 以及 已经 东西 订单 中文 英文 回答 回复 进行
  处理 情况 之后 以后 具体 的 了 吗 呢 吧 啊 呀 嘛 哦 我 你 您 是 有 在 要 会 能 想 请
  和 与 或 就 都 也 还 把 被 给 对 到 从 这 那 个 些 啥 咋 才 不 没 用 么 里 内 后
  下 得 着 过 来 去 说 问 做 谁 商品 产品 时候 咋办 亲 哪 买 这款 别人 自己 帮忙 一起`;

export const FILLER_TERMS: Set<string> = new Set(termsOf(FILLERS));
export const CHINESE_FILLER: RegExp = new RegExp(longestFirst(CHINESE_FILLERS.split(/\s+/)), "g");

/** The index terms that must all be present for a word of the glossary to be. */
export function spellingOf(word: string): string[] {
  if (!isHan(word)) return word.split(" ");
  return word.length > 2 ? pairsOf(word) : [word];
}

const groupsByWord = new Map<string, string[]>();
for (const group of GLOSSARY) {
  const words = group.map((word) => (isHan(word) ? word : termsOf(word).join(" ")));
  for (const word of words) groupsByWord.set(word, [...new Set([word, ...(groupsByWord.get(word) ?? []), ...words])]);
}

/** Cuts a text at the known Chinese words. Lone characters are left out, since they sit inside other words. */
export const CHINESE_WORD: RegExp = new RegExp(
  `(${longestFirst([...groupsByWord.keys()].filter((word) => isHan(word) && word.length > 1))})`,
);

/** The word itself and then its synonyms. Undefined for one that the glossary lacks. */
export function synonymsOf(word: string): string[] | undefined {
  return groupsByWord.get(word);
}

function longestFirst(words: string[]): string {
  return words.toSorted((a, b) => b.length - a.length).join("|");
}
