import type { Child } from "hono/jsx";
import { SNOOZES } from "../../../core/cases/desk/snooze.ts";
import type { Tagged } from "../../../core/cases/desk/tags.ts";
import type { Case } from "../../../core/cases/tables.ts";
import type { StaffMember } from "../../../core/merchants/staff.ts";
import { PRIORITIES } from "../../../core/values/priority.ts";
import { deskWords } from "../../../core/wording/staff/desk.ts";
import { looseEndWords } from "../../../core/wording/staff/loose-ends.ts";
import { triageWords } from "../../../core/wording/staff/triage.ts";
import { Field } from "../ui/forms.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../visit.ts";
import { Menu } from "./menu.tsx";

function Do(props: { value: string; shortcut?: string; isCurrent?: boolean; children: Child }): Html {
  return (
    <button
      type="submit"
      name="do"
      value={props.value}
      data-key={props.shortcut}
      aria-current={props.isCurrent ? "true" : undefined}
    >
      {props.children}
    </button>
  );
}

interface VerbsProps {
  /** That of the form which they stand in. */
  action: string;
  cases: Tagged[];
  staff: StaffMember[];
  isOne?: boolean;
}

/** The desk's verbs, for one case or for whichever of a list are ticked. Only those that apply are offered. */
export function Verbs({ action, cases, staff, isOne }: VerbsProps): Html {
  const { merchant } = currentVisit();
  const { priorities, snoozes } = deskWords[siteLanguage()];
  const some = (test: (each: Case) => unknown): boolean => cases.some(test);
  const only = isOne ? cases[0] : undefined;
  const holder = staff.find(({ slackId }) => slackId === only?.claimedBy)?.name;
  return (
    <div class="verbs" data-live={isOne ? "verbs" : "verbs-ticked"}>
      {/* Enter in a field presses a form's first button. */}
      <button type="submit" name="do" value="typed" hidden />
      {cases.length > 0 &&
        cases.every(({ looseAt }) => looseAt) &&
        (["take", "dismiss"] as const).map((verb) => <Do value={verb}>{looseEndWords[siteLanguage()][verb]}</Do>)}
      {some(({ claimedBy, closedAt }) => !closedAt && !claimedBy) && (
        <Do value="claim" shortcut="m">
          {t("Assign to me", "分配给我")}
        </Do>
      )}
      {some(({ closedAt }) => closedAt) && (
        <Do value="reopen" shortcut="b">
          {t("Reopen", "重新打开")}
        </Do>
      )}
      <Menu
        icon="person"
        label={holder ? t(`Assigned to ${holder}`, `负责人：${holder}`) : t("Assign", "分配")}
        shortcut="a"
      >
        {staff.map(({ slackId, name }) => (
          <Do value={`assign:${slackId}`} isCurrent={only?.claimedBy === slackId}>
            {name}
          </Do>
        ))}
        {some(({ claimedBy }) => claimedBy) && <Do value="assign">{t("Nobody", "取消分配")}</Do>}
        {some(({ handOffReason }) => handOffReason) && (
          <Do value="hand-back">{triageWords[siteLanguage()].buttons.handBack}</Do>
        )}
      </Menu>
      <Menu icon="flag" label={t("Priority", "优先级")} shortcut="p">
        {PRIORITIES.toReversed().map((priority) => (
          <Do value={`priority:${priority}`} isCurrent={only?.priority === priority}>
            {priorities[priority]}
          </Do>
        ))}
      </Menu>
      <Menu icon="tag" label={t("Tags", "标签")} shortcut="t" field={{ action, name: "tags" }}>
        <Field name="tags" label={t("New tags, with commas between", "新标签，用逗号分隔")} />
        <Do value="tag">{t("Add", "添加")}</Do>
        {[...new Set(cases.flatMap(({ tags }) => tags))].sort().map((tag) => (
          <Do value={`untag:${tag}`}>{t(`Remove #${tag}`, `移除 #${tag}`)}</Do>
        ))}
      </Menu>
      {some(({ handOffReason }) => handOffReason) && (
        <Menu icon="clock" label={t("Snooze", "暂缓")} shortcut="s" field={{ action, name: "until" }}>
          {some(({ snoozedUntil }) => snoozedUntil) && <Do value="wake">{t("End the snooze", "结束暂缓")}</Do>}
          {SNOOZES.map((choice) => (
            <Do value={`snooze:${choice}`}>{snoozes[choice]}</Do>
          ))}
          <Field
            type="datetime-local"
            name="until"
            label={t(`Until (${merchant.timeZone})`, `指定时间（${merchant.timeZone}）`)}
          />
          <Do value="snooze">{t("Snooze until then", "暂缓到这个时间")}</Do>
        </Menu>
      )}
      {some(({ closedAt }) => !closedAt) && (
        <Menu icon="check" label={t("Close", "关闭")} shortcut="e">
          <Do value="close">{t("Close, and tell the customer", "关闭并告知客户")}</Do>
          <Do value="close:quietly">{t("Close without a word", "直接关闭，不告知客户")}</Do>
        </Menu>
      )}
    </div>
  );
}
