import type { Child } from "hono/jsx";
import { listCases } from "../../../core/cases/cases.ts";
import type { Company } from "../../../core/customers/companies/lookups.ts";
import { nameOfWriter } from "../../../core/customers/writers.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { countCasesWithStaff, trendOf, type Week } from "../../../core/reports/accounts/activity.ts";
import { booksOf } from "../../../core/reports/accounts/books.ts";
import { withGists } from "../../../core/reports/queue/gists.ts";
import { ownOrders } from "../../../core/shop/own-orders.ts";
import { formatMoney, sum } from "../../../core/values/money.ts";
import { OrderTable, orderRows } from "../orders/list.tsx";
import { PhaseBadge, topicLabel } from "../ui/labels.tsx";
import { Badge, LinkTo, More, Table, Time } from "../ui/parts.tsx";
import { currentVisit, type Html, t, withQuery } from "../visit.ts";
import { Balance, Overdue, UnderWay } from "./books.tsx";

const [CASES_SHOWN, ORDERS_SHOWN, UNPAID_SHOWN] = [6, 10, 20];

/** What the account owes, awaits and has asked, for those who may read cases. */
export async function activityOf(tx: Tx, { id }: Company): Promise<{ tiles: Html; cards: Html }> {
  const [books, weeks, withStaff, cases, recent] = await Promise.all([
    booksOf(tx, { companyId: id }, ORDERS_SHOWN),
    trendOf(tx, id),
    countCasesWithStaff(tx, id),
    listCases(tx, { companyId: id, limit: CASES_SHOWN, offset: 0 }).then((rows) => withGists(tx, rows)),
    ownOrders(tx, { customerId: null, sharedCompanyId: id }, { limit: ORDERS_SHOWN, offset: 0 }).then((rows) =>
      orderRows(tx, rows),
    ),
  ]);
  const { unpaid, underWay } = books;
  const { currency } = currentVisit().merchant;
  const tile = (to: string, label: string, value: Child): Html => (
    <a class="tile" href={to}>
      <span class="soft">{label}</span>
      <strong>{value}</strong>
    </a>
  );
  const tiles = (
    <div class="tiles">
      {tile("#unpaid", t("Balance", "应收余额"), <Balance of={books} />)}
      {tile("#unpaid", t("Overdue", "已逾期"), <Overdue of={books} />)}
      {tile("#orders", t("Open orders", "未完成的订单"), String(underWay.total))}
      {tile(
        withQuery("/admin/cases", { view: "open", company: id }),
        t("Cases with staff", "人工处理中的会话"),
        String(withStaff),
      )}
    </div>
  );
  const cards = (
    <>
      <Part
        id="cases"
        title={t("Cases", "会话")}
        aside={<a href={withQuery("/admin/cases", { view: "all", company: id })}>{t("See all", "查看全部")}</a>}
      >
        {cases.length === 0 && <p class="soft">{t("Nobody has written yet.", "还没有人来信。")}</p>}
        <ul class="account-list">
          {cases.map((each) => (
            <li>
              <p class="spread">
                <span class="one-line">
                  <LinkTo section="cases" id={each.id}>
                    {each.subject ?? topicLabel(each.procedure)}
                  </LinkTo>
                </span>
                <PhaseBadge phase={each.phase} />
              </p>
              <small>
                {nameOfWriter(each)} · <Time at={each.activeAt} />
              </small>
            </li>
          ))}
        </ul>
      </Part>
      <Part
        id="trend"
        title={t("The last 12 weeks", "近 12 周")}
        aside={
          <a href={withQuery("/admin/reports", { company: id, from: weeks[0]?.from })}>{t("Its report", "查看报表")}</a>
        }
      >
        <div class="columns">
          <Trend label={t("Cases", "会话")} weeks={weeks} of="cases" written={String} />
          <Trend
            label={t("Ordered", "订货金额")}
            weeks={weeks}
            of="orderedMinor"
            written={(minor) => formatMoney(minor, currency)}
          />
        </div>
      </Part>
      <Part
        id="orders"
        title={t("Open orders and backorders", "未完成的订单与欠货")}
        aside={shownOf(underWay.rows.length, underWay.total)}
      >
        {underWay.total === 0 ? (
          <p class="soft">{t("Nothing is on its way.", "没有待发或在途的订单。")}</p>
        ) : (
          <UnderWay orders={underWay.rows} />
        )}
        <More title={t("Recent orders", "最近的订单")}>
          <OrderTable rows={recent} />
        </More>
      </Part>
      <Part id="unpaid" title={t("Unpaid", "未付款")} aside={shownOf(UNPAID_SHOWN, unpaid.length)}>
        <Table
          rows={unpaid.slice(0, UNPAID_SHOWN)}
          empty={t("Nothing is owed.", "没有欠款。")}
          columns={[
            [t("Order", "订单"), ({ order }) => <LinkTo section="orders" id={order.id} />],
            [t("Invoice", "发票"), ({ order }) => order.invoice?.number ?? "–"],
            [
              t("Due", "到期日"),
              ({ order, isLate }) => (
                <>
                  <Time at={order.paymentDueAt} dayOnly />{" "}
                  {isLate && <Badge tone="bad">{t("Overdue", "已逾期")}</Badge>}
                </>
              ),
            ],
            [t("Owed", "欠款"), ({ order, owedMinor }) => formatMoney(owedMinor, order.currency)],
          ]}
        />
      </Part>
    </>
  );
  return { tiles, cards };
}

function shownOf(shown: number, total: number): Html | false {
  return total > shown && <small>{t(`The first ${shown} of ${total}`, `共 ${total} 个，显示前 ${shown} 个`)}</small>;
}

function Part({ id, title, aside, children }: { id: string; title: string; aside: Child; children: Child }): Html {
  return (
    <section class="card stack" id={id}>
      <div class="spread">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

function Trend(props: {
  label: string;
  weeks: Week[];
  of: "cases" | "orderedMinor";
  written(value: number): string;
}): Html {
  const { label, weeks, of, written } = props;
  const values = weeks.map((week) => week[of]);
  const most = Math.max(1, ...values);
  return (
    <figure class="trend">
      <figcaption class="spread">
        <span class="soft">{label}</span> <strong>{written(sum(values))}</strong>
      </figcaption>
      <svg
        viewBox={`0 0 ${10 * weeks.length - 2} 40`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${label}: ${values.map(written).join("; ")}`}
      >
        {weeks.map((week, at) => {
          const height = Math.max(1, (40 * week[of]) / most);
          return (
            <rect x={10 * at} y={40 - height} width="8" height={height} class={week[of] > 0 ? undefined : "none"}>
              <title>{`${week.from} – ${week.to}: ${written(week[of])}`}</title>
            </rect>
          );
        })}
      </svg>
      <small class="spread">
        <span>{weeks[0]?.from}</span> <span>{t("Today", "今天")}</span>
      </small>
    </figure>
  );
}
