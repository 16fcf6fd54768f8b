import { InputError } from "../../../values/input-error.ts";
import { currencySchema, parseMoney } from "../../../values/money.ts";
import { AMOUNT_MAX } from "../../order.ts";
import type { Faults, Remedy } from "../faults.ts";
import type { Calendar } from "./moments.ts";
import { wholeNumberOf, withoutExponent } from "./numbers.ts";

/** One row of a table, by our names for its columns. */
export interface Row {
  line: number;
  cells: Record<string, string>;
}

/** How one file is read, and where its faults go. */
export interface Reading {
  /** Each column's header as the file spells it. */
  headers: Record<string, string>;
  currency: string;
  calendar: Calendar;
  hasDecimalComma: boolean;
  faults: Faults;
  onShortened(row: Row): void;
}

const TEXT_MAX = 200;
const COUNT_MAX = 999_999;

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

export function wordKey(word: string): string {
  return folded(word).replace(/[ -]/g, "_");
}

/** Reads the rows of one order. A faulty cell is noted, and a stand-in returned so that the others are checked too. */
export class Cells {
  readonly rows: Row[];
  readonly #reading: Reading;

  constructor(rows: Row[], reading: Reading) {
    this.rows = rows;
    this.#reading = reading;
  }

  each(): Cells[] {
    return this.rows.length === 1 ? [this] : this.rows.map((row) => new Cells([row], this.#reading));
  }

  has(column: string): boolean {
    return column in this.#reading.headers;
  }

  fault(column: string, message: string, chinese: string, remedy?: Remedy): void {
    const line = (this.rows.find(({ cells }) => cells[column]) ?? this.rows[0])?.line ?? 0;
    this.#reading.faults.add(line, { message, chinese }, this.#reading.headers[column] ?? column, remedy);
  }

  /** A value may stand on any of the rows, or on all, but they must agree. */
  text(column: string, lengthMax: number = TEXT_MAX): string | undefined {
    let value: string | undefined;
    for (const { line, cells } of this.rows) {
      const other = cells[column];
      value ??= other;
      if (other === undefined || other === value || folded(other) === folded(value ?? "")) continue;
      this.fault(
        column,
        `"${value?.slice(0, TEXT_MAX)}" disagrees with row ${line} of the same order`,
        `“${value?.slice(0, TEXT_MAX)}”与同一订单第 ${line} 行的值不一致`,
      );
      break;
    }
    if (value === undefined || value.length <= lengthMax) return value;
    this.fault(column, `longer than the limit of ${lengthMax} characters`, `超过了 ${lengthMax} 个字符的上限`);
    return value.slice(0, lengthMax);
  }

  /** Words that only describe, so that a long one is shortened and not refused. */
  label(column: string): string | undefined {
    const value = this.text(column, Number.POSITIVE_INFINITY);
    if (value === undefined || value.length <= TEXT_MAX) return value;
    this.#reading.onShortened(this.rows[0] as Row);
    return value
      .slice(0, TEXT_MAX)
      .replace(/\p{Surrogate}$/u, "")
      .trim();
  }

  need<T>(column: string, value: T | undefined, standIn: T): T {
    if (value === undefined) this.fault(column, "a value is needed", "不能为空");
    return value ?? standIn;
  }

  id(column: string): string | undefined {
    const value = this.text(column);
    if (value && /^\d(?:[.,]\d+)?E\+\d+$/i.test(value))
      this.fault(
        column,
        `a spreadsheet has rounded this id to ${value}; format the column as text and export again`,
        `编号被表格软件改成了 ${value}，请把这一列设为文本后重新导出`,
      );
    return value;
  }

  /** The keys are as `wordKey` gives them. */
  oneOf<T>(column: string, meanings: Record<string, T>, remedy?: Remedy): T | undefined {
    const value = this.text(column);
    if (value === undefined) return undefined;
    const key = Object.hasOwn(meanings, value) ? value : wordKey(value);
    if (Object.hasOwn(meanings, key)) return meanings[key];
    const known = Object.keys(meanings).join(", ");
    this.fault(column, `"${value}" is not one of ${known}`, `“${value}”不是以下之一：${known}`, remedy);
    return Object.values(meanings)[0];
  }

  count(column: string, least: 0 | 1 = 1): number {
    const count = this.need(column, this.wholeNumber(column), 1);
    if (count < least || count > COUNT_MAX)
      this.fault(
        column,
        `"${count}" is not a whole number above zero and below a million`,
        `“${count}”不是一百万以内的正整数`,
      );
    return Math.max(count, least);
  }

  wholeNumber(column: string, value: string | undefined = this.text(column)): number | undefined {
    if (value === undefined) return undefined;
    return this.#checked(column, 1, () => {
      const count = wholeNumberOf(value, this.#mark);
      if (count !== undefined) return count;
      throw new InputError(`"${value}" is not a whole number`, `“${value}”不是有效的整数`);
    });
  }

  currency(): string {
    const usual = this.#reading.currency;
    const value = this.text("currency")?.replace(/^(?:RMB|人民币)$/i, "CNY") ?? usual;
    const code = value === usual ? usual : currencySchema.safeParse(value).data;
    if (!code)
      this.fault("currency", `"${value}" is not a currency code, such as CNY`, `“${value}”不是货币代码（如 CNY）`);
    return code ?? usual;
  }

  money(column: string, currency: string): number | undefined {
    const value = this.text(column);
    return value === undefined ? undefined : this.#amount(column, value, currency);
  }

  signedMoney(column: string, currency: string): number | undefined {
    const value = this.text(column);
    return value?.startsWith("-") ? -this.#amount(column, value.slice(1), currency) : this.money(column, currency);
  }

  get #mark(): "." | "," {
    return this.#reading.hasDecimalComma ? "," : ".";
  }

  #amount(column: string, written: string, currency: string): number {
    const minor = this.#checked(column, 0, () =>
      parseMoney(withoutExponent(written, this.#mark), currency, this.#mark),
    );
    if (minor > AMOUNT_MAX) this.fault(column, `"${written}" is too large an amount`, `金额“${written}”过大`);
    return minor;
  }

  #checked(column: string, standIn: number, read: () => number): number {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.fault(column, error.message, error.chinese);
      return standIn;
    }
  }

  moment(column: string): string | undefined {
    const written = this.text(column);
    if (!written) return undefined;
    const read = this.#reading.calendar.read(written);
    if (read instanceof Date) return read.toISOString();
    if (read === "ambiguous")
      this.fault(
        column,
        `"${written}" could be day or month first, and the other dates do not settle it`,
        `“${written}”无法确定日和月的先后，其他日期也不能说明`,
        "dateOrder",
      );
    else
      this.fault(
        column,
        `"${written}" is not a date; write it like 2026-03-31 14:05`,
        `“${written}”不是有效的日期，请写成 2026-03-31 14:05 的形式`,
      );
    return "";
  }
}
