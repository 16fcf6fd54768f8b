import { findCase } from "../cases/cases.ts";
import { notesOf } from "../cases/desk/notes.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Language } from "../values/language.ts";
import { actionWords } from "../wording/actions.ts";
import { type Action, decisionsOn } from "./records.ts";

/** Why an action was rejected, as the customer was told then. What staff typed is only for that case's own person. */
export async function rejectionLines(tx: Tx, action: Action, personId: string, language: Language): Promise<string[]> {
  if (action.status !== "rejected") return [];
  const words = actionWords[language];
  const [decisions, found] = await Promise.all([
    decisionsOn(tx, action.id),
    action.caseId ? findCase(tx, action.caseId) : undefined,
  ]);
  const notes = found?.personId === personId ? await notesOf(tx, found.id) : [];
  const listed = decisions.find(({ reason }) => reason)?.reason;
  const typed = notes.find(({ kind, about }) => kind === "reason" && about === action.id)?.text;
  const why = [listed && words.rejectionReasons[listed], typed].filter(Boolean).join(" ");
  return why ? [words.because(why)] : [];
}
