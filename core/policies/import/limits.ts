import { InputError } from "../../values/input-error.ts";

const MB = 1024 * 1024;

const LIMITS = {
  bytes: [5 * MB, "the file is larger than the limit of 5 MB", "文件超过了 5 MB 的上限"],
  unpackedBytes: [20 * MB, "the file unpacks to more than the limit of 20 MB", "文件解压后超过了 20 MB 的上限"],
  characters: [6_000_000, "the text is longer than the limit of 6 million characters", "文字超过了 600 万字的上限"],
  frontMatter: [10_000, "the front matter is longer than 10,000 characters", "文件开头的 YAML 超过了 10000 个字符"],
  depth: [200, "lists, quotations or tags are nested more than 200 deep", "列表、引用或标签的嵌套超过了 200 层"],
  columns: [100, "a table has more than the limit of 100 columns", "表格超过了 100 列的上限"],
  headings: [20_000, "the file has more than the limit of 20,000 headings", "标题超过了 20000 个的上限"],
  pages: [500, "the PDF has more than the limit of 500 pages", "PDF 超过了 500 页的上限"],
} as const;

export type Limit = keyof typeof LIMITS;

export function limitOf(limit: Limit): number {
  return LIMITS[limit][0];
}

export function refusePast(limit: Limit, amount: number): void {
  const [most, english, chinese] = LIMITS[limit];
  if (amount > most) throw new InputError(english, chinese);
}
