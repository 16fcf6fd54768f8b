import { type Block, widthOf } from "./blocks.ts";

const SECTION_WIDTH = 2400;
const STRETCH_LENGTH = SECTION_WIDTH / 2;

interface Piece {
  text: string;
  startsLine: boolean;
  /** Said again before this piece, if a part begins with it. */
  header?: string;
}

/** Cuts between paragraphs or rows where it can, between sentences where it must, and anywhere as a last resort. */
export function cutToSize(paragraphs: Block[]): string[] {
  const parts: string[] = [];
  let current = "";
  let width = 0;
  for (const { text, startsLine, header = "" } of paragraphs.flatMap(piecesOf)) {
    if (current && width + widthOf(text) > SECTION_WIDTH) {
      parts.push(current.trim());
      current = header && `${header}\n`;
      width = widthOf(header);
    } else if (current && startsLine) current += "\n";
    current += text;
    width += widthOf(text);
  }
  return current ? [...parts, current.trim()] : parts;
}

function piecesOf({ text, headerRows }: Block): Piece[] {
  if (widthOf(text) <= SECTION_WIDTH) return [{ text, startsLine: true }];
  if (!headerRows) return sentencesOf(text).map((sentence, at) => ({ text: sentence, startsLine: at === 0 }));
  const rows = text.split("\n");
  const header = rows.slice(0, headerRows).join("\n");
  if (widthOf(header) > SECTION_WIDTH / 2) return rows.flatMap((row) => piecesOf({ level: 0, text: row }));
  const body = rows.slice(headerRows).flatMap((row) => piecesOf({ level: 0, text: row }));
  const [first, ...rest] = body;
  return [{ text: `${header}\n${first?.text}`, startsLine: true }, ...rest.map((piece) => ({ ...piece, header }))];
}

const sentences = new Intl.Segmenter("und", { granularity: "sentence" });

/** The segmenter slows quadratically on long input, so it gets stretches that end at a sentence or a word. */
function sentencesOf(paragraph: string): string[] {
  const found: string[] = [];
  for (let start = 0; start < paragraph.length; ) {
    const window = paragraph.slice(start, start + STRETCH_LENGTH);
    const stretch =
      start + window.length === paragraph.length
        ? window
        : ((/^.+(?:[.!?]\s|[。！？])/s.exec(window) ?? /^.+[\s，；、]/s.exec(window))?.[0] ??
          window.replace(/[\ud800-\udbff]$/, ""));
    for (const { segment } of sentences.segment(stretch)) found.push(segment);
    start += stretch.length;
  }
  return found;
}
