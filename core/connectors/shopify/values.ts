import { InputError } from "../../values/input-error.ts";
import { decimalPlaces } from "../../values/money.ts";

/** The number that ends a global id, such as gid://shopify/Order/12. */
export function numberIn(id: string): string {
  return id.slice(id.lastIndexOf("/") + 1);
}

/** Shopify's amounts have no fixed scale, as in "15.0". They are read by their digits, never through a float. */
export function minorOf(amount: string, currency: string): number {
  const places = decimalPlaces(currency);
  const [, whole, fraction = ""] = /^(-?\d+)(?:\.(\d+))?$/.exec(amount) ?? [];
  const minor = Number(`${whole}${fraction.padEnd(places, "0").slice(0, places)}`);
  if (Number.isSafeInteger(minor) && !/[1-9]/.test(fraction.slice(places))) return minor;
  throw new InputError(`${amount} is not an amount of ${currency}`, `${amount} 不是有效的 ${currency} 金额`);
}

/** Shopify's texts may be blank, or longer than ours. */
export function labelOf(text: string | null | undefined): string | undefined {
  return (
    text
      ?.replaceAll("\0", "")
      .trim()
      .slice(0, 200)
      .replace(/\p{Surrogate}/gu, "")
      .trim() || undefined
  );
}
