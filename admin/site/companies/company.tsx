import { channelOfCompany } from "../../../core/cases/news/channels.ts";
import { findCompany } from "../../../core/customers/companies/lookups.ts";
import { removeCompany } from "../../../core/customers/companies/save.ts";
import { findChannel } from "../../../core/merchants/channels.ts";
import { done, found, type Page } from "../routing.tsx";
import { Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { More } from "../ui/parts.tsx";
import { may, t } from "../visit.ts";
import { accessActions, membersCard, Organisations, peopleCard, Settings, whoSees } from "./access.tsx";
import { activityOf } from "./activity.tsx";
import { channelAction, channelCard } from "./channel.tsx";
import { noteActions, notesCard, ownerAction, ownerCard } from "./notes.tsx";
import { priceActions, pricesCard } from "./prices.tsx";

export const companyPage: Page = {
  path: "/companies/:id",
  rights: ["read_cases", "administer"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const company = found(await findCompany(tx, id));
      const [own, activity, prices, owner, notes, people, members, channelForm] = await Promise.all([
        channelOfCompany(tx, id),
        may("read_cases") ? activityOf(tx, company) : undefined,
        pricesCard(tx, company),
        ownerCard(tx, company),
        may("read_cases") && notesCard(tx, company),
        peopleCard(tx, company),
        membersCard(tx, company),
        may("administer") && channelCard(tx, company),
      ]);
      const channel = own && (await findChannel(tx, own.channelId));
      return (
        <Layout
          title={company.name}
          lead={[
            channel ? `#${channel.name}` : t("No channel", "没有频道"),
            id !== company.name && id,
            whoSees(company),
          ]
            .filter(Boolean)
            .join(" · ")}
          tools={
            channel && (
              <a
                class="button"
                href={`https://slack.com/app_redirect?channel=${encodeURIComponent(channel.id)}`}
                data-turbo="false"
              >
                {t("Open in Slack", "在 Slack 中打开")}
              </a>
            )
          }
        >
          {activity?.tiles}
          <div class="account">
            <div class="stack">
              {activity?.cards}
              {prices}
            </div>
            <div class="stack">
              {owner}
              {notes}
              {people}
              {members}
            </div>
          </div>
          {may("administer") && (
            <More
              title={t("Sharing, Slack organisation and channel", "共享、Slack 组织与频道")}
              actions={["save", "bind", "unbind", "channel"]}
              open={company.slackTeamIds.length === 0 || !channel}
            >
              <Settings company={company} />
              <Organisations company={company} />
              {channelForm}
              <Form
                action="remove"
                submit={t("Remove the company", "删除公司")}
                tone="danger"
                confirm={t(
                  `Remove ${company.name}, with its notes and prices? Its customers and their orders stay, and each sees only their own.`,
                  `删除${company.name}及其备注和协议价？客户和订单都会保留，此后各自只能看到自己的订单。`,
                )}
              />
            </More>
          )}
        </Layout>
      );
    }),
  actions: {
    ...priceActions,
    ...accessActions,
    ...noteActions,
    channel: channelAction,
    owner: ownerAction,
    remove: {
      right: "administer",
      run: ({ within, actor, id }) =>
        within(async (tx) => {
          const { name } = found(await findCompany(tx, id));
          await removeCompany(tx, actor, id);
          return done(`Removed ${name}.`, `已删除${name}。`, "/admin/companies");
        }),
    },
  },
};
