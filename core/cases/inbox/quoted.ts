import type { Language } from "../../values/language.ts";
import { clip } from "../../values/text.ts";
import { quotedLabels } from "../../wording/quoted.ts";
import type { Quoted, Written } from "./tables.ts";

/** Slack's own limit on a message. No reader is ever handed more, in own words or in quoted material. */
const TEXT_CHARACTERS_MAX = 40_000;
const QUOTES_MAX = 50;

const CODE_BLOCK = /```([\s\S]*?)```/g;
const QUOTED_TO_THE_END = /^>>>([\s\S]*)/gm;
const QUOTED_LINE = /^ {0,3}[>＞](?![_.:]?[<(]|=)(.*)\n?/gm;
// A tilde is also a range ("3~5 天") and a friendly tone ("好的~"), so a pair must stand clear of the words around it.
const STRUCK = /(?<![\p{L}\p{N}~])~~?([^\s~](?:[^~\n]*[^\s~])?)~~?(?![\p{L}\p{N}~])/gu;
/** Chinese has no spaces to stand clear by, so there a struck-out number is known by its Latin ends. */
const STRUCK_AMONG_HAN = /(?<![\w~])~([\w#][\w #-]*\w)~(?![\w~])/g;
const EMOJI_CODE = /:(?:\d?[a-z](?:[a-z_'-]|\d(?!\d\d)){0,60}|[+-]1|100):(?!\d\d)/g;

/** Sets apart what a person only shows, in quotes, code blocks or struck out, from what they say themselves. */
export function separateQuoted<Body extends Written>(body: Body): Body {
  const found: Quoted[] = [];
  const moveOut = (text: string, pattern: RegExp, kind: Quoted["kind"], gap: string): string => {
    let endOfLast = -1;
    return text.replace(pattern, (whole: string, inner: string, index: number) => {
      const last = found.at(-1);
      if (last && index === endOfLast) last.text += `\n${inner.trim()}`;
      else found.push({ kind, text: inner.trim() });
      endOfLast = index + whole.length;
      return gap;
    });
  };
  let text = clip(body.text, TEXT_CHARACTERS_MAX);
  text = moveOut(text, CODE_BLOCK, "code", " ");
  for (const pattern of [QUOTED_TO_THE_END, QUOTED_LINE]) text = moveOut(text, pattern, "quote", "");
  for (const pattern of [STRUCK, STRUCK_AMONG_HAN]) text = moveOut(text, pattern, "struck", " ");
  const quoted = withinLimit([...found, ...(body.quoted ?? [])]);
  return { ...body, text: found.length > 0 ? text.trim() : text, quoted: quoted.length > 0 ? quoted : undefined };
}

/** ":pray:" is a picture, and no word of the question. A message of nothing else is left as it is. */
export function withoutEmojiCodes(text: string): string {
  const words = text.replace(EMOJI_CODE, " ");
  return words.trim() ? words : text;
}

/** A message's quoted material as staff read it, each piece under the name of its kind. */
export function describeQuoted(body: Written | null, language: Language): string[] {
  return (body?.quoted ?? []).map(({ kind, text }) => `[${quotedLabels[language][kind]}] ${text}`);
}

/** The first of the material, up to so many characters in all. */
export function withinLimit(quoted: Quoted[], charactersMax: number = TEXT_CHARACTERS_MAX): Quoted[] {
  let left = charactersMax;
  return quoted
    .filter(({ text }) => text.trim())
    .slice(0, QUOTES_MAX)
    .flatMap(({ kind, text }) => {
      const kept = left > 0 ? [{ kind, text: clip(text, left) }] : [];
      left -= text.length;
      return kept;
    });
}
