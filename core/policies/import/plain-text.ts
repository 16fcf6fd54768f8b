import { extname } from "node:path";
import { sheetsOf } from "../../shop/import/workbook.ts";
import { InputError } from "../../values/input-error.ts";
import { fileOf } from "./formats/sheet.ts";
import { asShown } from "./formats/workbook.ts";
import { refusePast } from "./limits.ts";

export interface PlainText {
  text: string;
  /** Of a PDF. */
  pages?: number;
}

/** What a reader of the file would see, with no sections made of it. A scan has pages and no text. */
export async function plainTextOf(fileName: string, bytes: Uint8Array): Promise<PlainText> {
  const read = await readAs(extname(fileName).toLowerCase(), bytes);
  refusePast("characters", read.text.length);
  return read;
}

async function readAs(extension: string, bytes: Uint8Array): Promise<PlainText> {
  if (extension === ".pdf") {
    const pages = await (await import("./formats/pdf.ts")).pagesOf(bytes);
    return { text: pages.flatMap((page) => page.map(({ text }) => text)).join(" "), pages: pages.length };
  }
  if (extension === ".docx") {
    const { blocks } = await (await import("./formats/word.ts")).readWord(bytes);
    return { text: blocks.map(({ text }) => text).join("\n") };
  }
  if (extension !== ".xlsx")
    throw new InputError("this is no PDF, Word file or workbook", "这不是 PDF、Word 文件或工作簿");
  const sheets = await sheetsOf(fileOf(Buffer.from(asShown(bytes).bytes)));
  const rows = sheets.map((lines) =>
    lines.filter(({ cells }) => cells.some(Boolean)).map(({ cells }) => cells.join(" | ")),
  );
  return { text: rows.map((sheet) => sheet.join("\n")).join("\n\n") };
}
