import { parse as parsePath } from "node:path";
import { z } from "zod";
import { decode } from "../policies/import/conversion.ts";
import { splitFrontMatter } from "../policies/import/formats/markdown.ts";
import { refuseOversize } from "../policies/import/read-file.ts";
import type { PolicyDocument } from "../policies/revisions/document.ts";
import { InputError, parseInput } from "../values/input-error.ts";
import { PROCEDURE_IDS } from "./built-in.ts";
import { documentOf, nameFor, seriesIdOf, WITHHOLDABLE } from "./own.ts";

export const PROCEDURE_EXTENSIONS = [".md", ".markdown", ".txt"];

// Strict, so that a file which names `tools` or `rules` is refused rather than seeming to have worked.
const frontMatterSchema = z.strictObject({
  title: z.string().optional(),
  adds_to: z.enum(PROCEDURE_IDS).optional(),
  replaces: z.enum(PROCEDURE_IDS).optional(),
  without: z.array(z.enum(WITHHOLDABLE)).default([]),
  hand_off: z.boolean().default(false),
});

const EXAMPLES = /^#+ *(?:examples?|example requests|when it applies|示例(?:请求)?|例句|适用情形)[:：]? *$/i;
const STEPS = /^#+ *(?:steps|(?:处理)?步骤)[:：]? *$/i;

/** The first heading is the title, the lines under "Examples" say when it applies, and the rest is its steps. */
export function readProcedureFile(
  fileName: string,
  bytes: Uint8Array,
  encoding: string = "utf-8",
): { policyId: string; document: PolicyDocument } {
  refuseOversize(fileName, bytes.length);
  const { name, ext } = parsePath(fileName);
  try {
    if (!PROCEDURE_EXTENSIONS.includes(ext.toLowerCase()))
      throw new InputError("a procedure is a .md or .txt file", "流程文件须为 .md 或 .txt");
    const { matter, body } = splitFrontMatter(decode(bytes, encoding));
    const { title, adds_to, replaces, without, hand_off } = parseInput(frontMatterSchema, matter);
    if (adds_to && replaces)
      throw new InputError("give either adds_to or replaces, not both", "adds_to 和 replaces 只能写一个");
    const { heading, examples, steps } = partsOf(body);
    const document = documentOf({
      title: title ?? heading ?? name,
      examples,
      steps,
      builtIn: replaces ?? adds_to ?? null,
      replaces: Boolean(replaces),
      withheld: without,
      handsOff: hand_off,
    });
    return { policyId: seriesIdOf(nameFor(name)), document };
  } catch (error) {
    throw error instanceof InputError ? error.at(fileName) : error;
  }
}

function partsOf(body: string): { heading?: string; examples: string[]; steps: string } {
  const lines = body.trim().split("\n");
  const [first = ""] = lines;
  const hasTitle = first.startsWith("# ") && !EXAMPLES.test(first) && !STEPS.test(first);
  const [examples, steps]: [string[], string[]] = [[], []];
  let under = steps;
  for (const line of lines.slice(Number(hasTitle))) {
    if (/^#+ /.test(line)) under = EXAMPLES.test(line) ? examples : steps;
    if (!EXAMPLES.test(line) && !STEPS.test(line)) under.push(line);
  }
  return {
    heading: hasTitle ? first.slice(2) : undefined,
    examples: examples.map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)]) /, "").trim()).filter(Boolean),
    steps: steps.join("\n"),
  };
}
