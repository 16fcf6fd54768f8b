import { type Day, dayOf } from "../../values/dates.ts";
import { inLanguage, type Language } from "../../values/language.ts";
import type { CitedRule, Section } from "../revisions/document.ts";
import type { InForce } from "../revisions/in-force.ts";

/** One section of one revision in one language: what is searched, shown and cited. */
export interface Passage {
  source: string;
  policy: string;
  revision: number;
  section: string;
  language: Language;
  title: string;
  heading: string;
  text: string;
  effectiveOn: Day;
  staffOnly?: true;
}

export function sectionSource(policyId: string, revision: number, sectionId: string): string {
  return `policy:${policyId}@${revision}#${sectionId}`;
}

/** In the wanted language when the section has it. */
export function passageOf(revision: InForce, section: Section, wanted: Language, timeZone: string): Passage {
  return {
    source: sectionSource(revision.policyId, revision.number, section.id),
    policy: revision.policyId,
    revision: revision.number,
    section: section.id,
    language: section[wanted] ? wanted : section.zh ? "zh" : "en",
    title: inLanguage(revision.document.title, wanted) ?? revision.policyId,
    heading: inLanguage(section, wanted)?.heading ?? "",
    text: inLanguage(section, wanted)?.text ?? "",
    effectiveOn: dayOf(revision.effectiveAt, timeZone),
    ...((section.staffOnly || revision.document.staffOnly) && { staffOnly: true }),
  };
}

/** The sections that explain these rules; a rule whose section is not named, or is not for customers, has none. */
export function passagesExplaining(
  revision: InForce,
  rules: CitedRule[],
  language: Language,
  timeZone: string,
): Passage[] {
  const { sections } = revision.document;
  const explaining = rules.map((rule) =>
    sections.find(({ id, staffOnly }) => !staffOnly && id === revision.document.rules?.explainedIn[rule]),
  );
  return [...new Set(explaining)].flatMap((section) =>
    section ? [passageOf(revision, section, language, timeZone)] : [],
  );
}
