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
  };
}

/** The sections that explain these rules; the first section stands in for any that the policy does not name. */
export function passagesExplaining(
  revision: InForce,
  rules: CitedRule[],
  language: Language,
  timeZone: string,
): Passage[] {
  const { sections } = revision.document;
  const explaining = rules.map(
    (rule) => sections.find(({ id }) => id === revision.document.rules?.explainedIn[rule]) ?? sections[0],
  );
  return [...new Set(explaining)].flatMap((section) =>
    section ? [passageOf(revision, section, language, timeZone)] : [],
  );
}
