import type { Reader } from "../../customers/companies/sharing.ts";
import type { Merchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Language } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { productWords } from "../../wording/products.ts";
import type { AccountPrice } from "../prices/tables.ts";
import { ownPrices, priceBreaks } from "./prices.ts";
import { isOnSale, type Product, productName, type Variant, variantName } from "./product.ts";
import { fitTo } from "./search.ts";

interface Buyer {
  merchant: Merchant;
  person: Reader;
  language: Language;
}

interface DescribedProduct {
  id: string;
  title: string;
  lines: string[];
  variants: Variant[];
  /** There when it holds an account's own prices. */
  pricedFor?: { companyId?: string | null };
}

const VARIANTS_SHOWN = 30;
const QUANTITY = /(?<![\w.,-])(?:\d{1,3}(?:,\d{3})+|\d{1,6})(?![\d-]|[.,]\d)/g;
const QUANTITIES_MAX = 4;

/** At the asker's own prices. Of a long list it shows the variants that the words name most nearly. */
export async function describeProducts(
  tx: Tx,
  buyer: Buyer,
  found: Product[],
  wanted: string,
): Promise<DescribedProduct[]> {
  const shown = found.map((product) => ({ product, variants: nearestTo(wanted, product.variants) }));
  const ids = shown.flatMap(({ variants }) => variants.map(({ id }) => id));
  const prices = await ownPrices(tx, buyer.person, ids);
  const asked = [...new Set(wanted.match(QUANTITY)?.map((number) => Number(number.replaceAll(",", ""))))];
  return shown.map(({ product, variants }) => {
    const own = prices.filter(({ variantId }) => variants.some(({ id }) => id === variantId));
    const rest = product.variants.length - variants.length;
    const lines = variants.map((variant) => lineOf(variant, own, asked.slice(0, QUANTITIES_MAX), buyer));
    return {
      id: product.id,
      title: productName(product, buyer.language),
      lines: rest > 0 ? [...lines, productWords[buyer.language].more(rest)] : lines,
      variants,
      ...(own.length > 0 && { pricedFor: { companyId: own.find(({ companyId }) => companyId)?.companyId } }),
    };
  });
}

function lineOf(variant: Variant, own: AccountPrice[], asked: number[], { language, merchant }: Buyer): string {
  const words = productWords[language];
  const { stock, leadDays, unit, currency, priceMinor } = variant;
  const prices = priceBreaks(variant, own).map(({ from, unitMinor }) => {
    if (from > 1) return words.from(from, formatMoney(unitMinor, currency));
    const price = words.price(formatMoney(unitMinor, currency), unit);
    return unitMinor === priceMinor ? price : words.yours(price);
  });
  if (!isOnSale(variant)) return words.line(variantName(variant, language), [...prices, words.soldOut]);
  // A number that is kept back never reaches a model, so it cannot be coaxed out of one.
  const { showsStock } = merchant.settings;
  return words.line(variantName(variant, language), [
    ...prices,
    stock === 0 ? words.toOrder : words.inStock(showsStock ? stock : null),
    ...(stock && !showsStock ? asked.map((quantity) => words.enough(quantity, stock >= quantity)) : []),
    ...(leadDays ? [words.leadTime(leadDays)] : []),
  ]);
}

/** Those in stock and the cheapest come first among equals. */
function nearestTo(wanted: string, variants: Variant[]): Variant[] {
  if (variants.length <= VARIANTS_SHOWN) return variants;
  const fitOf = fitTo(wanted);
  return variants
    .map((variant) => ({ variant, fit: fitOf(variant), rank: Number(variant.available) }))
    .sort((a, b) => b.fit - a.fit || b.rank - a.rank || a.variant.priceMinor - b.variant.priceMinor)
    .slice(0, VARIANTS_SHOWN)
    .map(({ variant }) => variant);
}
