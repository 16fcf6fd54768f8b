import { findSlackUser } from "../../../core/customers/people.ts";
import { searchCustomers } from "../../../core/customers/search.ts";
import type { Page } from "../routing.tsx";
import { Field, Filter } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, LinkTo, Pager, paging, Table } from "../ui/parts.tsx";
import { t } from "../visit.ts";

export const customersPage: Page = {
  path: "/customers",
  rights: ["read_cases", "administer"],
  show: ({ within, query: { find } }) =>
    within(async (tx) => {
      const slackUser = find ? await findSlackUser(tx, find.toUpperCase()) : undefined;
      const rows = await searchCustomers(tx, { find, ...paging() });
      return (
        <Layout
          title={t("Customers", "客户")}
          lead={t("Their Slack links, consent, export and erasure.", "Slack 关联、同意记录、导出与删除。")}
        >
          <Filter>
            <Field name="find" label={t("Name, id, e-mail or Slack member id", "名称、编号、邮箱或 Slack 用户编号")} />
          </Filter>
          {slackUser && (
            <p class="notice">
              {t("Slack user", "Slack 用户")} <LinkTo section="people" id={slackUser.slackId} />
            </p>
          )}
          <div class="card">
            <Table
              rows={rows}
              empty={t(
                "No customers here. They arrive with imported orders.",
                "这里没有客户。导入订单时会一并导入客户。",
              )}
              columns={[
                [
                  t("Name", "名称"),
                  ({ id, name, legalHold }) => (
                    <>
                      <LinkTo section="customers" id={id}>
                        {name}
                      </LinkTo>{" "}
                      {legalHold && <Badge tone="waiting">{t("Legal hold", "法律保全")}</Badge>}
                    </>
                  ),
                ],
                [t("Id", "编号"), ({ id }) => id],
                [t("E-mail", "邮箱"), ({ email }) => email ?? "–"],
              ]}
            />
          </div>
          <Pager shown={rows.length} />
        </Layout>
      );
    }),
};
