import { isChange } from "../../../core/actions/changes/records.ts";
import { isOnlyCredit } from "../../../core/actions/facts.ts";
import { KINDS } from "../../../core/actions/kinds.ts";
import { type Followed, withSuccessors } from "../../../core/actions/succession.ts";
import { DECIDING_RIGHTS, orderPlacedBy } from "../../../core/actions/verbs.ts";
import { amountLabel } from "../../../core/approvals/card/labels.ts";
import { type Action, receiptOf } from "../../../core/approvals/records.ts";
import { type Named, withCustomerNames } from "../../../core/customers/names.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { listActions } from "../../../core/reports/refund-lists.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { actionNames } from "../../../core/wording/action-names.ts";
import type { ActionStatus } from "../../../core/wording/actions.ts";
import { changeWords } from "../../../core/wording/changes/requests.ts";
import { approvalWords } from "../../../core/wording/staff/approvals.ts";
import { taskWords } from "../../../core/wording/staff/tasks.ts";
import type { Page } from "../routing.tsx";
import { Filter, Select } from "../ui/forms.tsx";
import { ActionBadge } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { CustomerLink, OrderLink } from "../ui/links.tsx";
import { Badge, type Column, LinkTo, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { type Html, siteLanguage, t, withQuery } from "../visit.ts";

export const actionsPage: Page = {
  path: "/actions",
  rights: ["read_cases", ...DECIDING_RIGHTS],
  async show({ within, path, query: { kind, status } }) {
    const language = siteLanguage();
    const statuses = Object.entries({ ...approvalWords[language].status, ...taskWords[language].change.status });
    const kinds = Object.keys(KINDS).map((name) => [name, actionNames[language][name] ?? name] as const);
    const wanted = (status === "unpaid" ? ["approved", "paying"] : [status]) as ActionStatus[];
    const rows = await within(async (tx) =>
      actionRows(tx, await listActions(tx, { kind, statuses: status ? wanted : undefined, ...paging() })),
    );
    const unpaid = ["unpaid", t("Approved, not yet done", "已批准、未办妥")] as const;
    const views = [[undefined, t("All", "全部")], ["pending", t("To decide", "待审批")], unpaid] as const;
    return (
      <Layout
        title={t("Requests", "申请")}
        lead={t(
          "All that goes for approval: new orders, refunds, changes and claims.",
          "所有需要审批的事项：新订单、退款、变更和售后。",
        )}
      >
        <div class="spread filters">
          <nav class="choices" aria-label={t("Views", "视图")}>
            {views.map(([view, label]) => (
              <a
                class="choice"
                href={withQuery(path, { kind, status: view })}
                aria-current={view === status ? "true" : undefined}
              >
                {label}
              </a>
            ))}
          </nav>
          <Filter submit={t("Show", "查看")}>
            <Select name="kind" label={t("Kind", "类别")} options={[["", t("Any kind", "全部类别")], ...kinds]} />
            <Select
              name="status"
              label={t("Status", "状态")}
              options={[["", t("Any status", "全部状态")], unpaid, ...statuses]}
            />
          </Filter>
        </div>
        <div class="card">
          <ActionTable rows={rows} />
        </div>
        <Pager shown={rows.length} />
      </Layout>
    );
  },
};

/** A released address, for the same list with only refunds in it. */
export const refundsPage: Page = {
  path: "/refunds",
  rights: ["read_cases", "approve"],
  show: (visit) =>
    actionsPage.show(Object.assign(visit, { path: "/admin/actions", query: { ...visit.query, kind: "refund" } })),
};

/** A new order has the id of the order that it became, once that is known here. */
type ActionRow = Named<Followed<Action>> & { placedId?: string };

export async function actionRows(tx: Tx, actions: Action[]): Promise<ActionRow[]> {
  const rows = await withCustomerNames(tx, await withSuccessors(tx, actions));
  return Promise.all(
    rows.map(async (row) => (numberPlaced(row) ? { ...row, placedId: (await orderPlacedBy(tx, row))?.id } : row)),
  );
}

function numberPlaced(action: Action): string | undefined {
  return action.orderId === null ? receiptOf(action)?.id : undefined;
}

function orderOfAction(action: ActionRow): Html | string {
  const id = action.orderId ?? action.placedId;
  return id ? <OrderLink id={id} /> : (numberPlaced(action) ?? "–");
}

export function kindLabel(action: Action): string {
  const language = siteLanguage();
  if (action.actionKind === "refund" && isOnlyCredit(action)) return changeWords[language].kinds.claim_credit;
  return isChange(action)
    ? changeWords[language].kinds[action.terms.asked]
    : (actionNames[language][action.actionKind] ?? action.actionKind);
}

/** With its order or, for one that is not placed yet, what that comes to. */
export function actionLabel(action: Action): string {
  return `${kindLabel(action)} · ${action.orderId ?? numberPlaced(action) ?? valueOfAction(action)}`;
}

function valueOfAction(action: Action): string {
  const money = (minor: number): string => formatMoney(minor, action.currency);
  const owedMinor = isChange(action) ? action.facts.effect.owedMinor : 0;
  if (action.orderId === null) return money(action.orderedMinor);
  if (owedMinor > 0) return t(`${money(owedMinor)} owed`, `应补 ${money(owedMinor)}`);
  if (action.creditMinor > 0) return amountLabel(action, siteLanguage());
  if (action.amountMinor > 0) return t(`${money(action.amountMinor)} back`, `退 ${money(action.amountMinor)}`);
  return action.goodsMinor > 0 ? t(`${money(action.goodsMinor)} in goods`, `货值 ${money(action.goodsMinor)}`) : "–";
}

/** On an order's own page, every row would repeat the order and its customer. */
export function ActionTable({ rows, isOfOneOrder }: { rows: ActionRow[]; isOfOneOrder?: boolean }): Html {
  const whose: Column<ActionRow>[] = [
    [t("Order", "订单"), orderOfAction],
    [t("Customer", "客户"), (action) => <CustomerLink of={action} />],
  ];
  return (
    <Table
      rows={rows}
      empty={t("No requests here.", "这里没有申请。")}
      columns={[
        [
          t("Kind", "类别"),
          (action) => (
            <LinkTo section="actions" id={action.id}>
              {kindLabel(action)}
            </LinkTo>
          ),
        ],
        [t("Value", "金额"), valueOfAction],
        ...(isOfOneOrder ? [] : whose),
        [t("Proposed", "提出时间"), ({ createdAt }) => <Time at={createdAt} />],
        [
          t("Status", "状态"),
          (action) => (
            <>
              <ActionBadge {...action} /> {receiptOf(action)?.simulated && <Badge>{t("SIMULATED", "模拟")}</Badge>}
            </>
          ),
        ],
      ]}
    />
  );
}
