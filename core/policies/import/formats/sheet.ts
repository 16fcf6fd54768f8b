import { Readable } from "node:stream";
import { delimitedLines, type Line } from "../../../shop/import/source.ts";
import { isFormulaError, sheetsOf } from "../../../shop/import/workbook.ts";
import { InputError } from "../../../values/input-error.ts";
import { isStaffMark, readStaffMark } from "../../revisions/staff-marks.ts";
import { type Content, tidy } from "../blocks.ts";
import { refusePast } from "../limits.ts";
import { readHtml } from "./html.ts";
import { asShown } from "./workbook.ts";

const QUESTION =
  /^(?:q|faq|(?:customer|common)?questions?|topic|title|问|問|(?:常见|常見|客户|标准)?(?:问题|問題)|提问|标题)$/;
const ANSWER = /^(?:a|answers?|reply|response|答|(?:标准|参考)?(?:答案|回答|回复|回覆|答复|解答|话术))$/;
const LANGUAGE_TAG = /^(?:中文|英文)|(?:zh|en|chinese|english|中文|英文)$/;
const ROWS_ABOVE_HEADER_MAX = 20;

interface Columns {
  /** A question's column and its answer's. A bilingual sheet has two pairs. */
  pairs: [question: number, answer: number][];
  header?: Line;
}

export async function readWorkbook(bytes: Uint8Array): Promise<Content> {
  const shown = asShown(bytes);
  const sheets = (await sheetsOf(fileOf(Buffer.from(shown.bytes)))).map(filledLines);
  const headed = sheets.map(namedColumns);
  const columns = headed.some(Boolean) ? headed : sheets.map(twoColumns);
  if (!columns.some(Boolean)) throw noColumns();
  const contents = sheets.map((lines, at): Content => {
    const text = lines[0]?.cells.join(" ") ?? "";
    if (!columns[at]) return { blocks: [], leftOut: text ? [{ reason: "other_sheet", text }] : [] };
    return contentOf(lines, columns[at], shown.sheetNames[at]);
  });
  return joined([{ blocks: [], leftOut: shown.leftOut }, ...contents]);
}

/** With whichever separator gives a header that we know, or else two columns throughout. */
export async function readDelimited(bytes: Uint8Array, encoding: string): Promise<Content> {
  const readings: Line[][] = [];
  let fault: unknown;
  for (const delimiter of ["\t", ",", ";", "|"]) {
    const lines: Line[] = [];
    try {
      for await (const line of delimitedLines(fileOf(bytes), encoding, delimiter)) {
        if (line.cells.some((cell) => cell.trim())) refusePast("headings", lines.push(line));
      }
    } catch (error) {
      fault = error;
      continue;
    }
    const filled = filledLines(lines);
    const columns = namedColumns(filled);
    if (columns) return { ...joined([contentOf(filled, columns)]), hidesFormatting: true };
    readings.push(filled);
  }
  for (const lines of readings) {
    const columns = twoColumns(lines);
    if (columns) return { ...joined([contentOf(lines, columns)]), hidesFormatting: true };
  }
  throw fault ?? noColumns();
}

function joined(sheets: Content[]): Content {
  const blocks = sheets.flatMap((sheet) => sheet.blocks);
  if (blocks.length === 0)
    throw new InputError("no row has both a question and an answer", "没有一行同时填了问题和答案");
  return { blocks, leftOut: sheets.flatMap(({ leftOut }) => leftOut) };
}

export function fileOf(bytes: Uint8Array): Parameters<typeof sheetsOf>[0] {
  return { name: "", size: bytes.length, open: () => Readable.from([bytes]) };
}

function filledLines(lines: Line[]): Line[] {
  return lines.filter(({ cells }) => cells.some((cell) => tidy(cell)));
}

function namedColumns(lines: Line[]): Columns | undefined {
  for (const header of lines.slice(0, ROWS_ABOVE_HEADER_MAX)) {
    const names = header.cells.map((cell) => cell.normalize("NFKC").toLowerCase().replace(/\P{L}/gu, ""));
    const [questions = [], answers = []] = [QUESTION, ANSWER].map((pattern) =>
      names.flatMap((name, at) => (pattern.test(name.replace(LANGUAGE_TAG, "")) ? [at] : [])),
    );
    // Beside a column of questions, "Topic" or "Title" is a grouping.
    const proper = questions.filter((at) => !/^(?:topic|title|标题)/.test(names[at] ?? ""));
    const asked = proper.length > 0 ? proper : questions;
    if (asked.length > 0 && asked.length === answers.length)
      return { header, pairs: asked.map((question, at) => [question, answers[at] ?? 0]) };
  }
  return undefined;
}

