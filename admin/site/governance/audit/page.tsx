import { audit } from "../../../../core/merchants/audit.ts";
import { staffNames } from "../../../../core/merchants/staff.ts";
import type { Tx } from "../../../../core/platform/db/store.ts";
import { type AuditEntry, type AuditFilter, readAuditLog } from "../../../../core/reports/audit-log.ts";
import { addDays, formatTime, readDay, startOfDay } from "../../../../core/values/dates.ts";
import type { Page } from "../../routing.tsx";
import { asText, csvDownload } from "../../ui/csv.ts";
import { Field, Filter, Select } from "../../ui/forms.tsx";
import { actorNames } from "../../ui/labels.tsx";
import { Layout } from "../../ui/layout.tsx";
import { Alert, Pager, paging, Table, Time } from "../../ui/parts.tsx";
import { currentVisit, type Fields, type Html, t, withQuery } from "../../visit.ts";
import { wordEntries } from "./slots.ts";

const EXPORT_ROWS_MAX = 50_000;
const BATCH_ROWS = 2000;

export const auditPage: Page = {
  path: "/audit",
  rights: ["administer"],
  show: ({ within, query, path, merchant }) =>
    within(async (tx) => {
      const filter = filterIn(query, merchant.timeZone);
      const wanted =
        filter && query.format === "csv" && (await readAuditLog(tx, filter, { limit: EXPORT_ROWS_MAX + 1, offset: 0 }));
      if (wanted && wanted.length <= EXPORT_ROWS_MAX) return exportOf(tx, wanted);
      const rows = filter ? await wordEntries(tx, await readAuditLog(tx, filter, paging())) : [];
      return (
        <Layout
          title={t("Audit log", "审计日志")}
          lead={t(
            "It can only be added to. It stores ids, and shows them by their present names.",
            "只能追加。日志只保存编号，这里显示的是当前的名称。",
          )}
          tools={
            <a class="button" href={withQuery(path, { ...query, page: undefined, format: "csv" })} data-turbo="false">
              {t("Download CSV", "下载 CSV")}
            </a>
          }
        >
          {await Filters({ tx })}
          {!filter && (
            <Alert>
              {t(
                "Write dates like 2026-03-31. The earlier one goes first.",
                "日期请写成 2026-03-31 的形式。开始日期不能晚于结束日期。",
              )}
            </Alert>
          )}
          {wanted && (
            <Alert>
              {t(
                `One file holds at most ${EXPORT_ROWS_MAX} entries. Choose fewer days.`,
                `一个文件最多 ${EXPORT_ROWS_MAX} 条记录，请缩小日期范围。`,
              )}
            </Alert>
          )}
          <div class="card">
            <Table
              rows={rows}
              empty={t("No entries here.", "这里没有记录。")}
              columns={[
                [t("When", "时间"), ({ at }) => <Time at={at} />],
                [
                  t("What happened", "事项"),
                  ({ sentence }) => sentence.map(({ text, to }) => (to ? <a href={to}>{text}</a> : text)),
                ],
              ]}
            />
          </div>
          <Pager shown={rows.length} />
        </Layout>
      );
    }),
};

/** Undefined if a date cannot be read, so that a wider log is never taken for the one asked for. */
function filterIn({ kind, actor, subject, from, to }: Fields, timeZone: string): AuditFilter | undefined {
  const [first, last] = [from, to].map((written) => (written ? readDay(written) : undefined));
  if ((from && !first) || (to && !last) || (first && last && first > last)) return undefined;
  return {
    kind,
    actor,
    about: subject,
    from: first ? startOfDay(first, timeZone) : undefined,
    before: last ? startOfDay(addDays(last, 1), timeZone) : undefined,
  };
}

async function Filters({ tx }: { tx: Tx }): Promise<Html> {
  const kinds = {
    refund: t("Refunds", "退款"),
    payout: t("Payouts", "打款"),
    policy: t("Policies", "政策"),
    procedure: t("Procedures", "处理流程"),
    consent: t("Consent", "同意"),
    person: t("Links, export and erasure", "关联、导出与删除"),
    customer: t("Codes and legal holds", "验证码与法律保全"),
    case: t("Cases", "会话"),
    order: t("Orders", "订单"),
    staff: t("Staff", "员工"),
    merchant: t("Settings", "设置"),
    slack: "Slack",
    retention: t("Retention", "数据清理"),
  };
  const nameOf = await actorNames(tx);
  const staff = (await staffNames(tx)).map(({ slackId }) => `staff:${slackId}`);
  const actors = [...staff, "person", "agent", "system", "api", "cli"].map((actor) => [actor, nameOf(actor)] as const);
  return (
    <div class="even">
      <Filter>
        <Select name="kind" label={t("Kind", "类别")} options={[["", t("Any", "全部")], ...Object.entries(kinds)]} />
        <Select name="actor" label={t("Who", "操作人")} options={[["", t("Anyone", "全部")], ...actors]} />
        <Field name="subject" label={t("Order, customer or id", "订单、客户或编号")} />
        <Field type="date" name="from" label={t("From", "开始日期")} />
        <Field type="date" name="to" label={t("To", "结束日期")} />
      </Filter>
    </div>
  );
}

async function exportOf(tx: Tx, entries: AuditEntry[]): Promise<Response> {
  const { actor, merchant } = currentVisit();
  const rows: unknown[][] = [["time", "who", "what", "time_utc", "actor", "code", "subject", "detail"]];
  for (let start = 0; start < entries.length; start += BATCH_ROWS) {
    for (const entry of await wordEntries(tx, entries.slice(start, start + BATCH_ROWS))) {
      const forPeople = [
        formatTime(entry.at, merchant.timeZone),
        entry.who,
        entry.sentence.map(({ text }) => text).join(""),
      ];
      const forPrograms = [entry.at.toISOString(), entry.actor, entry.action, asText(entry.subject)];
      rows.push([...forPeople, ...forPrograms, JSON.stringify(entry.detail)]);
    }
  }
  await audit(tx, actor, "audit.exported", merchant.id, { rows: entries.length });
  return csvDownload("audit-log.csv", rows);
}
