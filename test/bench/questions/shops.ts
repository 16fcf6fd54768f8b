import { readFileSync } from "node:fs";
import { detectLanguage } from "../../../core/values/language.ts";

/** The judgement's weights and limits are fitted on these, and never on the others. */
export const FITTED = [
  "outdoor",
  "cosmetics",
  "furniture",
  "coffee",
  "electronics",
  "supplies",
  "kitchen",
  "pets",
  "books",
];
export const HELD_OUT = ["bicycles", "flowers"];

const byLanguage = (text) => text.split(" / ").map((part) => [detectLanguage(part) ?? "en", part]);

/**
 * A fictional shop. `== title` opens a policy, `id | heading | text` is a section, and `? a ; b` lists questions that
 * the section above answers. No section answers those after `? -`. A slash parts Chinese from English.
 */
export function readShop(name) {
  const [revisions, questions] = [[], []];
  for (const line of readFileSync(new URL(`${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n")) {
    const sections = revisions.at(-1)?.document.sections;
    if (line.startsWith("== ")) {
      const policyId = `${name}-${revisions.length}`;
      const document = { title: Object.fromEntries(byLanguage(line.slice(3))), sections: [], rules: null };
      revisions.push({ id: policyId, policyId, number: 1, edition: 1, effectiveAt: new Date(0), document });
    } else if (line.startsWith("? ")) {
      const answer = line.startsWith("? - ") ? null : sections.at(-1).id;
      for (const text of line.replace(/^\? (?:- )?/, "").split(" ; ")) questions.push({ text, answer });
    } else {
      const [id, heading, text] = line.split(" | ");
      const headings = heading.split(" / ");
      const sides = byLanguage(text).map(([language, part], side) => [
        language,
        { heading: headings[side], text: part },
      ]);
      sections.push({ id, ...Object.fromEntries(sides) });
    }
  }
  return { revisions, questions };
}
