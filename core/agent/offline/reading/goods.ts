import type { Variant } from "../../../shop/catalogue/product.ts";
import { isHan, stem, termsOf } from "../../../values/tokenizer.ts";
import type { Goods } from "../../tools/facts.ts";
import { GOODS_WORD, piecesOf, vocabularyOf, wordsOf } from "../learning/examples.ts";

// No list can hold every product. So any word that the examples do not use may be one.
export const isRequestWord = vocabularyOf(/^refund\/request|^other\/(?:order-number|yes|thanks|greeting)/);
const isEverydayWord = vocabularyOf(/^(?!policy-question|other\/product|human\/safety)/, 4);

const PACKING = /^(?:box(?:es)?|(?:case|pack|carton|bag|roll|set|bottle)s?)$/;

export interface Named {
  /** The items that the words point at most strongly. Several means that they fit equally. */
  items: Goods[];
  /** The words as `runsOf` cuts them, with `GOODS_WORD` in place of that name. */
  rest: string;
  /** The name ends in a plural, or is Chinese and has none. */
  mayBeSeveral: boolean;
}

export function goodsIn(text: string, held: Goods[]): Named {
  const pieces = piecesOf(text);
  const strange = strangeWordsIn(text);
  const matches = held.map((item) => ({ item, places: placesOf(item, pieces, strange) }));
  const most = Math.max(1, ...matches.map(({ places }) => places.length));
  const best = matches.filter(({ places }) => places.length === most);
  const places = best[0]?.places ?? [];
  const rest = pieces
    .flatMap((piece, at) => (places.includes(at) ? (places.includes(at - 1) ? [] : GOODS_WORD) : piece))
    .join(" ")
    .replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "");
  const mayBeSeveral = places.some((at) => /s$|\p{sc=Han}/u.test(pieces[at] ?? ""));
  return { items: best.map(({ item }) => item), rest, mayBeSeveral };
}

export function asGoods({ id, name, nameZh }: Variant): Goods {
  return { id, name, nameZh: nameZh ?? undefined, quantity: 1 };
}

/** A product's name sways the classifier, which has never seen it, so all goods are made to read alike. */
export function withGoodsAlike(text: string, held: Goods[]): string {
  const { items, rest } = goodsIn(text, held);
  return items.length === 0 ? text : `${rest}${/[?？]/.test(text) ? "?" : ""}`;
}

/** The words that no request uses, and that may therefore name a product. */
export function strangeWordsIn(text: string): string[] {
  return wordsOf(text).filter(
    (word) => (word.length > 1 || isHan(word)) && !isEverydayWord(word) && !isRequestWord(word),
  );
}

/** The strange words that are left when the goods and all numbers are set aside. */
export function wordsBesideGoods(text: string, held: Goods[]): string[] {
  return strangeWordsIn(goodsIn(text, held).rest).filter((word) => word !== GOODS_WORD && !/^\d/.test(word));
}

/** Where the item's name stands among the pieces. A character or a number counts only beside its neighbour. */
function placesOf({ name, nameZh = "" }: Goods, pieces: string[], strange: string[]): number[] {
  const own = piecesOf(`${name} ${nameZh}`).map(singular);
  const said = pieces.map(singular);
  const pairAt = (at: number): boolean => own.some((each, from) => each === said[at] && own[from + 1] === said[at + 1]);
  const isPaired = (at: number): boolean => (at + 1 < said.length && pairAt(at)) || pairAt(at - 1);
  const isWord = (piece: string): boolean => /^[a-z]{2}/.test(piece) && termsOf(piece).length > 0;
  const places = pieces.flatMap((piece, at) =>
    (isWord(piece) ? own.includes(singular(piece)) : isPaired(at)) ? at : [],
  );
  const matched = places.map((at) => pieces[at] ?? "");
  const han = matched.filter(isHan).join("");
  const isWholeName = piecesOf(name).every((piece) => said.includes(singular(piece)));
  if (
    matched.some((piece) => isWord(piece) && !isRequestWord(piece) && !PACKING.test(piece)) ||
    (han && !isRequestWord(han)) ||
    isWholeName
  )
    return places;
  // A Chinese name ends in what the thing is: 盘子 may be the 餐盘.
  const kind = piecesOf((nameZh || name).replace(/[(（].*/, "")).findLast(isHan);
  return kind && strange.some((word) => word.replace(/子$/, "").endsWith(kind)) ? [pieces.indexOf(kind)] : [];
}

function singular(piece: string): string {
  return isHan(piece) ? piece : stem(piece.replace(/ives$/, "ife").replace(/(?<=[lr])ves$/, "f"));
}
