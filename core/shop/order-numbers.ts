export interface Mention {
  written: string;
  key: string;
  /** Whether it reads as an order number even if no order has it. Judged from the text alone, so it reveals nothing. */
  looksLikeOrder: boolean;
}

const NUMBER = /(#\s?)?((?:\b[A-Z]{2,3} (?=\d{4}))?[a-zA-Z0-9]+(?:[-_/.][a-zA-Z0-9]+)*)/g;
const INTRODUCED = /(?:order|订单|单号|訂單)\s*(?:no\.?|number|id|号|编号)?\s*(?:is|是|为)?\s*:?\s*$/i;
/** "Order 100 N95 masks" places one. */
const COUNTS_GOODS =
  /^(?:\d{1,3}|\d{2,4}[05]0) (?:(?!(?:is|was|has|had|and|with|for|from|the|my|our|[a-z]+ed) )[\w"-]+ ){0,3}(?!(?:is|was|has|does|says|shows|needs|looks|seems|ships|arrives|details|items|thanks|pls)\b)[a-z]*[^su\W]s\b/i;
const MEASURE =
  /^\d+(?:\.\d+)?(?:st|nd|rd|th|ml|cm|mm|kg|g|rmb|cny|usd|-?days?)$|^(?:rmb|cny|usd)\s?[\d.]+$|^\d{4}[-/.]\d\d?[-/.]\d\d?$/i;

/** "#qh 1001", "ＱＨ－１００１" and "QH-1001" share one key. */
export function numberKey(written: string): string {
  return written
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Stricter than a shared key: "#so 88" is "SO-88", but "1-23" is not "12-3". */
export function isSameNumber(one: string, other: string): boolean {
  const partsOf = (written: string): string | undefined =>
    written
      .normalize("NFKC")
      .toUpperCase()
      .match(/\p{L}+|\p{N}+/gu)
      ?.join();
  return partsOf(one) === partsOf(other);
}

export function normaliseNumbers(text: string): string {
  return text.normalize("NFKC").replace(/(?<=[a-z0-9])[‐-―−](?=[a-z0-9])/gi, "-");
}

/** Whether it has the letters of one of these order numbers, and as many digits. A postcode or a SKU has not. */
export function isBuiltLike(written: string, orderIds: string[]): boolean {
  const shapeOf = (number: string): string => numberKey(number).replace(/\d/g, "0");
  return orderIds.some((id) => shapeOf(id) === shapeOf(written));
}

/** As in "order 88213" or "#88213". */
export function isIntroducedAsOrder(written: string, text: string): boolean {
  const plain = normaliseNumbers(text);
  return written.startsWith("#") || isIntroducedAt(plain.indexOf(written), plain);
}

function isIntroducedAt(index: number, text: string): boolean {
  return (
    INTRODUCED.test(text.slice(Math.max(0, index - 24), index)) && !COUNTS_GOODS.test(text.slice(index, index + 60))
  );
}

/** Everything in a message that could be an order or tracking number, in the order written. */
export function findMentions(text: string): Mention[] {
  const plain = normaliseNumbers(text);
  return [...plain.matchAll(NUMBER)].flatMap(({ 0: whole, 1: hash, 2: written = "", index }) => {
    const digits = written.replace(/\D/g, "").length;
    if (digits === 0 || written.length > 60) return [];
    const introduced = Boolean(hash) || isIntroducedAt(index, plain);
    if (digits === written.length && digits < 4 && !introduced) return [];
    const isLongEnough = digits >= 3 || /^[a-z]{1,3}-\d+$/i.test(written);
    const looksLikeOrder =
      !MEASURE.test(written) && isLongEnough && (introduced || /^[a-z]/i.test(written) || digits >= 8);
    const mention = { written: whole, key: numberKey(written), looksLikeOrder };
    // "qh 1001": the word before may be the order's prefix, and a capitalised word may not be.
    const prefix = /\b([a-z]{1,4}) $/i.exec(plain.slice(Math.max(0, index - 6), index))?.[1];
    const [, afterSpace] = written.split(" ");
    const alternative = afterSpace ?? (prefix && /^\d+$/.test(written) ? `${prefix} ${written}` : null);
    return alternative
      ? [mention, { written: alternative, key: numberKey(alternative), looksLikeOrder: false }]
      : [mention];
  });
}

export function mentionOf(orderId: string): Mention {
  return { written: orderId, key: numberKey(orderId), looksLikeOrder: true };
}
