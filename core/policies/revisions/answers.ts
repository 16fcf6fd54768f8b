import type { Actor } from "../../merchants/audit.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Language } from "../../values/language.ts";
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
  await lockPolicies(tx);
  const latest = (await historyOf(tx, ANSWERS_POLICY)).findLast(({ status }) => status !== "cancelled");
  const draft = latest?.status === "draft" ? latest : undefined;
  const inForce = (await revisionsForStaff(tx)).find(({ policyId }) => policyId === ANSWERS_POLICY);
  const before = (draft ?? inForce ?? (latest?.retiredAt ? undefined : latest))?.document ?? EMPTY;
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
