import { parse as parsePath } from "node:path";
import { marked } from "marked";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { InputError, parseInput } from "../../values/input-error.ts";
import { detectLanguage } from "../../values/language.ts";
import { documentSchema, type PolicyDocument, policyIdSchema, refundRulesSchema } from "../revisions/document.ts";
import { type Block, blocksFromHtml, blocksFromText } from "./blocks.ts";
import { sectionsFrom, splitByLanguage } from "./sections.ts";

export const POLICY_BYTES_MAX = 5 * 1024 * 1024;

export interface PolicyFile {
  policyId: string;
  document: PolicyDocument;
}

const frontMatterSchema = z.object({
  policy: policyIdSchema.optional(),
  title: z.union([z.string(), z.number().transform(String)]).nullish(),
  rules: refundRulesSchema.optional(),
});

interface Content extends z.infer<typeof frontMatterSchema> {
  blocks: Block[];
}

export function refuseOversize(fileName: string, size: number): void {
  if (size <= POLICY_BYTES_MAX) return;
  throw new InputError("the file is larger than the limit of 5 MB", "文件超过了 5 MB 的上限").at(fileName);
}

/** Reads Markdown, text, HTML or Word. The policy's id is the file's name, unless its front matter gives one. */
export async function readPolicyFile(
  fileName: string,
  bytes: Uint8Array,
  encoding: string = "utf-8",
): Promise<PolicyFile> {
  refuseOversize(fileName, bytes.length);
  const { name, ext } = parsePath(fileName);
  try {
    const content = await readContent(ext.toLowerCase(), bytes, encoding);
    const policyId =
      content.policy ??
      name
        .normalize("NFKC")
        .replace(/[^\p{L}\p{N}_.]+/gu, "-")
        .replace(/^[-_.]+|-$/g, "");
    return { policyId: parseInput(policyIdSchema, policyId), document: documentFrom(content, name) };
  } catch (error) {
    throw error instanceof InputError ? error.at(fileName) : error;
  }
}

async function readContent(extension: string, bytes: Uint8Array, encoding: string): Promise<Content> {
  switch (extension) {
    case ".md":
    case ".markdown":
      // Pasted text often has a no-break space after a heading's marks, where Markdown needs a plain one.
      return readMarkdown(decode(bytes, encoding).replace(/[\u00a0\u3000]/g, " "));
    case ".txt":
      return { blocks: blocksFromText(decode(bytes, encoding)) };
    case ".html":
    case ".htm":
      return { blocks: blocksFromHtml(decode(bytes, encoding)) };
    case ".docx":
      return { blocks: blocksFromHtml(await wordToHtml(bytes)) };
    default:
      throw new InputError(
        "only .md, .txt, .html and .docx files can be imported",
        "只能导入 .md、.txt、.html 和 .docx 文件",
      );
  }
}

function decode(bytes: Uint8Array, encoding: string): string {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.normalize("NFC");
  } catch {}
  throw new InputError(
    `the file is not ${encoding} text. Save it as UTF-8, or name its encoding (such as gb18030 or utf-16le)`,
    `文件不是 ${encoding} 文本。请另存为 UTF-8，或指定它的编码（如 gb18030、utf-16le）`,
  );
}

function readMarkdown(text: string): Content {
  const [matter = "", yaml = ""] = /^\s*---[^\S\r\n]*[\r\n]([\s\S]*?)^---[^\S\r\n]*$/my.exec(text) ?? [];
  return {
    ...parseInput(frontMatterSchema, readYaml(yaml)),
    blocks: blocksFromHtml(marked.parse(text.slice(matter.length), { async: false })),
  };
}

function readYaml(yaml: string): unknown {
  try {
    return parseYaml(yaml.replace(/\r\n?/g, "\n")) ?? {};
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    throw new InputError(`the front matter is not valid YAML: ${cause}`, `文件开头的 YAML 有误：${cause}`);
  }
}

async function wordToHtml(bytes: Uint8Array): Promise<string> {
  const { default: mammoth } = await import("mammoth");
  const options = {
    styleMap: ["p[style-name='Title'] => h1:fresh"],
    convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
  };
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, options).catch(() => {
    throw new InputError(
      "the file is damaged, password-protected or not a Word (.docx) document",
      "文件已损坏、设有密码，或不是 Word（.docx）文档",
    );
  });
  return value;
}

function documentFrom({ blocks, title, rules }: Content, fileName: string): PolicyDocument {
  const [first] = blocks;
  const opensWithTitle = first?.level === 1 && blocks.filter(({ level }) => level === 1).length === 1;
  const body = opensWithTitle ? blocks.slice(1) : blocks;
  // One bilingual line between the title and the first heading describes the document; it is not a term of it.
  const [lead, afterLead] = body;
  const isSubtitle =
    lead?.level === 0 && afterLead?.level && Object.keys(splitByLanguage(lead.text, "en")).length === 2;
  const sections = sectionsFrom(isSubtitle ? body.slice(1) : body);
  if (sections.length === 0) throw new InputError("the file holds no text", "文件里没有文字");
  const name = title || (opensWithTitle && first.text) || fileName;
  return parseInput(documentSchema, {
    title: splitByLanguage(name, sections.some(({ zh }) => zh) ? (detectLanguage(name) ?? "zh") : "en"),
    ...(isSubtitle && { subtitle: lead.text }),
    sections,
    rules: rules ?? null,
  });
}
