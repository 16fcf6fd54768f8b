import { LANGUAGES, type Language } from "../../values/language.ts";
import type { Section } from "../revisions/document.ts";
import type { InForce } from "../revisions/in-force.ts";
import { Bm25, type Fields } from "./words/bm25.ts";

export interface Entry {
  revision: InForce;
  section: Section;
  language: Language;
}

/** Of exactly these revisions: what is not in force is never in the index, so it cannot sway the ranking. */
export interface PassageIndex {
  passages: Bm25<Entry>;
  /** Each policy as a whole. Null when that would add nothing, or cost too much. */
  policies: Bm25<InForce> | null;
}

/** Past this many passages, search gives up its refinements to stay fast. */
export const LARGE_INDEX = 2000;

export async function buildIndex(revisions: InForce[]): Promise<PassageIndex> {
  const entries = revisions.flatMap(entriesOf);
  const hasParts = revisions.some(({ document }) => document.sections.length > 1);
  const whole = (revision: InForce): Fields => ({
    title: Object.values(revision.document.title).join("\n"),
    text: entriesOf(revision)
      .map((entry) => `${entry.section[entry.language]?.heading}\n${fieldsOf(entry).text}`)
      .join("\n"),
  });
  return {
    passages: await Bm25.over(entries, fieldsOf),
    policies: hasParts && entries.length <= LARGE_INDEX ? await Bm25.over(revisions, whole) : null,
  };
}

export function entriesOf(revision: InForce): Entry[] {
  return revision.document.sections.flatMap((section) =>
    LANGUAGES.filter((language) => section[language]).map((language) => ({ revision, section, language })),
  );
}

export function fieldsOf({ revision, section, language }: Entry): Fields {
  const { heading = "", text = "" } = section[language] ?? {};
  return {
    title: `${revision.document.title[language] ?? ""}\n${heading}`,
    text: text.replace(/https?:\/\/\S+/g, " "),
  };
}
