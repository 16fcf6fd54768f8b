import { InputError } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import { importWords } from "../../wording/imports/orders.ts";

/** A choice of the importer's that would mend a fault. The site and the command line each offer it in their own way. */
export type Remedy = "dateOrder" | "mapping";

const LISTED_MAX = 100;

/** Gathers what is wrong with a file, so that it can all be mended in one go. */
export class Faults {
  count = 0;
  readonly #listed: { line: number; fault: InputError }[] = [];
  readonly #remedies = new Set<Remedy>();

  add(
    line: number,
    { message, chinese }: Pick<InputError, "message" | "chinese">,
    header?: string,
    remedy?: Remedy,
  ): void {
    const english = `row ${line}${header ? `, column "${header}"` : ""}: ${message}`;
    if (this.#listed.some(({ fault }) => fault.message === english)) return;
    if (remedy) this.#remedies.add(remedy);
    if (++this.count > LISTED_MAX) return;
    this.#listed.push({
      line,
      fault: new InputError(english, `第 ${line} 行${header ? `，“${header}”列` : ""}：${chinese}`),
    });
  }

  /** `last` is a fault of the whole file, which ended the reading. */
  refuse(last?: InputError): never {
    const listed = this.#listed.toSorted((a, b) => a.line - b.line).map(({ fault }) => fault);
    const more = (language: Language): string => importWords[language].more(this.count - listed.length);
    const rest = this.count > listed.length ? [new InputError(more("en"), more("zh"))] : [];
    throw new FileRefused([...listed, ...rest, ...(last ? [last] : [])], [...this.#remedies]);
  }
}

export class FileRefused extends InputError {
  readonly faults: InputError[];
  readonly remedies: Remedy[];

  constructor(faults: InputError[], remedies: Remedy[] = []) {
    super(faults.map(({ message }) => message).join("\n"), faults.map(({ chinese }) => chinese).join("\n"));
    this.faults = faults;
    this.remedies = remedies;
  }
}

/** Nothing need be wrong with such a file: its columns have not been mapped yet. */
export class UnknownLayout extends FileRefused {}
