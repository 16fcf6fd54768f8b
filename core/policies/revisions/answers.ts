import type { Actor } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Language } from "../../values/language.ts";
import type { Passage } from "../search/passages.ts";
import type { Revision } from "../tables.ts";
import { PLACEHOLDER, type PolicyDocument } from "./document.ts";
import { historyOf, lockPolicies, saveDraft, startDraft } from "./drafts.ts";
import { revisionsForStaff } from "./in-force.ts";

/** Where the answers to loose questions are kept. */
export const ANSWERS_POLICY = "questions";

const EMPTY: PolicyDocument = { title: { zh: "常见问题", en: "Common questions" }, sections: [], rules: null };

interface Wanted {
  id: string;
  language: Language;
  heading: string;
  /** A section that already has one of these for its heading is the one wanted. */
  wordings: string[];
}

/** A draft of that policy with this section in it, which is added only if it is not there. */
export async function draftAnswer(
  tx: Tx,
  actor: Actor,
  { id, language, heading, wordings }: Wanted,
): Promise<{ draft: Revision; sectionId: string }> {
  const { draft, document: before = EMPTY } = await textToEdit(tx, ANSWERS_POLICY);
  const there =
    before.sections.find((section) => section.id === id) ??
    before.sections.find(({ zh, en }) => wordings.some((text) => text === zh?.heading || text === en?.heading));
  const sectionId = there?.id ?? id;
  if (draft && there) return { draft, sectionId };
  const added = there ? [] : [{ id, [language]: { heading, text: PLACEHOLDER } }];
  const document = { ...before, sections: [...before.sections, ...added] };
  const saving = draft ? saveDraft(tx, actor, draft, document) : startDraft(tx, actor, ANSWERS_POLICY, document);
  return { draft: await saving, sectionId };
}

/** A draft of the policy that holds this section. There is none if the section, or its policy, has gone since. */
export async function draftMending(
  tx: Tx,
  actor: Actor,
  { policy, section }: Pick<Passage, "policy" | "section">,
): Promise<{ draft: Revision; sectionId: string } | undefined> {
  const { draft, document } = await textToEdit(tx, policy);
  if (!document?.sections.some(({ id }) => id === section)) return;
  return { draft: draft ?? (await startDraft(tx, actor, policy, document)), sectionId: section };
}

async function textToEdit(tx: Tx, id: string): Promise<{ draft?: Revision; document?: PolicyDocument }> {
  await lockPolicies(tx);
  const latest = (await historyOf(tx, id)).findLast(({ status }) => status !== "cancelled");
  const draft = latest?.status === "draft" ? latest : undefined;
  const inForce = (await revisionsForStaff(tx)).find(({ policyId }) => policyId === id);
  return { draft, document: (draft ?? inForce ?? (latest?.retiredAt ? undefined : latest))?.document };
}

/** How a question names the section that was drafted for it. */
export function draftMark(policyId: string, sectionId: string): string {
  return policyId === ANSWERS_POLICY ? sectionId : `${policyId}#${sectionId}`;
}

export function draftedIn(mark: string | null): { policyId: string; sectionId: string } | undefined {
  const [sectionId, policyId = ANSWERS_POLICY] = mark?.split("#").reverse() ?? [];
  return sectionId ? { policyId, sectionId } : undefined;
}
