import { DateTime } from "luxon";
import { DAY_MS, isInOurYears, MINUTE_MS } from "../../../values/dates.ts";

export type DateOrder = "dmy" | "mdy";

const TIME = String.raw`(?:[ T,]*(上午|下午)? ?(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?`;
const NUMERIC = new RegExp(String.raw`^(\d{1,4})[-/.年](\d\d?)[-/.月](\d{1,4})日?${TIME}$`, "i");
const WORDED = new RegExp(String.raw`^(?:(\d\d?)[ -])?([a-z]{3})[a-z]*\.?[ -](?:(\d\d?),? )?(\d{4})${TIME}$`, "i");
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** The order of day and month, when this date can be read in only one. */
export function orderShownBy(written: string): DateOrder | undefined {
  const [, first, second] = /^(\d\d?)[-/.](\d\d?)[-/.]\d{4}/.exec(written) ?? [];
  if (Number(first) > 12) return "dmy";
  return Number(second) > 12 ? "mdy" : undefined;
}

/** Reads dates as people write them. A time with no offset is in the merchant's time zone. */
export class Calendar {
  readonly #zone: string;
  readonly #order: DateOrder | undefined;
  /** Asking for a zone's offset costs more than all else about a row. Null for a day on which the clocks change. */
  readonly #offsetByDay = new Map<number, number | null>();

  constructor(zone: string, order: DateOrder | undefined) {
    this.#zone = zone;
    this.#order = order;
  }

  read(written: string): Date | "ambiguous" | "invalid" {
    const parts = this.#partsOf(written.normalize("NFKC"));
    if (!parts) return "ambiguous";
    const [year = "", month, day, chineseHalf, hour = "0", minute = "0", second = "0", half = chineseHalf, offset] =
      parts;
    const hours = half ? (Number(hour) % 12) + (/^(?:pm|下午)$/i.test(half) ? 12 : 0) : Number(hour);
    const midnight = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
    const isDay = year.length === 4 && isInOurYears(year) && midnight.getUTCMonth() === Number(month) - 1;
    const onTheClock = ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000;
    if (!isDay || onTheClock > DAY_MS || Number(minute) > 59 || Number(second) > 59) return "invalid";
    const wallMs = Number(midnight) + onTheClock;
    return new Date(wallMs - (offset ? minutesIn(offset) : this.#offsetAt(wallMs)) * MINUTE_MS);
  }

  #partsOf(text: string): (string | undefined)[] | undefined {
    const [, first, second, third, ...time] = NUMERIC.exec(text) ?? [];
    if (!first) {
      const [, dayBefore, month = "", dayAfter, year, ...clock] = WORDED.exec(text) ?? [];
      return [year, String(MONTHS.indexOf(month.toLowerCase()) + 1), dayBefore ?? dayAfter, ...clock];
    }
    if (first.length === 4 || third?.length !== 4) return [first, second, third, ...time];
    const order = this.#order ?? (Number(first) === Number(second) ? "dmy" : orderShownBy(text));
    return order && (order === "dmy" ? [third, second, first, ...time] : [third, first, second, ...time]);
  }

  #offsetAt(wallMs: number): number {
    const exactly = (ms: number): number =>
      (ms - DateTime.fromMillis(ms, { zone: "utc" }).setZone(this.#zone, { keepLocalTime: true }).toMillis()) /
      MINUTE_MS;
    const day = Math.floor(wallMs / DAY_MS) * DAY_MS;
    if (!this.#offsetByDay.has(day)) {
      const offset = exactly(day);
      this.#offsetByDay.set(day, offset === exactly(day + DAY_MS) ? offset : null);
    }
    return this.#offsetByDay.get(day) ?? exactly(wallMs);
  }
}

function minutesIn(offset: string): number {
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d):?(\d\d)?/.exec(offset) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
