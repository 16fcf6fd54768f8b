import { createInterface } from "node:readline";
import { pipeline, Readable } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { errorCode } from "../../platform/telemetry/log.ts";
import { InputError } from "../../values/input-error.ts";

export interface OrderFile {
  name: string;
  size: number;
  open(): Readable;
}

export interface Line {
  line: number;
  cells: string[];
}

const RECORD_BYTES_MAX = 1024 * 1024;

async function* textOf(file: OrderFile, encoding: string): AsyncGenerator<string> {
  const notText = new InputError(
    `the file is not ${encoding} text. Save it as UTF-8, or name its encoding, such as gb18030 or utf-16le`,
    `文件不是 ${encoding} 文本。请另存为 UTF-8，或指定它的编码（如 gb18030、utf-16le）`,
  );
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    for await (const bytes of file.open()) {
      const text = decoder.decode(bytes, { stream: true });
      if (text.includes("\0")) throw notText;
      yield text;
    }
    yield decoder.decode();
  } catch (error) {
    throw errorCode(error).startsWith("ERR_ENCODING") ? notText : error;
  }
}

/** Rows are numbered as a spreadsheet would number them. */
export async function* delimitedLines(file: OrderFile, encoding: string, delimiter: string): AsyncGenerator<Line> {
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
    max_record_size: RECORD_BYTES_MAX,
  });
  // csv-parse builds a costly error, even when relaxed, for each row that is not as wide as the first.
  // With its count of records held at zero, every row is the first.
  Object.defineProperty(parser.info, "records", { get: () => 0, set() {} });
  let line = 0;
  try {
    for await (const cells of pipeline(Readable.from(textOf(file, encoding)), parser, () => {}))
      yield { line: ++line, cells };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(
      `near line ${error.lines}: a quotation mark is never closed, or the row is too long`,
      `第 ${error.lines} 行附近：引号没有闭合，或这一行过长`,
    );
  }
}

export async function* jsonLines(file: OrderFile, encoding: string): AsyncGenerator<{ line: number; text: string }> {
  let line = 0;
  for await (const text of createInterface({
    input: Readable.from(textOf(file, encoding)),
    crlfDelay: Number.POSITIVE_INFINITY,
  }))
    yield { line: ++line, text };
}
