import { DateTime } from "luxon";
import { InputError } from "../../values/input-error.ts";
import { currencySchema, formatMoney, parseMoney } from "../../values/money.ts";

export type DateOrder = "dmy" | "mdy";

export interface Conventions {
  currency: string;
  timeZone: string;
  dateOrder?: DateOrder;
}

/** One row of a table, by our names for its columns. */
export interface Row {
  line: number;
  cells: Record<string, string>;
}

const TIME = String.raw`(?:[ T,]+(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(Z|UTC|[+-]\d\d:?\d\d)?)?`;
const NUMERIC_DATE = new RegExp(String.raw`^(\d{1,4})[-/.年](\d\d?)[-/.月](\d{1,4})日?${TIME}$`, "i");
const WORDED_DATE = new RegExp(String.raw`^(?:(\d\d?)[ -])?([a-z]{3})[a-z]*\.?[ -](?:(\d\d?),? )?(\d{4})${TIME}$`, "i");
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** Reads the rows of one order. Each fault names its row and column, as the file spells them. */
export class Cells {
  readonly rows: Row[];
  readonly #headers: Record<string, string>;
  readonly #conventions: Conventions;

  constructor(rows: Row[], headers: Record<string, string>, conventions: Conventions) {
    this.rows = rows;
    this.#headers = headers;
    this.#conventions = conventions;
  }

  each(): Cells[] {
    return this.rows.map((row) => new Cells([row], this.#headers, this.#conventions));
  }

  fault(column: string, english: string, chinese: string): InputError {
    const line = (this.rows.find(({ cells }) => cells[column]) ?? this.rows[0])?.line;
    const header = this.#headers[column] ?? column;
    return new InputError(`row ${line}, column "${header}": ${english}`, `第 ${line} 行，“${header}”列：${chinese}`);
  }

  /** A value may stand on any of the rows, or on all, but they must agree. */
  text(column: string): string | undefined {
    const value = this.rows.find(({ cells }) => cells[column])?.cells[column];
    const other = this.rows.find(({ cells }) => cells[column] && cells[column].toLowerCase() !== value?.toLowerCase());
    if (other)
      throw this.fault(
        column,
        `"${value}" disagrees with row ${other.line} of the same order`,
        `“${value}”与同一订单第 ${other.line} 行的值不一致`,
      );
    if (value && value.length > 200)
      throw this.fault(column, "longer than the limit of 200 characters", "超过了 200 个字符的上限");
    return value;
  }

  need<T>(column: string, value: T | undefined): T {
    if (value === undefined) throw this.fault(column, "a value is needed", "不能为空");
    return value;
  }

  id(column: string): string | undefined {
    const value = this.text(column);
    if (!value || !/^\d(?:[.,]\d+)?E\+\d+$/i.test(value)) return value;
    throw this.fault(
      column,
      `a spreadsheet has rounded this id to ${value}; format the column as text and export again`,
      `编号被表格软件改成了 ${value}，请把这一列设为文本后重新导出`,
    );
  }

  oneOf<T>(column: string, meanings: Record<string, T>): T | undefined {
    const value = this.text(column);
    const key = value?.toLowerCase().replace(/[ -]/g, "_");
    if (key === undefined || Object.hasOwn(meanings, key)) return key === undefined ? undefined : meanings[key];
    const known = Object.keys(meanings).join(", ");
    throw this.fault(column, `"${value}" is not one of ${known}`, `“${value}”不是以下之一：${known}`);
  }

  count(column: string, least: 0 | 1 = 1): number {
    const value = this.need(column, this.text(column)).normalize("NFKC");
    if (/^\d{1,6}(?:\.00?)?$/.test(value) && Number(value) >= least) return Number(value);
    throw this.fault(column, `"${value}" is not a whole number above zero`, `“${value}”不是正整数`);
  }

  currency(): string {
    const value = this.text("currency") ?? this.#conventions.currency;
    const { data: code } = currencySchema.safeParse(value);
    if (!code)
      throw this.fault(
        "currency",
        `"${value}" is not a currency code, such as CNY`,
        `“${value}”不是货币代码（如 CNY）`,
      );
    return code;
  }

  signedMoney(column: string, currency: string): number | undefined {
    const value = this.text(column);
    return value?.startsWith("-") ? -(this.money(column, currency, value.slice(1)) ?? 0) : this.money(column, currency);
  }

  money(column: string, currency: string, value: string | undefined = this.text(column)): number | undefined {
    const sign = formatMoney(0, currency)
      .replace(/[\d.\s]/g, "")
      .slice(-1);
    try {
      return value === undefined
        ? undefined
        : parseMoney(
            value
              .normalize("NFKC")
              .replace(currency, "")
              .replace(sign, "")
              .replace(currency === "CNY" ? "元" : "", ""),
            currency,
          );
    } catch (error) {
      throw error instanceof InputError ? this.fault(column, error.message, error.chinese) : error;
    }
  }

  /** A time with no offset is in the merchant's time zone. */
  moment(column: string): string | undefined {
    const written = this.text(column);
    if (!written) return undefined;
    const [year, month, day, hour = "0", minute = "0", second = "0", half, offset] = this.#partsOf(
      column,
      written.normalize("NFKC"),
    );
    const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
    const zone = offset
      ? `UTC${offset.replace(/^(?:Z|UTC)$/i, "").replace(/(\d\d):?(\d\d)/, "$1:$2")}`
      : this.#conventions.timeZone;
    const parts = {
      year: Number(year),
      month: Number(month),
      day: Number(day),
      hour: hours,
      minute: Number(minute),
      second: Number(second),
    };
    const moment = year?.length === 4 ? DateTime.fromObject(parts, { zone }) : undefined;
    if (moment?.isValid) return moment.toJSDate().toISOString();
    throw this.fault(
      column,
      `"${written}" is not a date; write it like 2026-03-31 14:05`,
      `“${written}”不是有效的日期，请写成 2026-03-31 14:05 的形式`,
    );
  }

  #partsOf(column: string, text: string): (string | undefined)[] {
    const [worded, dayBefore, month = "", dayAfter, year, ...clock] = WORDED_DATE.exec(text) ?? [];
    if (worded) return [year, String(MONTHS.indexOf(month.toLowerCase()) + 1), dayBefore ?? dayAfter ?? "0", ...clock];
    const [, first = "", second, third, ...time] = NUMERIC_DATE.exec(text) ?? [];
    if (first.length === 4 || third?.length !== 4) return [first, second, third, ...time];
    const onlyReading =
      Number(first) > 12 || Number(first) === Number(second) ? "dmy" : Number(second) > 12 ? "mdy" : undefined;
    const order = this.#conventions.dateOrder ?? onlyReading;
    if (order) return order === "dmy" ? [third, second, first, ...time] : [third, first, second, ...time];
    throw this.fault(
      column,
      `"${text}" could be day or month first; set the date order (--date-order dmy or mdy)`,
      `“${text}”无法确定日和月的先后，请指定日期顺序（--date-order dmy 或 mdy）`,
    );
  }
}
