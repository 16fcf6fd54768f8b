import type { Child } from "hono/jsx";
import { listCompanies } from "../../../core/customers/companies/lookups.ts";
import { searchCustomers, searchPeople } from "../../../core/customers/search.ts";
import { accountOfWriter, isStranger, nameOfWriter } from "../../../core/customers/writers.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { withGists } from "../../../core/reports/queue/gists.ts";
import { searchQueue } from "../../../core/reports/queue/search.ts";
import { searchOrders } from "../../../core/shop/search.ts";
import { describeState } from "../../../core/shop/state.ts";
import { formatMoney } from "../../../core/values/money.ts";
import type { Page } from "../routing.tsx";
import { Field, Filter } from "../ui/forms.tsx";
import { Icon, type IconName } from "../ui/icons.tsx";
import { PhaseBadge, topicLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Time } from "../ui/parts.tsx";
import { addressOf, currentVisit, type Html, may, siteLanguage, t, withQuery } from "../visit.ts";
import { casesFound, Match } from "./parts.tsx";

const [SHOWN, CASES_SHOWN] = [5, 15];
/** One more than is shown, to tell whether there are more. */
const FEW = { limit: SHOWN + 1, offset: 0 };

interface Group {
  title: string;
  icon: IconName;
  /** The page that has the rest, if there are more. */
  more?: string | false;
  results: { to: string; name: Child; detail?: Child; aside?: Child }[];
}

export const searchPage: Page = {
  path: "/search",
  rights: ["read_cases", "administer"],
  async show({ within, query: { q } }) {
    const finders = may("read_cases") ? [accounts, people, orders, cases] : [accounts, people];
    // Each reads a whole table, so they run side by side.
    const groups = q ? await Promise.all(finders.map((finder) => within((tx) => finder(tx, q)))) : [];
    const filled = groups.filter(({ results }) => results.length > 0);
    return (
      <Layout title={t("Search", "搜索")}>
        <div class="search-box">
          <Filter submit={t("Search", "搜索")}>
            <Field
              name="q"
              label={
                may("read_cases")
                  ? t("A name, a number, a tag or words that were written", "名称、单号、标签或对话内容")
                  : t("A company's or a person's name", "公司或联系人的名称")
              }
            />
          </Filter>
        </div>
        {filled.map((group) => (
          <Results {...group} />
        ))}
        {q && filled.length === 0 && (
          <p class="empty" role="status">
            {t(
              `Nothing matches “${q}”. Every word must match, so try fewer.`,
              `没有找到“${q}”。每个词都须匹配，请少输几个词再试。`,
            )}
          </p>
        )}
      </Layout>
    );
  },
};

function Results({ title, icon, more, results }: Group): Html {
  return (
    <section class="results">
      <div class="spread">
        <h2>{title}</h2>
        {more && <a href={more}>{t("See all", "查看全部")}</a>}
      </div>
      <ul>
        {results.map(({ to, name, detail, aside }) => (
          <li>
            <a href={to}>
              <Icon name={icon} />
              <span>
                <strong>{name}</strong>
                {detail && <span class="soft one-line">{detail}</span>}
              </span>
              {aside && <small>{aside}</small>}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

async function accounts(tx: Tx, find: string): Promise<Group> {
  const rows = await listCompanies(tx, { find, ...FEW });
  return {
    title: t("Companies", "公司"),
    icon: "company",
    more: rows.length > SHOWN && withQuery("/admin/companies", { find }),
    results: rows.slice(0, SHOWN).map(({ id, name }) => ({ to: addressOf("companies", id), name })),
  };
}

async function people(tx: Tx, find: string): Promise<Group> {
  const [customers, writers] = await Promise.all([
    searchCustomers(tx, { find, ...FEW }),
    searchPeople(tx, find, SHOWN),
  ]);
  const shown = customers.slice(0, SHOWN);
  return {
    title: t("Customers and people", "客户与联系人"),
    icon: "person",
    more: customers.length > SHOWN && withQuery("/admin/customers", { find }),
    results: [
      ...shown.map(({ id, name, email }) => ({ to: addressOf("customers", id), name, aside: email })),
      ...writers
        .filter((writer) => !shown.some(({ name }) => name === nameOfWriter(writer)))
        .map((writer) => ({
          to: addressOf("people", writer.slackId ?? ""),
          name: nameOfWriter(writer),
          aside: isStranger(writer) ? t("Not linked", "未关联") : accountOfWriter(writer),
        })),
    ],
  };
}

async function orders(tx: Tx, find: string): Promise<Group> {
  const { rows } = await searchOrders(tx, { find, ...FEW });
  return {
    title: t("Orders", "订单"),
    icon: "parcel",
    more: rows.length > SHOWN && withQuery("/admin/orders", { number: find }),
    results: rows.slice(0, SHOWN).map((order) => ({
      to: addressOf("orders", order.id),
      name: order.id,
      detail: [order.purchaseOrder, order.invoice?.number, describeState(order, siteLanguage())]
        .filter(Boolean)
        .join(" · "),
      aside: (
        <>
          {formatMoney(order.totalMinor, order.currency)} · <Time at={order.placedAt} dayOnly />
        </>
      ),
    })),
  };
}

async function cases(tx: Tx, find: string): Promise<Group> {
  const staffId = currentVisit().member.slackId;
  const { rows, total } = await searchQueue(tx, { view: "all", staffId, find, limit: CASES_SHOWN, offset: 0 });
  return {
    title: casesFound(total),
    icon: "inbox",
    more: total > rows.length && withQuery("/admin/cases", { view: "all", find }),
    results: (await withGists(tx, rows)).map((row) => ({
      to: addressOf("cases", row.id),
      name: [nameOfWriter(row), isStranger(row) ? t("Not linked", "未关联") : accountOfWriter(row)]
        .filter(Boolean)
        .join(" · "),
      detail: row.match ? <Match of={row.match} /> : (row.subject ?? topicLabel(row.procedure)),
      aside: (
        <>
          <PhaseBadge phase={row.phase} /> <Time at={row.activeAt} dayOnly />
        </>
      ),
    })),
  };
}
