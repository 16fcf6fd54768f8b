import { z } from "zod";
import type { BusinessHours } from "../../../../core/merchants/business-hours.ts";
import type { Settings } from "../../../../core/merchants/settings.ts";
import type { Targets } from "../../../../core/merchants/targets.ts";
import type { Difference } from "../../../../core/shop/saving/corrections.ts";
import { dayOf } from "../../../../core/values/dates.ts";
import { formatMoney } from "../../../../core/values/money.ts";
import { PRIORITIES } from "../../../../core/values/priority.ts";
import { TARGET_KINDS } from "../../../../core/values/targets.ts";
import { handOffWords } from "../../../../core/wording/hand-offs.ts";
import { orderWords } from "../../../../core/wording/orders.ts";
import { deskWords } from "../../../../core/wording/staff/desk.ts";
import { describeHours } from "../../settings/hours.tsx";
import { writeDays } from "../../ui/day-lists.ts";
import { writeMinutes } from "../../ui/durations.ts";
import { currentVisit, siteLanguage, t } from "../../visit.ts";
import type { Names } from "./slots.ts";

const FIELDS: Record<
  Exclude<keyof Settings, "setUpSteps"> | "language" | "name" | "currency" | "timeZone" | Difference["field"],
  [english: string, chinese: string]
> = {
  modelCallsPerRequest: ["model calls a request", "每个请求的模型调用次数"],
  toolCallsPerRequest: ["tool calls a request", "每个请求的工具调用次数"],
  tokensPerRequest: ["tokens a request", "每个请求的 token 数"],
  secondsPerRequest: ["seconds of work a request", "每个请求的处理秒数"],
  requestsPerHour: ["requests an hour", "每小时的请求数"],
  tokensPerDay: ["tokens a day", "每天的 token 上限"],
  readsFiles: ["Claude reads customers' files", "允许 Claude 读取客户的文件"],
  provider: ["payment provider", "支付渠道"],
  twoOrderApproversAboveMinor: ["two approvers for orders above", "新订单两人审批的起点"],
  twoApproversAboveMinor: ["two approvers above", "两人审批的起点"],
  pricesIncludeTax: ["catalogue prices include tax", "商品目录价格含税"],
  showsStock: ["buyers see stock figures", "向买家显示库存数量"],
  proposalHours: ["hours until a proposal expires", "申请过期的小时数"],
  reminderHours: ["hours between reminders", "提醒间隔的小时数"],
  returnDays: ["days until a return is overdue", "退货逾期的天数"],
  approvalsChannel: ["approval channel", "审批频道"],
  triageChannel: ["hand-off channel", "转人工频道"],
  routes: ["routing of hand-offs", "转人工的分派"],
  unclaimedMinutes: ["minutes until a hand-off is chased", "无人认领多少分钟后提醒"],
  businessHours: ["business hours", "工作时间"],
  holidays: ["holidays", "节假日"],
  makeUpDays: ["make-up working days", "调休上班日"],
  targets: ["targets", "服务时限"],
  companyTargets: ["companies' own targets", "公司的单独时限"],
  escalateTo: ["escalations go to", "超时升级给"],
  nudgeDays: ["days until a silent customer is nudged", "客户未回复多少天后提醒"],
  closeDays: ["days from that nudge until closing", "提醒后多少天关闭会话"],
  caseRetentionDays: ["days that case data is kept", "会话数据保存天数"],
  traceRetentionDays: ["days that traces are kept", "追踪保存天数"],
  language: ["staff language", "员工语言"],
  name: ["name", "名称"],
  currency: ["currency", "币种"],
  timeZone: ["time zone", "时区"],
  idleDays: ["days until an idle case closes", "闲置多少天后关闭会话"],
  tone: ["tone", "语气"],
  signOffZh: ["Chinese sign-off", "中文落款"],
  signOffEn: ["English sign-off", "英文落款"],
  status: ["status", "状态"],
  deliveredAt: ["delivery date", "签收日期"],
  refunded: ["refunded", "已退款"],
  shipped: ["units shipped", "已发数量"],
  credited: ["credited", "已冲减"],
  outstanding: ["unpaid", "未付金额"],
};

const changeSchema = z.object({ from: z.unknown(), to: z.unknown() });

/** A detail of the form `{ field: { from, to } }`, in words. */
export function describeChanges(detail: Record<string, unknown>, currency: string, names: Names): string {
  const labels: Partial<Record<string, [string, string]>> = FIELDS;
  const changes = Object.entries(detail).map(([field, change]) => {
    const { from, to } = changeSchema.safeParse(change).data ?? {};
    const [english, chinese] = labels[field] ?? [field, field];
    return `${t(english, chinese)} ${describeValue(field, from, currency, names)} → ${describeValue(field, to, currency, names)}`;
  });
  return changes.join(t("; ", "；"));
}

function describeValue(field: string, value: unknown, currency: string, names: Names): string {
  if (value === null || value === undefined || value === "") return t("none", "无");
  if (typeof value === "boolean") return value ? t("yes", "是") : t("no", "否");
  if (typeof value === "number")
    return /Minor$|^refunded$|^credited$|^outstanding$/.test(field)
      ? formatMoney(value, currency)
      : value.toLocaleString("en");
  if (typeof value === "string") {
    if (field === "deliveredAt") return dayOf(value, currentVisit().merchant.timeZone);
    const words: Partial<Record<string, Partial<Record<string, string>>>> = {
      status: orderWords[siteLanguage()].status,
      language: { en: "English", zh: "中文" },
      provider: { manual: t("by hand", "手工打款"), stripe: "Stripe", simulated: t("simulated", "模拟") },
    };
    return words[field]?.[value] ?? value;
  }
  if (field === "targets") return describeTargets(value as Targets);
  if (Array.isArray(value)) return describeList(field, value, names).join(t(", ", "、")) || t("none", "无");
  return field === "businessHours" ? describeHours(value as BusinessHours) : JSON.stringify(value);
}

function describeList(field: string, values: unknown[], { ofActor, companies }: Names): string[] {
  if (field === "holidays" || field === "makeUpDays") return writeDays(values as string[]);
  if (field === "routes")
    return (values as Settings["routes"]).map(
      ({ reason, staffId, channel }) =>
        `${handOffWords[siteLanguage()].reasons[reason]} (${[staffId && ofActor(staffId), channel].filter(Boolean).join(" ")})`,
    );
  if (field === "escalateTo") return (values as string[]).map(ofActor);
  if (field !== "companyTargets") return values.map(String);
  return (values as Settings["companyTargets"]).map(
    ({ companyId, targets }) => `${companies.get(companyId)?.name ?? companyId} ${describeTargets(targets)}`,
  );
}

function describeTargets(targets: Targets): string {
  const rows = PRIORITIES.toReversed().map((priority) => {
    const times = TARGET_KINDS.map((kind) => writeMinutes(targets[priority][kind] ?? 0) || "–");
    return `${deskWords[siteLanguage()].priorities[priority]} ${times.join(" / ")}`;
  });
  return `(${rows.join(t(", ", "，"))})`;
}
