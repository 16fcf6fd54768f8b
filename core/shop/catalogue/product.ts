import { z } from "zod";
import { joinList, type Language } from "../../values/language.ts";
import { currencySchema } from "../../values/money.ts";
import { AMOUNT_MAX } from "../order.ts";

export const VARIANTS_MAX = 2048;

const label = z.string().trim().min(1).max(200);

/** One way in which a product's variants differ, such as colour, and this variant's value for it. */
const optionSchema = z.object({ name: label, value: label, nameZh: label.optional(), valueZh: label.optional() });

const variantSchema = z.object({
  /** What an order's item names as its `variantId`: usually the SKU. */
  id: label,
  options: z.array(optionSchema).max(10).default([]),
  priceMinor: z.int().min(0).max(AMOUNT_MAX),
  /** The merchant's own when left out. */
  currency: currencySchema.optional(),
  /** Left out, it is available unless its stock is 0. */
  available: z.boolean().optional(),
  stock: z.int32().min(0).nullish(),
  /** Left out, these two stay as they were. Null clears them. */
  leadDays: z.int32().min(0).nullish(),
  unit: label.nullish(),
});

export const productSchema = z.object({
  id: label,
  name: label,
  nameZh: label.optional(),
  /** What the rules may exclude. Left out, it stays as it was. */
  category: label.normalize("NFKC").toLowerCase().nullish(),
  variants: z.array(variantSchema).min(1).max(VARIANTS_MAX),
});

export type ProductAccount = z.output<typeof productSchema>;
export type VariantOption = z.infer<typeof optionSchema>;

/** A variant, with the name and category of its product. */
export interface Variant {
  id: string;
  productId: string;
  name: string;
  nameZh: string | null;
  category: string | null;
  options: VariantOption[];
  priceMinor: number;
  currency: string;
  available: boolean;
  stock: number | null;
  leadDays: number | null;
  unit: string | null;
}

export interface Product {
  id: string;
  name: string;
  nameZh: string | null;
  category: string | null;
  variants: Variant[];
}

/** With none in stock, goods can still be ordered if the catalogue says when more come. Withdrawn ones have no count. */
export function isOnSale({ available, stock, leadDays }: Variant): boolean {
  return available || (stock === 0 && leadDays !== null);
}

export function productName({ name, nameZh }: Pick<Product, "name" | "nameZh">, language: Language): string {
  return (language === "zh" && nameZh) || name;
}

/** "Blue, Large", or nothing for a product that comes in one form. */
export function optionValues({ options }: Pick<Variant, "options">, language: Language): string {
  return joinList(
    options.map(({ value, valueZh }) => (language === "zh" && valueZh) || value),
    language,
  );
}

/** "Linen apron (Blue, Large)" */
export function variantName(variant: Pick<Variant, "name" | "nameZh" | "options">, language: Language): string {
  const [name, values] = [productName(variant, language), optionValues(variant, language)];
  if (!values) return name;
  return language === "zh" ? `${name}（${values}）` : `${name} (${values})`;
}