function twoColumns(lines: Line[]): Columns | undefined {
  const used = new Set(lines.flatMap(({ cells }) => cells.flatMap((cell, at) => (tidy(cell) ? [at] : []))));
  const [question = 0, answer = 0] = [...used].sort((a, b) => a - b);
  const whole = lines.filter(({ cells }) => cells[question]?.trim() && cells[answer]?.trim());
  return used.size === 2 && whole.length * 2 > lines.length ? { pairs: [[question, answer]] } : undefined;
}

function contentOf(lines: Line[], { pairs, header }: Columns, sheetName = ""): Content {
  const { blocks, leftOut }: Content = { blocks: [], leftOut: [] };
  const width = header?.cells.length ?? Number.POSITIVE_INFINITY;
  if (header) refusePast("columns", header.cells.findLastIndex((cell) => cell.trim()) + 1);
  const read = new Set(pairs.flat());
  const others = new Map<number, string>();
  for (const { cells } of lines.filter(({ line }) => header && line >= header.line)) {
    for (const [at, cell] of cells.entries()) if (!read.has(at) && !others.has(at) && tidy(cell)) others.set(at, cell);
  }
  for (const text of others.values()) leftOut.push({ reason: "other_column", text });
  const above = lines.filter(({ line }) => header && line < header.line).flatMap(({ cells }) => cells);
  const isSheetForStaff = [sheetName, ...above].some((text) => readStaffMark(tidy(text)).staffOnly);
  const saysStaff = (cell: string, at: number): boolean =>
    !read.has(at) && marksRow(tidy(header?.cells[at] ?? ""), tidy(cell));
  for (const { line, cells } of lines) {
    if (cells.every((cell, at) => cell === header?.cells[at])) continue;
    if (cells.slice(width).some((cell) => cell.trim()) && line > (header?.line ?? 0)) {
      throw new InputError(
        `row ${line}: it has more cells than the header; put quotation marks around text that holds the separator`,
        `第 ${line} 行：单元格比表头多；含有分隔符的文字请加上引号`,
      );
    }
    const entries = pairs.map((pair) => pair.map((at) => unguarded(cells[at] ?? "")));
    for (const [question = "", answer = ""] of entries) {
      if (tidy(question) && tidy(answer) && line > (header?.line ?? 0)) {
        blocks.push({ level: 2, text: tidy(question), staffOnly: isSheetForStaff || cells.some(saysStaff) });
        const content = answerIn(answer);
        for (const block of content.blocks) if (block.text) blocks.push({ ...block, level: 0 });
        for (const each of content.leftOut) leftOut.push(each);
      } else if (question || answer) leftOut.push({ reason: "incomplete_row", text: `${line}: ${question} ${answer}` });
    }
  }
  return { blocks, leftOut };
}

/** "Internal" in any other column, "Staff" under "Audience", "Yes" under "Staff only", or "No" under "Public". */
function marksRow(column: string, cell: string): boolean {
  if (isStaffMark(cell)) return true;
  if (isStaffMark(column.replace(/^是否/, ""))) return /^(?:y|yes|true|1|x|是|✓|√)$/i.test(cell);
  return (
    /audience|visib|public|可[见見]|公[开開]|[对對]外/i.test(column) &&
    /^(?:staff|agents?|private|no?|false|0|否|[员員]工|客服)$/i.test(cell)
  );
}

/** Help desks export their answers as HTML. */
function answerIn(cell: string): Content {
  if (/<\/(?:p|div|li|td|b|strong|span|a)>|<br ?\/?>/i.test(cell)) return readHtml(cell);
  return { blocks: cell.split(/[\r\n]+/).map((line) => ({ level: 0, text: tidy(line) })), leftOut: [] };
}

/** Spreadsheets guard text with a leading apostrophe or as ="…", and exports have their words for an empty cell. */
function unguarded(cell: string): string {
  if (isFormulaError(cell)) return "";
  return cell
    .normalize("NFC")
    .trim()
    .replace(/^'(?=[\d=+@-])|^="(.*)"$|^(?:NULL|null|#N\/A|NaN|\\N)$/, "$1");
}

function noColumns(): InputError {
  return new InputError(
    'no questions and answers were found. Head their two columns "Question" and "Answer"',
    "没有找到问题和答案。请把这两列的表头写成“问题”和“答案”",
  );
}
