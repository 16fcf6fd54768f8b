import { z } from "zod";
import type { Quoted } from "../../core/cases/inbox/tables.ts";
import { typedText } from "./markup.ts";

/** A cell holds a list, which holds sections, which hold words. */
const DEPTH_MAX = 6;

const nodeSchema = z.object({
  type: z.string().optional(),
  text: z.unknown().optional(),
  value: z.unknown().optional(),
  url: z.string().optional(),
  elements: z.array(z.unknown()).optional(),
});
const tableSchema = z.object({ type: z.literal("table"), rows: z.array(z.array(z.unknown())) });
const list = z.array(z.unknown()).catch([]);
const attachmentSchema = z.object({
  is_share: z.boolean().optional(),
  is_msg_unfurl: z.boolean().optional(),
  text: z.string().nullish(),
  blocks: list,
  message_blocks: z.array(z.object({ message: z.object({ blocks: list }) })).catch([]),
});

/** Forwarded messages and pasted tables, which Slack leaves out of a message's text. A link's preview is neither. */
export function quotedIn({ attachments, blocks }: { attachments?: unknown; blocks?: unknown }): Quoted[] {
  const attached = list.parse(attachments).flatMap((each) => attachmentSchema.safeParse(each).data ?? []);
  return [
    ...tablesIn(list.parse(blocks)),
    ...attached.flatMap(({ is_share, is_msg_unfurl, text, blocks, message_blocks }): Quoted[] => {
      const original = message_blocks.flatMap(({ message }) => message.blocks);
      const words = text ? typedText(text) : original.map((block) => wordsOf(block)).join("\n");
      const tables = tablesIn([...blocks, ...original]);
      return (is_share || is_msg_unfurl) && words.trim() ? [{ kind: "forwarded", text: words }, ...tables] : tables;
    }),
  ];
}

function tablesIn(blocks: unknown[]): Quoted[] {
  return blocks
    .flatMap((block) => tableSchema.safeParse(block).data ?? [])
    .map(({ rows }) => ({
      kind: "table",
      text: rows.map((cells) => cells.map((cell) => wordsOf(cell)).join(" | ")).join("\n"),
    }));
}

function wordsOf(node: unknown, depth: number = 0): string {
  const { type, text, value, url, elements } = nodeSchema.safeParse(node).data ?? {};
  if (depth > DEPTH_MAX) return "";
  if (elements) return elements.map((each) => wordsOf(each, depth + 1)).join(type === "rich_text_section" ? "" : " ");
  const shown = text ?? value ?? url ?? "";
  return typeof shown === "object" ? wordsOf(shown, depth + 1) : String(shown);
}
