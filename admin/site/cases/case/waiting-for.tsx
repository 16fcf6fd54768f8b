import type { Child } from "hono/jsx";
import type { Action } from "../../../../core/approvals/records.ts";
import { LIVE } from "../../../../core/approvals/tables.ts";
import type { Tagged } from "../../../../core/cases/desk/tags.ts";
import type { Case } from "../../../../core/cases/tables.ts";
import { nextForSilence } from "../../../../core/cases/targets/silence.ts";
import { DAY_MS, later } from "../../../../core/values/dates.ts";
import { handOffWords } from "../../../../core/wording/hand-offs.ts";
import { looseEndWords } from "../../../../core/wording/staff/loose-ends.ts";
import { targetWords } from "../../../../core/wording/targets.ts";
import { actionLabel } from "../../actions/list.tsx";
import { Badge, LinkTo } from "../../ui/parts.tsx";
import { currentVisit, type Html, siteLanguage, t } from "../../visit.ts";
import { DueBadge, Marks, Relative } from "../standing.tsx";

interface Wait {
  what: Child;
  /** Each moment that matters to it, with what happens or happened then. */
  times: [label: string, at: Date | null][];
}

/** A case may wait for several things at once: a person's word, and each of its actions. */
export function WaitingFor({
  shown,
  holder,
  actions,
}: {
  shown: Tagged;
  holder: string | null;
  actions: Action[];
}): Html {
  const live = actions.filter(({ caseId, status }) => caseId === shown.id && LIVE.includes(status));
  const waits = [conversationWait(shown, holder, live.length > 0) ?? [], live.map(actionWait)].flat();
  return (
    <div class="waits" data-live="standing">
      {waits.map(({ what, times }) => (
        <p class="marks">
          <strong>{what}</strong>
          {times.map(
            ([label, at]) =>
              at && (
                <small>
                  {label} <Relative at={at} />
                </small>
              ),
          )}
        </p>
      ))}
      <p class="marks">
        {shown.handOffReason && <Badge>{handOffWords[siteLanguage()].reasons[shown.handOffReason]}</Badge>}
        {shown.satisfied !== null && (
          <Badge tone={shown.satisfied ? "good" : "bad"}>
            {shown.satisfied
              ? t("The customer was satisfied", "客户表示满意")
              : t("The customer was not satisfied", "客户表示不满意")}
          </Badge>
        )}
        {shown.dueAt && shown.dueAt <= currentVisit().store.clock() && <DueBadge of={shown} />}
        <Marks of={shown} />
      </p>
    </div>
  );
}

function conversationWait(shown: Case, holder: string | null, hasLiveAction: boolean): Wait | null {
  const { snoozedUntil, awaitsStaffSince, awaitsCustomerSince, dueAt, closedAt, activeAt } = shown;
  const target = targetWords[siteLanguage()].kinds[shown.dueTarget ?? "resolution"];
  const since = t("Began", "开始于");
  const due: Wait["times"][number] = [t(`${target} due`, `${target}时限`), dueAt];
  const staff = holder ?? t("staff", "员工");
  if (snoozedUntil)
    return {
      what: t("Snoozed, unless the customer writes", "已暂缓，客户来信会提前恢复"),
      times: [[t("Wakes", "恢复时间"), snoozedUntil], due],
    };
  if (awaitsStaffSince)
    return {
      what: t(`Waiting for a reply from ${staff}`, `等待${staff}回复`),
      times: [[since, awaitsStaffSince], due],
    };
  const next = nextForSilence(currentVisit().merchant, shown);
  const step = next?.step === "nudge" ? t("Reminder goes", "提醒客户：") : t("Closes by itself", "自动关闭：");
  if (awaitsCustomerSince)
    return {
      what: t("Waiting for the customer to answer", "等待客户回复"),
      times: [[since, awaitsCustomerSince], [step, next?.at ?? null], due],
    };
  if (shown.handOffReason)
    return {
      what: t(`Waiting for ${staff} to settle it`, `等待${staff}处理`),
      times: [[since, shown.handedOffAt], due],
    };
  if (shown.activity) return { what: t("The agent is writing an answer", "助手正在回复"), times: [] };
  if (closedAt) return { what: t("Closed", "已关闭"), times: [["", closedAt]] };
  if (shown.awaitingLink)
    return { what: t("Waiting for this person to be linked to a customer", "等待关联客户"), times: [] };
  if (shown.looseAt && shown.looseEnd)
    return {
      what: looseEndWords[siteLanguage()].kinds[shown.looseEnd],
      times: [[t("Listed as a loose end", "列入未了事项"), shown.looseAt]],
    };
  if (hasLiveAction) return null;
  const idleAt = later(activeAt, currentVisit().merchant.settings.idleDays * DAY_MS);
  return {
    what: t("Answered, and waiting for nothing", "已回复，没有待办事项"),
    times: [[t("Closes by itself", "自动关闭："), idleAt]],
  };
}

function actionWait(action: Action): Wait {
  const { status, dueAt, decidedAt } = action;
  const [words, time]: [string, Wait["times"][number]] =
    status === "waiting_return"
      ? [t("Waiting for the goods to come back: ", "等待退货："), [t("Expected by", "退回期限"), dueAt]]
      : status === "pending"
        ? [t("Waiting for approval: ", "等待审批："), [t("Expires", "到期"), dueAt]]
        : [t("Waiting to be carried out: ", "等待办理："), [t("Approved", "批准于"), decidedAt]];
  const what = (
    <>
      {words}
      <LinkTo section="actions" id={action.id}>
        {actionLabel(action)}
      </LinkTo>
    </>
  );
  return { what, times: [time] };
}
