import { LANGUAGES } from "../../values/language.ts";
import { isPlaceholder, type PolicyDocument, type Section } from "./document.ts";

/**
 * The part of a revision that customers may read. `later` holds the policy's revisions that have come into force
 * since, oldest first: what they keep for staff is withheld here too, so an old order is no way to it.
 */
export function forCustomers(document: PolicyDocument, later: PolicyDocument[]): PolicyDocument {
  const verdicts = later.map(verdictsOf).reverse();
  const isWithheld = (section: Section): boolean =>
    verdicts.map((verdictOn) => verdictOn(section)).find((verdict) => verdict !== undefined) ?? false;
  const sections = document.staffOnly
    ? []
    : document.sections.filter((section) => !section.staffOnly && !isPlaceholder(section) && !isWithheld(section));
  return { ...document, sections };
}

/** Whether this revision keeps an earlier one's section for staff; undefined when it no longer has that section. */
function verdictsOf({ staffOnly, sections }: PolicyDocument): (section: Section) => boolean | undefined {
  if (staffOnly) return () => true;
  const secret = new Set(sections.filter((section) => section.staffOnly).flatMap(marksOf));
  const open = new Set(sections.filter((section) => !section.staffOnly).flatMap(marksOf));
  return (section) => {
    const marks = marksOf(section);
    if (marks.some((mark) => secret.has(mark))) return true;
    return marks.some((mark) => open.has(mark)) ? false : undefined;
  };
}

/** A section is known again by its id or, since a new heading in a file makes a new id, by its text. */
function marksOf(section: Section): string[] {
  return [`#${section.id}`, ...LANGUAGES.flatMap((language) => section[language]?.text ?? [])];
}

/** A file that does not state its audience leaves for staff whatever was for staff. */
export function keepingAudience(file: PolicyDocument, before: PolicyDocument[]): PolicyDocument {
  if (file.staffOnly !== undefined) return file;
  const verdicts = before.map(({ sections, ...rest }) => verdictsOf({ ...rest, sections, staffOnly: false }));
  return {
    ...file,
    staffOnly: before.some(({ staffOnly }) => staffOnly),
    sections: file.sections.map((section) =>
      verdicts.some((verdictOn) => verdictOn(section)) ? { ...section, staffOnly: true } : section,
    ),
  };
}
