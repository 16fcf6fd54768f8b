import { changeSettings } from "../../../core/merchants/merchants.ts";
import { settingsSchema } from "../../../core/merchants/settings.ts";
import { done, type Page, postedUnder } from "../routing.tsx";
import { Check, Field, Form, wholeNumberIn } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";

const deadlineLabels = () => ({
  proposalHours: t("Hours until a proposal expires", "申请过期的小时数"),
  reminderHours: t("Hours between reminders", "提醒间隔的小时数"),
  returnDays: t("Days until a return is overdue", "退货逾期的天数"),
  unclaimedMinutes: t("Minutes until a hand-off is chased", "无人认领多少分钟后提醒"),
  idleDays: t("Days until an idle case closes", "闲置多少天后关闭会话"),
});

const budgetLabels = () => ({
  modelCallsPerRequest: t("Model calls for one request", "每个请求的模型调用次数"),
  toolCallsPerRequest: t("Tool calls for one request", "每个请求的工具调用次数"),
  tokensPerRequest: t("Tokens for one request", "每个请求的 token 数"),
  secondsPerRequest: t("Seconds for one request", "每个请求的处理秒数"),
  tokensPerDay: t("Tokens in a day", "每天的 token 上限"),
});

const limitLabels = () => ({ ...deadlineLabels(), ...budgetLabels() });

type Limit = keyof ReturnType<typeof limitLabels>;

const limits = (labels: object = limitLabels()): [Limit, string][] => Object.entries(labels) as [Limit, string][];
const hourlyLabel = (): string => t("Requests an hour for each customer", "每个客户每小时的请求数");

export const limitsPage: Page = {
  path: "/settings/limits",
  rights: ["administer"],
  show: async () => (
    <Layout title={t("Limits", "限额")}>
      <Limits />
      <FileReading />
    </Layout>
  ),
  actions: postedUnder("/settings", {
    files: {
      async run({ within, actor }, { fields }) {
        await within((tx) => changeSettings(tx, actor, { readsFiles: Boolean(fields.readsFiles) }));
        return fields.readsFiles
          ? done("Claude now reads customers' files.", "Claude 现在会读取客户的文件。")
          : done("Customers' files are no longer sent to Claude.", "客户的文件不再发送给 Claude。");
      },
    },
    limits: {
      async run({ within, actor }, { fields }) {
        const chosen = limits().map(([name, label]) => [
          name,
          wholeNumberIn(fields[name], label, 1, settingsSchema.shape[name].unwrap().maxValue ?? 1),
        ]);
        const requestsPerHour = fields.hourly ? wholeNumberIn(fields.hourly, hourlyLabel(), 1, 100_000) : null;
        await within((tx) => changeSettings(tx, actor, { ...Object.fromEntries(chosen), requestsPerHour }));
        return done("Saved the deadlines and budgets.", "已保存时限与预算。");
      },
    },
  }),
};

function Limits(): Html {
  const { settings } = currentVisit().merchant;
  const fieldsFor = (labels: object): Html[] =>
    limits(labels).map(([name, label]) => (
      <Field type="number" name={name} label={label} value={settings[name].toLocaleString("en")} required />
    ));
  return (
    <Card title={t("Deadlines and budgets", "时限与预算")}>
      <Form action="limits" submit={t("Save", "保存")} edits>
        <div class="columns narrow">{fieldsFor(deadlineLabels())}</div>
        <p class="soft ruled">{t("A request that uses up a budget goes to staff.", "预算用尽的请求会转人工。")}</p>
        <div class="columns narrow">
          {fieldsFor(budgetLabels())}
          <Field
            type="number"
            name="hourly"
            label={hourlyLabel()}
            value={settings.requestsPerHour}
            hint={t("Empty means no limit.", "留空表示不限。")}
          />
        </div>
      </Form>
    </Card>
  );
}

function FileReading(): Html {
  return (
    <Card title={t("Customers' files", "客户的文件")}>
      <Form action="files" submit={t("Save", "保存")} edits>
        <Check
          name="readsFiles"
          label={t("Let Claude read the photos and files of a request", "允许 Claude 读取请求中的照片和文件")}
          checked={currentVisit().merchant.settings.readsFiles}
        />
        <p class="soft">
          {t(
            "They are then sent to Anthropic. Either way, they are kept for staff.",
            "开启后文件会发送给 Anthropic。无论是否开启，文件都会保存供员工查看。",
          )}
        </p>
      </Form>
    </Card>
  );
}
