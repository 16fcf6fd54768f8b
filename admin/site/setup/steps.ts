import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { isSimulated } from "../../../core/merchants/installations.ts";
import { FIRST_ADMIN } from "../../../core/merchants/staff.ts";
import type { SetUpSoFar } from "../../../core/reports/set-up.ts";
import { currentVisit, t } from "../visit.ts";

export type StepId = "business" | "slack" | "claude" | "staff" | "policies" | "orders" | "accounts" | "trial" | "live";

export interface Step {
  id: StepId;
  label: string;
  /** What the step is for. */
  lead: string;
  state: "done" | "skipped" | "open";
}

export const addressOfStep = (id: StepId): string => `/admin/setup/${id}`;

/** A simulated workspace counts only while its simulation is running. */
export function isSlackConnected({ workspace }: SetUpSoFar): boolean {
  return workspace !== null && (currentVisit().slackAccess.isSimulated || !isSimulated(workspace.teamId));
}

export function isLive({ channels }: SetUpSoFar): boolean {
  return channels.some(({ mode }) => mode === "all" || mode === "mentions");
}

/** A step is done when what it makes exists, whether it was made here, on another page or by a command. */
export function stepsOf(soFar: SetUpSoFar): Step[] {
  const { merchant, assistant, slackAccess } = currentVisit();
  const { setUpSteps: marks, approvalsChannel, provider } = merchant.settings;
  const step = (id: StepId, label: string, lead: string, isDone: boolean): Step => ({
    ...{ id, label, lead },
    state: isDone ? "done" : marks[id] ? "skipped" : "open",
  });
  const hasSlack = isSlackConnected(soFar);
  return [
    step(
      "business",
      t("Your business", "企业信息"),
      t("Its name, currency, time zone and language.", "名称、币种、时区和语言。"),
      !marks.start || marks.business === "done",
    ),
    step(
      "slack",
      "Slack",
      t("Add Qinghe to your workspace as an app of your own.", "把青禾作为您自己的应用添加到工作区。"),
      hasSlack && (soFar.hasAppSecret || !slackAccess.ownApp),
    ),
    step(
      "claude",
      "Claude",
      t("The AI model that reads questions and writes the answers.", "负责理解问题、撰写回答的 AI 模型。"),
      assistant !== offlineAssistant,
    ),
    step(
      "staff",
      t("Staff", "员工"),
      t("Who answers and approves, and where Qinghe reaches them.", "由谁回复和审批，青禾在哪里联系他们。"),
      approvalsChannel !== null &&
        soFar.staff.some(({ rights }) => rights.includes("approve")) &&
        !soFar.staff.some(({ slackId }) => slackId === FIRST_ADMIN),
    ),
    step(
      "policies",
      t("Policies", "政策"),
      t("Qinghe answers from these alone, and cites them.", "青禾只依据这些内容回答，并注明出处。"),
      soFar.policies > 0,
    ),
    step(
      "orders",
      t("Orders", "订单"),
      t("So that buyers can ask about their own, and ask for refunds.", "有了订单，买家才能查询自己的订单、申请退款。"),
      soFar.orders > 0 && provider !== null,
    ),
    step(
      "accounts",
      t("Accounts", "客户公司"),
      t("Which company is on the other side of each shared channel.", "每个共享频道的另一方是哪家公司。"),
      soFar.organisations + soFar.linkedPeople > 0,
    ),
    step(
      "trial",
      t("A trial question", "试问一句"),
      t("See an answer before any customer does.", "在客户之前，先看看它怎么回答。"),
      marks.trial === "done" || (!marks.start && isLive(soFar)),
    ),
    step(
      "live",
      t("Going live", "正式启用"),
      t(
        "In shadow at first, where staff read each answer before it is sent.",
        "先试运行：每条回答都由员工看过再发出。",
      ),
      marks.live === "done" ? soFar.channels.length > 0 : isLive(soFar) && (!marks.start || "live" in marks),
    ),
  ];
}
