import { listAssignable } from "../../../core/cases/desk/assignment.ts";
import { namesOfCompanyChannels } from "../../../core/cases/news/channels.ts";
import { type Company, listCompanies } from "../../../core/customers/companies/lookups.ts";
import { addCompany } from "../../../core/customers/companies/save.ts";
import { done, type Page } from "../routing.tsx";
import { Field, Filter, Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, LinkTo, Pager, paging, Table } from "../ui/parts.tsx";
import { addressOf, type Html, may, t } from "../visit.ts";

export const companiesPage: Page = {
  path: "/companies",
  rights: ["read_cases", "administer"],
  show: ({ within, query: { find } }) =>
    within(async (tx) => {
      const [rows, staff, channelOf] = await Promise.all([
        listCompanies(tx, { find, ...paging() }),
        listAssignable(tx),
        namesOfCompanyChannels(tx),
      ]);
      const ownerOf = ({ ownerId }: Company): Html | string =>
        staff.find(({ slackId }) => slackId === ownerId)?.name ??
        (ownerId ? <Badge tone="waiting">{t("Has left", "已离开")}</Badge> : "–");
      return (
        <Layout
          title={t("Companies", "公司")}
          lead={t(
            "Customers who buy for one business, where one person orders and another asks.",
            "为同一家企业采购的客户：一人下单，同事也能查询。",
          )}
        >
          <Filter>
            <Field name="find" label={t("Name or id", "名称或编号")} />
          </Filter>
          <div class="card">
            <Table
              rows={rows}
              empty={t("No companies here.", "这里没有公司。")}
              columns={[
                [
                  t("Name", "名称"),
                  ({ id, name }) => (
                    <LinkTo section="companies" id={id}>
                      {name}
                    </LinkTo>
                  ),
                ],
                [t("Channel", "频道"), ({ id }) => channelOf.get(id) ?? "–"],
                [t("Owner", "客户经理"), ownerOf],
                [t("Customers", "客户数"), ({ customerIds }) => String(customerIds.length)],
                [t("Orders", "订单"), (company) => <Sharing {...company} />],
                [
                  t("Slack organisation", "Slack 组织"),
                  ({ slackTeamIds }) => (slackTeamIds.length > 0 ? t("Bound", "已绑定") : t("Not bound", "未绑定")),
                ],
              ]}
            />
          </div>
          <Pager shown={rows.length} />
          {may("administer") && (
            <Card
              title={t("Add a company", "添加公司")}
              note={t("It shares nothing until you say so.", "在您开启之前，它不会共享任何订单。")}
            >
              <Form action="add" submit={t("Add", "添加")} inline>
                <Field name="name" label={t("Name", "名称")} required />
                <Field name="id" label={t("Its id in your own system, if any", "在贵方系统中的编号（可不填）")} />
              </Form>
            </Card>
          )}
        </Layout>
      );
    }),
  actions: {
    add: {
      right: "administer",
      async run({ within, actor }, { fields: { id, name = "" } }) {
        const added = await within((tx) => addCompany(tx, actor, name, id));
        return done(`Added ${name}.`, `已添加${name}。`, addressOf("companies", added));
      },
    },
  },
};

function Sharing({ sharesOrders }: { sharesOrders: boolean }): Html {
  return sharesOrders ? (
    <Badge tone="good">{t("Shared", "全公司共享")}</Badge>
  ) : (
    <Badge>{t("Each sees their own", "仅限本人")}</Badge>
  );
}
