import { sectionName } from "../../../core/policies/revisions/document.ts";
import type { Part } from "../../../core/policies/revisions/merging.ts";
import type { Remedy, Undoing } from "../../../core/policies/revisions/scheduled.ts";
import { dayOf } from "../../../core/values/dates.ts";
import { joinList } from "../../../core/values/language.ts";
import { currentVisit, type Html, siteLanguage, t } from "../visit.ts";

export function remedyLabels(): Record<Remedy, string> {
  return {
    carry: t("Carry the change into the scheduled revision", "把改动并入已排期的版本"),
    cancel: t("Cancel the scheduled revision", "取消已排期的版本"),
    keep: t("Leave it: the change ends on that day", "保持不变：改动到那天为止"),
  };
}

function named(parts: Part[]): string {
  const words = {
    title: t("the title", "标题"),
    audience: t("who may read it", "可见范围"),
    rules: t("the rules", "规则"),
  };
  const names = parts.map((part) =>
    typeof part === "string" ? words[part] : `“${sectionName(part, siteLanguage())}”`,
  );
  return joinList([...new Set(names)], siteLanguage());
}

export function UndoingWarning({ undoing: { scheduled, undone, contested } }: { undoing: Undoing }): Html {
  const day = dayOf(scheduled.effectiveAt, currentVisit().merchant.timeZone);
  const [all, both] = [named([...undone, ...contested]), named(contested)];
  return (
    <p class="bubble">
      {t(
        `Revision ${scheduled.number} was written earlier and starts on ${day}. It will then undo the change to ${all}.`,
        `第 ${scheduled.number} 版写于此前，将在 ${day} 生效，届时会撤销对${all}的改动。`,
      )}
      {both &&
        t(
          ` It has its own change to ${both}, which stands even if yours is carried in.`,
          `它自己也改动了${both}，即使并入，这些地方仍以它为准。`,
        )}
    </p>
  );
}
