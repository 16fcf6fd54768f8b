import markdownIt from "markdown-it";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { InputError, parseInput } from "../../../values/input-error.ts";
import { policyIdSchema, refundRulesSchema } from "../../revisions/document.ts";
import type { Content } from "../blocks.ts";
import { limitOf, refusePast } from "../limits.ts";
import { readHtml } from "./html.ts";

const frontMatterSchema = z.object({
  policy: policyIdSchema.optional(),
  title: z.union([z.string(), z.number().transform(String)]).nullish(),
  audience: z.enum(["customers", "staff"], 'use "customers" or "staff"').optional(),
  rules: refundRulesSchema.optional(),
});

export type FrontMatter = z.infer<typeof frontMatterSchema>;

const HTML_TAGS = new Set(
  `a abbr b big br button center cite code del details div em font h1 h2 h3 h4 h5 h6 hr i iframe img input ins kbd li
   mark ol p path q s script small span strike strong style sub summary sup svg table tbody td th thead tr u ul`.split(
    /\s+/,
  ),
);

// Past its own limit the parser drops text without a word. Set beyond ours, the file is refused first.
const markdown = markdownIt({ html: true, maxNesting: limitOf("depth") + 10 });

// 30*40*50 is a size, not emphasis.
markdown.inline.ruler.before("emphasis", "times", (state, silent) => {
  if (!/^[a-z\d]\*\d$/i.test(state.src.slice(Math.max(state.pos - 1, 0), state.pos + 2))) return false;
  if (!silent) state.pending += "*";
  state.pos++;
  return true;
});

// <order number> is a blank to fill in, not a tag.
markdown.renderer.rules.html_inline = (tokens, position) => {
  const written = tokens[position]?.content ?? "";
  const name = /^<\/?([a-z][\w-]*)/i.exec(written)?.[1]?.toLowerCase();
  return !name || HTML_TAGS.has(name) ? written : markdown.utils.escapeHtml(written);
};

// Clauses keep the numbers that they were given, unless the list is the kind that numbers every item 1.
markdown.renderer.rules.list_item_open = (tokens, position) => {
  const written = Number(tokens[position]?.info);
  return written > 1 ? `<li value="${written}">` : "<li>";
};

export function splitFrontMatter(source: string): { matter: unknown; body: string } {
  // Pasted text often has a no-break space after a heading's marks, where Markdown needs a plain one.
  const text = source.replace(/[\u00a0\u3000]/g, " ").replace(/\r\n?/g, "\n");
  const [matter = "", yaml = ""] = /^\s*---[^\S\n]*\n([\s\S]*?)^---[^\S\n]*$/my.exec(text) ?? [];
  return { matter: readYaml(yaml), body: text.slice(matter.length) };
}

export function readMarkdown(source: string): Content & FrontMatter {
  const { matter, body: written } = splitFrontMatter(source);
  // A footnote would be taken for a link's definition, which is not shown.
  const body = written.replace(/^\[\^/gm, "\\[^");
  const front = parseInput(frontMatterSchema, matter);
  return { ...front, ...(hasStaffFlag(matter) && { audience: "staff" }), ...readHtml(htmlOf(body)) };
}

/** Other settings are passed over, but passing over `internal: true` would hand the file to customers. */
function hasStaffFlag(front: unknown): boolean {
  return Object.entries(front as object).some(
    ([name, value]) => /^(?:staff[-_ ]?only|internal|private|confidential)$/i.test(name) && value && value !== "no",
  );
}

function htmlOf(body: string): string {
  const tokens = markdown.parse(body, {});
  // An address that is defined once is written out wherever it is used.
  const attributes = tokens.flatMap(({ children }) => children ?? []).flatMap(({ attrs }) => attrs ?? []);
  refusePast(
    "characters",
    attributes.reduce((sum, [, value]) => sum + String(value).length, 0),
  );
  return markdown.renderer.render(tokens, markdown.options, {});
}

function readYaml(yaml: string): unknown {
  refusePast("frontMatter", yaml.length);
  try {
    return parseYaml(yaml) ?? {};
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    throw new InputError(`the front matter is not valid YAML: ${cause}`, `文件开头的 YAML 有误：${cause}`);
  }
}
