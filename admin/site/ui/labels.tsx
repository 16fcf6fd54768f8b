import type { Successor } from "../../../core/actions/succession.ts";
import { statusLabel } from "../../../core/approvals/card/labels.ts";
import type { Action } from "../../../core/approvals/records.ts";
import { LIVE } from "../../../core/approvals/tables.ts";
import type { Phase } from "../../../core/cases/phase.ts";
import { staffNames } from "../../../core/merchants/staff.ts";
import type { Right } from "../../../core/merchants/tables.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import type { Language } from "../../../core/values/language.ts";
import type { ActionStatus } from "../../../core/wording/actions.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import { payoutWords } from "../../../core/wording/staff/payouts.ts";
import { type Html, siteLanguage, t } from "../visit.ts";
import { Badge, LinkTo, type Tone } from "./parts.tsx";

export function phaseLabel(phase: Phase): string {
  return {
    investigating: t("Investigating", "查询中"),
    drafting: t("Drafting", "撰写中"),
    answered: t("Answered", "已回复"),
    waiting_return: t("Waiting for a return", "等待退货"),
    waiting_approval: t("Waiting for approval", "等待审批"),
    executing: t("Being carried out", "办理中"),
    with_staff: t("With staff", "人工处理"),
    closed: t("Closed", "已关闭"),
  }[phase];
}

export function PhaseBadge({ phase }: { phase: Phase }): Html {
  return (
    <Badge tone={phase === "closed" ? "quiet" : phase === "answered" ? "good" : "waiting"}>{phaseLabel(phase)}</Badge>
  );
}

export function ActionBadge(action: Action & { successor?: Successor }): Html {
  const { status, successor } = action;
  if (successor)
    return (
      <LinkTo section="actions" id={successor.id}>
        <Badge>{payoutWords[siteLanguage()].succeeded[successor.why]} →</Badge>
      </LinkTo>
    );
  const tones: Partial<Record<ActionStatus, Tone>> = { paid: "good", failed: "bad", rejected: "bad" };
  return (
    <Badge tone={tones[status] ?? (LIVE.includes(status) ? "waiting" : "quiet")}>
      {statusLabel(action, siteLanguage())}
    </Badge>
  );
}

/** A topic is a procedure, or a reason for handing off. */
export function topicLabel(procedure: string | null): string {
  const labels: Record<string, string> = {
    ...handOffWords[siteLanguage()].reasons,
    refund: t("Refund", "退款"),
    "refund-status": t("Refund status", "退款进度"),
    "order-status": t("Order", "订单"),
    delivery: t("Delivery", "物流"),
    invoice: t("Invoice", "发票"),
    "policy-question": t("Policy", "政策"),
    human: t("For staff", "人工"),
  };
  return labels[procedure ?? ""] ?? t("Other", "其他");
}

export function languageLabel(language: Language): string {
  return language === "zh" ? t("Chinese", "中文") : t("English", "英文");
}

export function rightLabel(right: Right): string {
  return {
    read_cases: t("Read cases", "查看会话"),
    approve_orders: t("Approve new orders", "审批新订单"),
    read_traces: t("Read traces", "查看追踪"),
    edit_policy: t("Edit policy", "编辑政策"),
    approve: t("Approve requests", "审批申请"),
    administer: t("Administer", "管理"),
  }[right];
}

/** Turns an actor, or a bare Slack id, into a name. */
export async function actorNames(tx: Tx): Promise<(actor: string) => string> {
  const names = new Map((await staffNames(tx)).map(({ slackId, name }) => [slackId, name]));
  const kinds: Record<string, string> = {
    agent: t("The agent", "助手"),
    system: t("Qinghe", "青禾"),
    cli: t("The command line", "命令行"),
    api: t("The API", "API"),
    person: t("The customer", "客户"),
  };
  return (actor) => {
    const [kind = "", id = kind] = actor.split(":");
    return kinds[kind] ?? names.get(id) ?? id;
  };
}
