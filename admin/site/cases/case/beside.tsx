import type { Child } from "hono/jsx";
import { amountLabel } from "../../../../core/approvals/card/labels.ts";
import type { Case } from "../../../../core/cases/tables.ts";
import { isStranger, nameOfWriter } from "../../../../core/customers/writers.ts";
import type { Tx } from "../../../../core/platform/db/store.ts";
import type { Surroundings } from "../../../../core/reports/queue/surroundings.ts";
import { itemName } from "../../../../core/shop/order.ts";
import { describeState } from "../../../../core/shop/state.ts";
import { formatMoney } from "../../../../core/values/money.ts";
import { actionLabel, actionRows } from "../../actions/list.tsx";
import { accountPane } from "../../companies/pane.tsx";
import { Icon } from "../../ui/icons.tsx";
import { ActionBadge, languageLabel, topicLabel } from "../../ui/labels.tsx";
import { Avatar, Badge, Facts, LinkTo, Time } from "../../ui/parts.tsx";
import { addressOf, type Html, siteLanguage, t, withQuery } from "../../visit.ts";
import { turnOf } from "../standing.tsx";

/** Where there is no room beside the case, it opens over it. */
export async function besidePane(tx: Tx, shown: Case, around: Surroundings): Promise<Html> {
  const { writer, customer, company, orders, otherCases } = around;
  const [actions, account] = await Promise.all([actionRows(tx, around.actions), accountPane(tx, around)]);
  const here = <Badge tone="good">{t("This case", "本会话")}</Badge>;
  const name = nameOfWriter(writer);
  const title = t("About the account", "客户资料");
  const theirs = company ? { company: company.id } : customer && { customer: customer.id };
  return (
    <aside class="beside" id="beside" popover="auto" aria-label={title}>
      <header class="pane-bar">
        <h2>{title}</h2>
        <button type="button" class="ghost to-account" popovertarget="beside" popovertargetaction="hide">
          <Icon name="cross" /> <span class="unseen">{t("Back to the case", "返回会话")}</span>
        </button>
      </header>
      <div data-live="beside">
        <section class="account-part">
          <h2 class="person">
            <Avatar name={name} />
            {writer.slackId ? (
              <LinkTo section="people" id={writer.slackId}>
                {name}
              </LinkTo>
            ) : (
              name
            )}
          </h2>
          {isStranger(writer) && <p class="soft">{t("Not linked to a customer", "尚未关联客户")}</p>}
          <Facts
            rows={[
              [
                t("Customer", "客户"),
                customer && (
                  <LinkTo section="customers" id={customer.id}>
                    {customer.name}
                  </LinkTo>
                ),
              ],
              [t("E-mail", "邮箱"), customer?.email],
              [t("Language", "语言"), languageLabel(shown.language)],
            ]}
          />
        </section>
        {account}
        <Listed
          title={t("Latest orders", "最近的订单")}
          all={
            customer
              ? withQuery("/admin/orders", { number: customer.id, widely: "1" })
              : company && addressOf("companies", company.id, "#orders")
          }
        >
          {orders.map((order) => (
            <li>
              <p class="marks">
                <LinkTo section="orders" id={order.id} /> {formatMoney(order.totalMinor, order.currency)}{" "}
                {order.isDiscussed && here}
              </p>
              <p class="soft one-line">
                {order.items.map((item) => `${itemName(item, siteLanguage())} × ${item.quantity}`).join(t(", ", "、"))}
              </p>
              <small>
                {describeState(order, siteLanguage())} · <Time at={order.placedAt} dayOnly />
              </small>
            </li>
          ))}
        </Listed>
        <Listed title={t("Requests", "申请")}>
          {actions.map((action) => (
            <li>
              <p class="marks">
                <LinkTo section="actions" id={action.id}>
                  {actionLabel(action)}
                </LinkTo>
                {amountLabel(action, siteLanguage())}
                <ActionBadge {...action} /> {action.caseId === shown.id && here}
              </p>
            </li>
          ))}
        </Listed>
        <Listed title={t("Other cases", "其他会话")} all={theirs && withQuery("/admin/cases", theirs)}>
          {otherCases.map((other) => (
            <li>
              <p class="one-line">
                <LinkTo section="cases" id={other.id}>
                  {other.subject ?? topicLabel(other.procedure)}
                </LinkTo>
              </p>
              <small>
                {turnOf(other).label} · <Time at={other.openedAt} dayOnly />
              </small>
            </li>
          ))}
        </Listed>
      </div>
    </aside>
  );
}

function Listed({ title, all, children }: { title: string; all?: string; children: Child[] }): Html | null {
  if (children.length === 0) return null;
  return (
    <section class="account-part">
      <h2>
        {title} {all && <a href={all}>{t("See all", "查看全部")}</a>}
      </h2>
      <ul class="account-list">{children}</ul>
    </section>
  );
}
