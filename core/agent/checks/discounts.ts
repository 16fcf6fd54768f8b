import { sentencesOf } from "./statements.ts";

const DISCOUNT =
  /(?<!\d)\d+(?:\.\d+)? ?(?:%|per ?cent)(?= (?:\w+ )?(?:off|discount)\b| ?的?(?:折扣|优惠))|[\d一二三四五六七八九.]{1,3} ?折/gi;
const NOT_GRANTED =
  /n't|\b(?:not|cannot|unable|no|whether|ask(?:ed|ing)?|request(?:ed)?)\b|不能|无法|没有|不支持|是否|希望|询问/i;

/** The discounts that a draft speaks of as given, though no source states them. */
export function unsourcedDiscounts(text: string, sources: string): string[] {
  const stated = sources.normalize("NFKC").replaceAll(" ", "");
  return sentencesOf(text)
    .filter((sentence) => !NOT_GRANTED.test(sentence))
    .flatMap((sentence) => sentence.match(DISCOUNT) ?? [])
    .filter((written) => !stated.includes(written.replaceAll(" ", "").replace(/percent/i, "%")));
}
