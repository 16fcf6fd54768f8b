import type { Variant, VariantOption } from "../../../shop/catalogue/product.ts";
import { isHan, runsOf } from "../../../values/tokenizer.ts";

/** Only the catalogue's own words count. "蓝的" names 蓝色, but one character alone is too little for a size. */
function names(text: string, { value, valueZh }: VariantOption): boolean {
  const spaced = (words: string): string => ` ${runsOf(words).join(" ")} `;
  return [value, valueZh ?? ""].some((each) => {
    const [run] = runsOf(each);
    if (!run) return false;
    if (isHan(run)) return spaced(text).includes(run.replace(/(?<=.)色$/, ""));
    // Chinese runs on: "12盎司的".
    return spaced(text).includes(isHan(each) ? spaced(each).trimEnd() : spaced(each));
  });
}

/** Those that have, of each option that the words speak of, a value that they name. All, if they name none. */
export function variantsNamedIn(text: string, variants: Variant[]): Variant[] {
  const spokenOf = new Set(
    variants.flatMap(({ options }) => options.filter((option) => names(text, option)).map(({ name }) => name)),
  );
  return variants.filter(({ options }) => options.every((option) => !spokenOf.has(option.name) || names(text, option)));
}

/** The one variant that the words want in place of the current one. Whatever they leave unsaid stays as it is. */
export function variantWanted(text: string, current: Variant, variants: Variant[]): Variant | undefined {
  const isKept = ({ name, value }: VariantOption): boolean =>
    current.options.some((own) => own.name === name && own.value === value);
  const isNew = (option: VariantOption): boolean => !isKept(option) && names(text, option);
  const changing = new Set(variants.flatMap(({ options }) => options.filter(isNew).map(({ name }) => name)));
  const [only, another] = variants.filter(
    ({ id, options }) => id !== current.id && options.every((it) => (changing.has(it.name) ? isNew(it) : isKept(it))),
  );
  return another ? undefined : only;
}
