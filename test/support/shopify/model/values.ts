// The stand-in does its own arithmetic, so that it cannot share a mistake with the code that it judges.

export const DAY_MS = 86_400_000;

const PLACES = { JPY: 0, KRW: 0, KWD: 3 };
const scaleOf = (currency) => 10 ** (PLACES[currency] ?? 2);

/** As Shopify writes amounts, with no fixed scale: "15.0", "15.5", "15.55". */
export function decimal(minor, currency) {
  const text = String(minor / scaleOf(currency));
  return text.includes(".") ? text : `${text}.0`;
}

/** NaN for an amount finer than the currency allows. */
export function minorOf(text, currency) {
  const minor = Number(text) * scaleOf(currency);
  return Math.abs(minor - Math.round(minor)) < 1e-4 ? Math.round(minor) : Number.NaN;
}

export const total = (records, pick) =>
  records.reduce((sum, each) => sum + (typeof pick === "string" ? each[pick] : pick(each)), 0);

/** The share of `amount` for `count` parts after the first `before`. All the shares add up to the whole. */
export const share = (amount, whole, before, count) =>
  whole === 0 ? 0 : Math.round((amount * (before + count)) / whole) - Math.round((amount * before) / whole);

export const wholeSeconds = (time) => Math.floor(new Date(time).getTime() / 1000) * 1000;
export const iso = (time) => (time ? new Date(time).toISOString().replace(/\.\d+Z/, "Z") : null);
export const numberOf = (id) => Number(id.slice(id.lastIndexOf("/") + 1));
