import { type Bilingual, detectLanguage, LANGUAGES, type Language } from "../../values/language.ts";
import { claimSectionId, type Section, slugOf } from "../revisions/document.ts";
import { type Block, LANGUAGE_MARK, widthOf } from "./blocks.ts";

const SECTION_WIDTH = 2400;
/** Below this share of the text, the other language is a stray quotation and not a translation. */
const TRANSLATION_SHARE = 0.15;

interface Group {
  id?: string;
  heading: Partial<Bilingual>;
  paragraphs: Bilingual<string[]>;
}

const sentences = new Intl.Segmenter("und", { granularity: "sentence" });

/** "退货期限 / Return window" is two headings; anything else is one. */
export function splitByLanguage(text: string, fallback: Language): Partial<Bilingual> {
  const halves = text.split(/\s*[|｜]\s*|\s+\/\s+|(?<=\p{Script=Han})\/|\/(?=\p{Script=Han})/u);
  const zh = halves.find((half) => detectLanguage(half) === "zh");
  const en = halves.find((half) => detectLanguage(half) === "en");
  return halves.length === 2 && zh && en ? { zh, en } : { [fallback]: text };
}

export function sectionsFrom(blocks: Block[]): Section[] {
  const taken = new Set<string>();
  return pairTranslations(groupByHeading(blocks)).flatMap((group) => {
    const base = group.id ?? slugOf(group.heading.en ?? group.heading.zh ?? "");
    const parts = { zh: cutToSize(group.paragraphs.zh), en: cutToSize(group.paragraphs.en) };
    return Array.from({ length: Math.max(parts.zh.length, parts.en.length) }, (_, part) => {
      const section: Section = { id: claimSectionId(base, taken) };
      for (const language of LANGUAGES) {
        const text = parts[language][part];
        if (text)
          section[language] = { heading: group.heading[language] ?? group.heading.zh ?? group.heading.en ?? "", text };
      }
      return section;
    });
  });
}

function groupByHeading(blocks: Block[]): Group[] {
  const languageOf = languageJudge(blocks);
  const groups: Group[] = [{ heading: {}, paragraphs: { zh: [], en: [] } }];
  let parents: Block[] = [];
  let language: Language = "en";
  for (const block of blocks.filter(({ text }) => !LANGUAGE_MARK.test(text))) {
    language = languageOf(block.text) ?? language;
    if (block.level === 0) {
      groups.at(-1)?.paragraphs[language].push(block.text);
      continue;
    }
    const [, label, words = "", anchor] =
      /^(?:([a-z]\d+)\s+(?=.*\p{Script=Han}))?(.*?)\s*(?:\{#([\w-]+)\})?$/su.exec(block.text) ?? [];
    // A subheading such as "Costs" means little without the headings above it.
    parents = [...parents.filter(({ level }) => level < block.level), { level: block.level, text: words }];
    const trail = parents.map(({ text }) => splitByLanguage(text, languageOf(text) ?? language));
    const heading: Partial<Bilingual> = {};
    for (const each of LANGUAGES) {
      if (trail.at(-1)?.[each])
        heading[each] = trail
          .flatMap((step) => step[each] ?? [])
          .join(" › ")
          .slice(-300);
    }
    groups.push({ id: anchor ?? label, heading, paragraphs: { zh: [], en: [] } });
  }
  return groups.filter(({ paragraphs }) => paragraphs.zh.length + paragraphs.en.length > 0);
}

function languageJudge(blocks: Block[]): (text: string) => Language | null {
  const width = { zh: 0, en: 0 };
  for (const { text } of blocks) width[detectLanguage(text) ?? "en"] += widthOf(text);
  if (Math.min(width.zh, width.en) >= TRANSLATION_SHARE * (width.zh + width.en)) return detectLanguage;
  return () => (width.zh > width.en ? "zh" : "en");
}

/** As many Chinese-only sections as English-only ones: they translate each other, in order. */
function pairTranslations(groups: Group[]): Group[] {
  const chinese = groups.filter(({ paragraphs }) => paragraphs.en.length === 0);
  const english = groups.filter(({ paragraphs }) => paragraphs.zh.length === 0);
  if (chinese.length !== english.length || chinese.length * 2 !== groups.length) return groups;
  return chinese.map((group, position) => {
    const twin = english[position] as Group;
    return {
      id: group.id ?? twin.id,
      heading: { ...group.heading, ...twin.heading },
      paragraphs: { zh: group.paragraphs.zh, en: twin.paragraphs.en },
    };
  });
}

/** Cuts between paragraphs where it can, between sentences where it must, and anywhere as a last resort. */
function cutToSize(paragraphs: string[]): string[] {
  const parts: string[] = [];
  let current = "";
  let width = 0;
  for (const paragraph of paragraphs) {
    const pieces = widthOf(paragraph) <= SECTION_WIDTH ? [paragraph] : piecesOf(paragraph);
    for (const [position, piece] of pieces.entries()) {
      if (current && width + widthOf(piece) > SECTION_WIDTH) {
        parts.push(current.trim());
        [current, width] = ["", 0];
      }
      current += (position === 0 && current ? "\n" : "") + piece;
      width += widthOf(piece);
    }
  }
  return current ? [...parts, current.trim()] : parts;
}

function piecesOf(paragraph: string): string[] {
  // The segmenter slows quadratically on very long input, so it gets stretches that end at a sentence if one is near.
  const stretches = paragraph.match(/.{1,1200}(?:[.!?。！？]\s?|$)|.{1,1200}/gsu) ?? [];
  return stretches.flatMap((stretch) => [...sentences.segment(stretch)].map(({ segment }) => segment));
}
