import { readAuditLog } from "../../../core/merchants/audit.ts";
import type { Page } from "../routing.tsx";
import { Field, Filter, Select } from "../ui/forms.tsx";
import { actorNames } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Pager, paging, Table, Time } from "../ui/parts.tsx";
import { t, withQuery } from "../visit.ts";

export const auditPage: Page = {
  path: "/audit",
  rights: ["administer"],
  show: ({ within, query: { kind, subject } }) =>
    within(async (tx) => {
      const kinds = {
        refund: t("Refunds", "退款"),
        payout: t("Payouts", "打款"),
        policy: t("Policies", "政策"),
        consent: t("Consent", "同意"),
        person: t("People", "个人"),
        customer: t("Customers", "客户"),
        case: t("Cases", "会话"),
        order: t("Orders", "订单"),
        staff: t("Staff", "员工"),
        merchant: t("Settings", "设置"),
        slack: "Slack",
      };
      const rows = await readAuditLog(tx, { kind, subject, ...paging() });
      const nameOf = await actorNames(tx);
      return (
        <Layout
          title={t("Audit log", "审计日志")}
          lead={t(
            "It can only be added to, and holds ids rather than anyone's words.",
            "只能追加，且只记录编号，不含任何人的文字。",
          )}
        >
          <Filter>
            <Select
              name="kind"
              label={t("Kind", "类别")}
              options={[["", t("Any", "全部")], ...Object.entries(kinds)]}
            />
            <Field name="subject" label={t("About this id", "对象编号")} />
          </Filter>
          <div class="card">
            <Table
              rows={rows}
              empty={t("No entries here.", "这里没有记录。")}
              columns={[
                [t("When", "时间"), ({ at }) => <Time at={at} />],
                [t("Who", "操作人"), ({ actor }) => nameOf(actor)],
                [t("What", "操作"), ({ action }) => <code>{action}</code>],
                [
                  t("About", "对象"),
                  (entry) => (
                    <a href={withQuery("/admin/audit", { subject: entry.subject })}>
                      {entry.subject.replace(/-[\da-f-]{27}$/, "…")}
                    </a>
                  ),
                ],
                [
                  t("Detail", "详情"),
                  ({ detail }) => (
                    <small>
                      {Object.entries(detail)
                        .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
                        .join(" · ")}
                    </small>
                  ),
                ],
              ]}
            />
          </div>
          <Pager shown={rows.length} />
        </Layout>
      );
    }),
};
