import { allocate, sum } from "../../../values/money.ts";

export interface Bearer {
  netMinor: number;
  isTaxable: boolean;
}

/** One of the export's five taxes. Its rate stands only in its name, as in "State Tax 6.25%". */
export interface TaxLine {
  rate: number | undefined;
  amountMinor: number;
}

interface Charged {
  taxes: number;
  taxLines: TaxLine[];
  isTaxIncluded: boolean;
}

/** Every combination of this many amounts is tried, to find those that bore a reduced rate. */
const SEARCHED_MAX = 10;

/** The tax on each line, and last on the shipping. The export gives it only for the whole order. */
export function shareTax(
  goods: Bearer[],
  shippingMinor: number,
  { taxes, taxLines, isTaxIncluded }: Charged,
): number[] {
  const taxable = goods.map(({ netMinor, isTaxable }) => (isTaxable ? netMinor : 0));
  const anything = [...goods.map(({ netMinor }) => netMinor), 0];
  const usual = [[...taxable, 0], [...taxable, shippingMinor], anything].find((bases) => sum(bases) > 0);
  const isItemised = sum(taxLines.map(({ amountMinor }) => amountMinor)) === taxes;
  const allRates = sum(taxLines.map(({ rate }) => rate ?? 0));
  const shares = (isItemised ? taxLines : [{ rate: undefined, amountMinor: taxes }]).map(({ rate, amountMinor }) => {
    // In a price that includes them, several taxes may be stacked on one line, or each be on lines of its own.
    const parts = rate ? (isTaxIncluded ? [rate / (1 + allRates), rate / (1 + rate)] : [rate]) : [];
    const found = parts.map((part) => basesOf([...taxable, shippingMinor], part, amountMinor)).find(Boolean);
    return allocate(amountMinor, found ?? usual ?? [...taxable, 1]);
  });
  return anything.map((_, position) => sum(shares.map((share) => share[position] ?? 0)));
}

/** The amounts on which this rate comes to this tax, the others being zero. Nothing if that cannot be told. */
function basesOf(all: number[], rate: number, taxMinor: number): number[] | undefined {
  const fits = (bases: number[]): boolean =>
    sum(bases) > 0 && Math.abs(sum(bases) * rate - taxMinor) <= Math.max(1, bases.filter(Boolean).length / 2);
  const usual = [all.with(-1, 0), all].find(fits);
  if (usual || all.length > SEARCHED_MAX) return usual;
  const fitting = Array.from({ length: 2 ** all.length }, (_, chosen) =>
    all.map((amount, position) => (chosen & (1 << position) ? amount : 0)),
  ).filter(fits);
  return new Set(fitting.map(String)).size === 1 ? fitting[0] : undefined;
}
