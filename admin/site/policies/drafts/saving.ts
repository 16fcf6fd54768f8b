import { z } from "zod";
import { redraftedQuestions, type UncoveredQuestion } from "../../../../core/cases/inbox/uncovered.ts";
import type { Actor } from "../../../../core/merchants/audit.ts";
import type { Tx } from "../../../../core/platform/db/store.ts";
import { ANSWERS_POLICY, draftedIn } from "../../../../core/policies/revisions/answers.ts";
import { HEADING_LENGTH_MAX, type PolicyDocument } from "../../../../core/policies/revisions/document.ts";
import { findRevision, historyOf, saveDraft, startDraft } from "../../../../core/policies/revisions/drafts.ts";
import type { Revision } from "../../../../core/policies/tables.ts";
import { recentlyUncovered } from "../../../../core/reports/knowledge-gaps.ts";
import { InputError } from "../../../../core/values/input-error.ts";
import { LANGUAGES } from "../../../../core/values/language.ts";
import { found, uuidIn } from "../../routing.tsx";
import { type Fields, may } from "../../visit.ts";
import { rulesIn } from "./rule-fields.tsx";
import { isBlank, rearrange, rowsIn, sectionsIn, textIn } from "./sections.ts";

/** In the form's `draft` field: the person has been told that theirs is gone, and saves to start another. */
export const NO_DRAFT = "none";

/** What an editor's address leads to now. The draft may be another than the one that was opened, or gone. */
export interface Editing {
  policyId: string;
  opened: Revision | undefined;
  draft: Revision | undefined;
  /** The customers' questions that sections of this policy may be drafted for. */
  questions: UncoveredQuestion[];
}

export async function draftIn(tx: Tx, id: string): Promise<Revision> {
  return found(await findRevision(tx, uuidIn(id)));
}

/** The draft as the person's form last saw it, which the verbs hold against what is stored. */
export async function draftAsSeen(tx: Tx, id: string, { edition }: Fields): Promise<Revision> {
  return { ...(await draftIn(tx, id)), edition: z.coerce.number().int().min(0).max(1_000_000).catch(0).parse(edition) };
}

export async function editingAt(tx: Tx, id: string, fields: Fields = {}): Promise<Editing> {
  const opened = await findRevision(tx, uuidIn(id));
  const policyId = found(opened?.policyId ?? fields.policy);
  const draft = (await historyOf(tx, policyId)).find(({ status }) => status === "draft");
  const asked = may("read_cases") ? [...(await recentlyUncovered(tx)), ...(await redraftedQuestions(tx))] : [];
  const questions = asked.flatMap((question) => {
    const drafted = draftedIn(question.draftedAs);
    const isHere = (drafted?.policyId ?? ANSWERS_POLICY) === policyId;
    return isHere ? [{ ...question, draftedAs: drafted?.sectionId ?? null }] : [];
  });
  return { policyId, opened, draft, questions: questions.reverse() };
}

export function documentIn(fields: Fields, editing: Editing): { document: PolicyDocument; row?: number } {
  const { questions, draft, opened } = editing;
  const [zh, en] = LANGUAGES.map((language) => textIn(fields, `title.${language}`, HEADING_LENGTH_MAX));
  if (!zh && !en)
    throw new InputError("Give a title in one language at least.", "请至少用一种语言填写标题。").on("title.zh");
  const typed = sectionsIn(
    fields,
    questions.map(({ text }) => text),
  );
  const wanted = typed.filter((each) => !isBlank(each) || questions.some(({ draftedAs }) => draftedAs === each.id));
  const { sections, row } = fields.step
    ? rearrange(typed, fields.step)
    : { sections: wanted.length > 0 ? wanted : typed.slice(0, 1) };
  const formerIds = rowsIn(fields).map((each) => fields[`id.${each}`]);
  const { subtitle, hidesFormatting } = (draft ?? opened)?.document ?? {};
  const rules = rulesIn(fields, (id) => sections.find((each) => each === typed[formerIds.indexOf(id)])?.id);
  return {
    document: { title: { zh, en }, subtitle, hidesFormatting, staffOnly: Boolean(fields.staffOnly), sections, rules },
    row,
  };
}

export async function saveForm(
  tx: Tx,
  actor: Actor,
  id: string,
  fields: Fields,
): Promise<{ saved: Revision; row?: number }> {
  const editing = await editingAt(tx, id, fields);
  const { document, row } = documentIn(fields, editing);
  const target = fields.draft ?? id;
  if (target === NO_DRAFT) return { saved: await startDraft(tx, actor, editing.policyId, document), row };
  if (target !== editing.draft?.id)
    throw new InputError(
      "Someone discarded or published this draft after you opened it, so nothing was saved.",
      "您打开之后，别人放弃或发布了这份草稿，因此没有保存。",
    );
  return { saved: await saveDraft(tx, actor, await draftAsSeen(tx, target, fields), document), row };
}
