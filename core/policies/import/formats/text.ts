import { type Block, type Content, joinWrapped, LANGUAGE_MARK, tidy, widthOf } from "../blocks.ts";
import { splitByLanguage } from "../sections.ts";

const SENTENCE_END = /[.!?。！？]["”）)]?$/;
const RULE = /^[-=_*—─]{3,}$/;
const BULLET = /^[-*•·●]\s/;
const NUMBERED = /^(?:\d{1,3}(?:\.\d{1,3})*(?:[.)]\s|[、．）]|\.(?=\p{Script=Han}))|[(（]\w{1,3}[)）])/u;
const CHAPTER = /^(?:第[\d一二三四五六七八九十百]{1,5}[章条节]|[一二三四五六七八九十]{1,3}、)/;
const MARKED_HEADING = /^#{1,6} (.+)$|^【([^】]+)】$/;
const HEADING_WIDTH = 64;

export function startsItem(line: string): boolean {
  return BULLET.test(line) || NUMBERED.test(line) || CHAPTER.test(line);
}

/** Plain text has no markup: a short line that is not a sentence, with text after it, is a heading. */
export function readText(content: string): Content {
  return { blocks: blocksOfLines(content.split(/\r\n|[\r\n\u2028\u2029]/).map(tidy)), leftOut: [] };
}

export function blocksOfLines(written: string[]): Block[] {
  const lines = written.map((line) => (LANGUAGE_MARK.test(line) ? "" : line));
  const widest = lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
  const groups: { level: number; lines: string[] }[] = [];
  for (const [position, line] of lines.entries()) {
    if (!line || RULE.test(line)) continue;
    const [before = "", after = ""] = [lines[position - 1], lines[position + 1]];
    const marked = MARKED_HEADING.exec(line);
    const last = groups.at(-1);
    if (marked) groups.push({ level: 2, lines: [marked[1] ?? marked[2] ?? line] });
    else if (RULE.test(after) && isShort(line)) groups.push({ level: 2, lines: [line] });
    else if (last?.level === 0 && wraps(before, line, widest) && !standsOut(line, after)) last.lines.push(line);
    else {
      // Right under a heading or at the end of a list, a short line is text that lacks its full stop.
      const endsList = !written[position + 1] && !SENTENCE_END.test(before);
      const isUnderHeading = last?.level === 2 && !lines[position - 2];
      const isText = before && !RULE.test(before) && groups.length > 1 && (endsList || isUnderHeading);
      const mayHead = !isText || CHAPTER.test(line) || /[?？]$/.test(line);
      groups.push({ level: mayHead && isHeading(before, line, after) ? 2 : 0, lines: [line] });
    }
  }
  const blocks = groups.map((group) => ({ level: group.level, text: joinWrapped(group.lines) }));
  // A "heading" with nothing under it was a short line of text after all.
  const [first, ...rest] = blocks.map((block, position) =>
    blocks[position + 1]?.level === 0 || (position === 0 && blocks.length > 1) ? block : { ...block, level: 0 },
  );
  if (!first?.level) return first ? [first, ...rest] : [];
  const hasSubtitle = rest[0] && Object.keys(splitByLanguage(rest[0].text, "en")).length === 2;
  const isAlsoHeading = rest[0]?.level === 0 && !hasSubtitle && rest.some(({ level }) => level > 0);
  return [{ ...first, level: 1 }, ...(isAlsoHeading ? [first] : []), ...rest];
}

function isShort(line: string): boolean {
  return widthOf(line) <= HEADING_WIDTH && !/[.!,;。！，；、]$/.test(line) && !/[。；]/.test(line);
}

function isHeading(before: string, line: string, after: string): boolean {
  if (/^(?:Q\d*|问)[:：.]/.test(line) && widthOf(line) <= 4 * HEADING_WIDTH) return true;
  if (!isShort(line) || BULLET.test(line) || (NUMBERED.test(line) && NUMBERED.test(before))) return false;
  if (/[?？]$/.test(line)) return true;
  if (/[:：]$/.test(line)) return !before && widthOf(line) <= HEADING_WIDTH / 2;
  return !/，|["”]$/.test(line) && !(startsSmall(after) && line.split(" ").length > 3);
}

/** Whether the line goes on with a sentence that the one before left unfinished. */
function wraps(before: string, line: string, widest: number): boolean {
  if (!before || RULE.test(before) || SENTENCE_END.test(before) || /[:：]$/.test(before) || startsItem(line))
    return false;
  return startsSmall(line) || /[,，、]$/.test(before) || widthOf(before) >= 0.7 * Math.min(Math.max(widest, 40), 80);
}

/** A few words before a fresh sentence are a heading, even when the paragraph above lacks its full stop. */
function standsOut(line: string, after: string): boolean {
  return (
    Boolean(after) && widthOf(line) <= HEADING_WIDTH / 2 && isShort(line) && !startsSmall(line) && !/，/.test(line)
  );
}

function startsSmall(line: string): boolean {
  return /^[a-z]+\b/.test(line);
}
