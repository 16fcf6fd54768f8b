import { allocate, sum } from "../../../values/money.ts";
import { type Bearer, shareTax, type TaxLine } from "./shopify-tax.ts";

export interface Line {
  /** Price times quantity, less the line's own discount. */
  valueMinor: number;
  discountMinor: number;
  isTaxable: boolean;
  /** `perhaps` is a line that could be a tip under another name: no SKU, no tax and nothing to send. */
  isTip: boolean | "perhaps";
  /** Never sent, although its order is fulfilled, as happens to a line that an edit removed. */
  wasLeftOut: boolean;
}

export interface Totals {
  subtotal: number;
  shipping: number;
  taxes: number;
  duties: number;
  discount: number;
  total: number;
  taxLines: TaxLine[];
}

export interface Amounts<Given extends Line> {
  goods: { line: Given; paidMinor: number; taxMinor: number }[];
  shippingMinor: number;
  otherChargesMinor: number;
  amountsUnclear: boolean;
}

/** What each line and the shipping cost, under the first reading of the export that adds up to its total exactly. */
export function amountsOf<Given extends Line>(lines: Given[], totals: Totals): Amounts<Given> {
  const notTips = lines.filter(({ isTip }) => isTip !== true);
  const readings = [notTips, lines.filter(({ isTip }) => !isTip), notTips.filter(({ wasLeftOut }) => !wasLeftOut)];
  for (const goods of readings) {
    const tipsMinor = valueOfAll(lines.filter((line) => line.isTip && !goods.includes(line)));
    for (const subtotal of new Set([totals.subtotal, totals.subtotal - tipsMinor, totals.subtotal - totals.discount])) {
      const amounts = goods.length > 0 && reconciled(goods, tipsMinor, { ...totals, subtotal });
      if (amounts) return amounts;
    }
  }
  return roughly(notTips.length > 0 ? notTips : lines, totals);
}

const valueOfAll = (lines: Line[]): number => sum(lines.map(({ valueMinor }) => valueMinor));

function reconciled<Given extends Line>(goods: Given[], tipsMinor: number, totals: Totals): Amounts<Given> | undefined {
  const { subtotal, shipping, taxes, duties, discount, total } = totals;
  const discountLeft = discount - (valueOfAll(goods) - subtotal);
  if (subtotal < 0 || discountLeft < 0 || discountLeft > discount || goods.some(({ valueMinor }) => valueMinor < 0))
    return undefined;
  // The order's discount may also count free shipping, and the lines' own discounts.
  const lineDiscounts = sum(goods.map(({ discountMinor }) => discountMinor));
  const shippings = [shipping, shipping - discountLeft, shipping - discountLeft + lineDiscounts];
  for (const shippingNet of shippings.filter((paid) => paid >= 0 && paid <= shipping))
    for (const otherChargesMinor of [tipsMinor + duties, tipsMinor])
      for (const isTaxIncluded of [false, true])
        if (subtotal + shippingNet + otherChargesMinor + (isTaxIncluded ? 0 : taxes) === total)
          return { ...priced(goods, shippingNet, isTaxIncluded, totals), otherChargesMinor, amountsUnclear: false };
  return undefined;
}

function priced<Given extends Line>(
  goods: Given[],
  shippingNet: number,
  isTaxIncluded: boolean,
  { subtotal, taxes, taxLines }: Totals,
): Pick<Amounts<Given>, "goods" | "shippingMinor"> {
  const values = goods.map(({ valueMinor }) => valueMinor);
  const bearers: Bearer[] = allocate(subtotal, values).map((netMinor, position) => ({
    netMinor,
    isTaxable: goods[position]?.isTaxable ?? true,
  }));
  const shares = shareTax(bearers, shippingNet, { taxes, taxLines, isTaxIncluded });
  const added = (position: number): number => (isTaxIncluded ? 0 : (shares[position] ?? 0));
  return {
    goods: goods.map((line, position) => ({
      line,
      paidMinor: (bearers[position]?.netMinor ?? 0) + added(position),
      taxMinor: shares[position] ?? 0,
    })),
    shippingMinor: shippingNet + added(goods.length),
  };
}

/** Keeps Shopify's total, so that staff can refund no more than it. No refund is quoted from these lines. */
function roughly<Given extends Line>(goods: Given[], totals: Totals): Amounts<Given> {
  const shippingMinor = Math.min(totals.shipping, totals.total);
  const values = goods.map(({ valueMinor }) => Math.max(0, valueMinor));
  const paid = allocate(Math.min(totals.total - shippingMinor, sum(values) + totals.taxes), values);
  return {
    goods: goods.map((line, position) => ({ line, paidMinor: paid[position] ?? 0, taxMinor: 0 })),
    shippingMinor,
    otherChargesMinor: totals.total - shippingMinor - sum(paid),
    amountsUnclear: true,
  };
}
