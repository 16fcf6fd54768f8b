import { createHash } from "node:crypto";
import { InputError } from "../../core/values/input-error.ts";
import { asSubmitted, MARK, type Submission } from "./submission.ts";
import type { Fields, SavedField } from "./visit.ts";

/** Stands for a saved value in the form that edits it. */
export function fingerprint(value: string = ""): string {
  return createHash("sha256").update(asSubmitted(value)).digest("base64url").slice(0, 12);
}

export function editsSavedValues({ marks }: Submission): boolean {
  return Object.keys(marks).some((name) => name.startsWith(MARK.seen));
}

/**
 * Holds what a form showed against what it would show now. If someone else has saved meanwhile, the form goes back
 * with their changes and this person's together.
 */
export function conflictIn(
  { fields, marks }: Submission,
  saved: SavedField[],
): { error: InputError; fields: Fields } | null {
  if (saved.length === 0)
    return {
      fields,
      error: new InputError(
        "Nothing was saved: this was removed while the page was open.",
        "没有保存：这项内容在页面打开期间已被移除。",
      ),
    };
  const isAsSeen = (name: string, value?: string): boolean => marks[MARK.seen + name] === fingerprint(value);
  const changed = saved.filter(
    ({ name, value }) => !isAsSeen(name, value) && fingerprint(value) !== fingerprint(fields[name]),
  );
  if (changed.length === 0) return null;
  const untouched = changed.filter(({ name }) => isAsSeen(name, fields[name]));
  const news = changed.map(({ name, words }) => ({
    place: name,
    en: `changed meanwhile to: ${words}`,
    zh: `已被改为：${words}`,
  }));
  const [en, zh] = [
    "Nothing was saved, because this changed while the page was open. Your edits are kept: check and save again.",
    "没有保存，因为这些内容在页面打开期间被改动过。您的修改仍保留着，请核对后再次保存。",
  ];
  return {
    fields: { ...fields, ...Object.fromEntries(untouched.map(({ name, value }) => [name, value])) },
    error: new InputError(en, zh, [{ en, zh }, ...news]),
  };
}
