import type { Bilingual } from "../../values/language.ts";

type CatalogueWords = Record<"withdrawn" | "withoutStock" | "withoutId", (count: number) => string> & {
  counts(counts: Record<"added" | "changed" | "unchanged", number>): string;
};

export const catalogueWords: Bilingual<CatalogueWords> = {
  en: {
    counts: ({ added, changed, unchanged }) => `Products: ${added} added, ${changed} changed, ${unchanged} unchanged.`,
    withdrawn: (count) => `Variants that their product no longer lists, and that become unavailable: ${count}.`,
    withoutStock: (count) => `Variants whose stock the file does not give, and that count as available: ${count}.`,
    withoutId: (count) => `Variants with no id or SKU: ${count}. Orders of those cannot be exchanged.`,
  },
  zh: {
    counts: ({ added, changed, unchanged }) => `商品：新增 ${added} 件，变更 ${changed} 件，未变 ${unchanged} 件。`,
    withdrawn: (count) => `有 ${count} 个规格不再列在所属商品下，将标为无货。`,
    withoutStock: (count) => `有 ${count} 个规格没有库存信息，按有货处理。`,
    withoutId: (count) => `有 ${count} 个规格没有编号或 SKU，购买这些规格的订单无法换货。`,
  },
};
