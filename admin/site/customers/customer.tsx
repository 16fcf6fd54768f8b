import { listCases } from "../../../core/cases/cases.ts";
import { type Company, companyNaming, companyOfCustomer } from "../../../core/customers/companies/lookups.ts";
import { findCustomer } from "../../../core/customers/customers.ts";
import { issueLinkCode } from "../../../core/customers/link-codes.ts";
import { findSlackUser, type Subject } from "../../../core/customers/people.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { type Share, sharesOf } from "../../../core/privacy/shares.ts";
import { recentOrders } from "../../../core/shop/lookups.ts";
import { CaseTable } from "../cases/case-table.tsx";
import { OrderTable, orderRows } from "../orders/list.tsx";
import { found, type Page } from "../routing.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, LinkTo, Time } from "../ui/parts.tsx";
import { type Html, may, t } from "../visit.ts";
import { consentActions, PersonCard } from "./consent.tsx";
import { LinkCustomer, linkSlackUserCard, linkThisPerson, linkToThisCustomer } from "./linking.tsx";
import { Rights, rightsActions } from "./rights.tsx";

const customerIn = async (tx: Tx, id: string): Promise<Subject> => ({
  customerId: found(await findCustomer(tx, id)).id,
});
const slackUserIn = async (tx: Tx, id: string): Promise<Subject> => ({
  slackId: found((await findSlackUser(tx, id))?.slackId),
});

export const customerPage: Page = {
  path: "/customers/:id",
  rights: ["read_cases", "administer"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const customer = found(await findCustomer(tx, id));
      const shares = await sharesOf(tx, { customerId: id });
      const company = await companyOfCustomer(tx, id);
      const theirPeople = await Promise.all(
        shares.map((share) => (share.isCurrent ? PersonCard({ tx, share }) : <FormerPerson share={share} />)),
      );
      return (
        <Layout
          title={customer.name}
          lead={
            <>
              {[id, customer.email].filter(Boolean).join(" · ")}
              <InCompany company={company} />
            </>
          }
        >
          {may("read_cases") && (
            <Card title={t("Recent orders", "最近的订单")}>
              <OrderTable rows={await orderRows(tx, await recentOrders(tx, id, 10))} />
            </Card>
          )}
          {may("read_cases") && (
            <Card title={t("Recent cases", "最近的会话")}>
              <CaseTable rows={await listCases(tx, { customerId: id, limit: 10, offset: 0 })} />
            </Card>
          )}
          {theirPeople}
          {may("administer") && (await linkSlackUserCard(tx))}
          {may("administer") && (await Rights({ tx, subject: { customerId: id } }))}
        </Layout>
      );
    }),
  actions: {
    ...consentActions(customerIn),
    ...rightsActions(customerIn),
    link: linkToThisCustomer,
    code: {
      right: "administer",
      async run({ within, actor, id }) {
        const code = await within(async (tx) => issueLinkCode(tx, actor, found(await findCustomer(tx, id)).id));
        return {
          result: (
            <p>
              <code>{code}</code>{" "}
              {t(
                "Send it by a route that you trust. It works once, for 7 days.",
                "请通过可信的渠道发给客户。7 天内有效，只能使用一次。",
              )}
            </p>
          ),
        };
      },
    },
  },
};

/** One Slack user, who may never have been linked. */
export const slackUserPage: Page = {
  path: "/people/:id",
  rights: ["read_cases", "administer"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const share = found((await sharesOf(tx, { slackId: id }))[0]);
      const { person } = share;
      const link = person.customerId ? (
        <LinkTo section="customers" id={person.customerId}>
          {(await findCustomer(tx, person.customerId))?.name}
        </LinkTo>
      ) : (
        t("Not linked to a customer.", "尚未关联客户。")
      );
      const teams = person.customerId ? "" : person.slackTeamIds.join(", ");
      const lead = (
        <>
          {link}
          {teams && t(` Slack organisation: ${teams}`, `Slack 组织：${teams}`)}
          <InCompany company={await companyNaming(tx, person.id)} />
        </>
      );
      return (
        <Layout title={person.slackName ?? `${t("Slack user", "Slack 用户")} ${id}`} lead={lead}>
          {await PersonCard({ tx, share })}
          {may("administer") && <LinkCustomer />}
          {may("administer") && (await Rights({ tx, subject: { slackId: id } }))}
        </Layout>
      );
    }),
  actions: { ...consentActions(slackUserIn), ...rightsActions(slackUserIn), link: linkThisPerson },
};

function InCompany({ company }: { company: Company | undefined }): Html | null {
  return company ? (
    <>
      {" · "}
      <LinkTo section="companies" id={company.id}>
        {company.name}
      </LinkTo>
    </>
  ) : null;
}

function FormerPerson({
  share: {
    person,
    formerLinks: [latest],
  },
}: {
  share: Share;
}): Html {
  return (
    <Card
      title={t("No longer linked", "已解除关联")}
      note={t(
        "What they wrote until then stays this customer's, for export, erasure and legal holds.",
        "此前写下的内容仍归该客户，导出、删除和法律保全都包含这些内容。",
      )}
    >
      <p>
        <LinkTo section="people" id={person.slackId}>
          {person.slackName}
        </LinkTo>{" "}
        · {latest && <Time at={latest.endedAt} />}
      </p>
    </Card>
  );
}
