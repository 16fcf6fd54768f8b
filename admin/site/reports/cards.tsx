import type { Child } from "hono/jsx";
import type { ActionTotal } from "../../../core/reports/period/actions.ts";
import type { Figure } from "../../../core/reports/period/figures.ts";
import { type Dimension, NONE, type Scope } from "../../../core/reports/period/period.ts";
import type { Group, Report, Summary } from "../../../core/reports/period/summary.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { actionNames } from "../../../core/wording/action-names.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import { Bars } from "../ui/charts.tsx";
import { Badge, Card, Pager, paging, Table } from "../ui/parts.tsx";
import { type Html, siteLanguage, t, withQuery } from "../visit.ts";
import { Before, type Compared, Linked, nameOf, WithBefore, written } from "./figures.tsx";
import { casesAddress, dimensionLabel, groupLabel, reportAddress } from "./scope.ts";

const GROUPS_SHOWN = 12;

export function TimesCard(compared: Compared<Summary>): Html {
  const ofCases = (figure: Figure): Child => <WithBefore {...compared} figure={figure} />;
  const ofActions = (figure: "approvalMedianSeconds" | "approvalP90Seconds"): Child => {
    const linked = (scope: Scope, { [figure]: value }: Summary): Child =>
      value === null ? "–" : <a href={casesAddress(scope, { figure: "actions" })}>{written(figure, value)}</a>;
    return (
      <>
        {linked(compared.scope, compared.now)}
        {compared.before.cases > 0 && <Before>{linked(compared.scopeBefore, compared.before)}</Before>}
      </>
    );
  };
  const rows: [string, Child, Child][] = [
    [t("First reply", "首次回复"), ofCases("firstReplyMedianSeconds"), ofCases("firstReplyP90Seconds")],
    [t("Staff's reply", "人工回复"), ofCases("staffReplyMedianSeconds"), ofCases("staffReplyP90Seconds")],
    [t("Approval", "审批"), ofActions("approvalMedianSeconds"), ofActions("approvalP90Seconds")],
    [t("Resolution", "解决"), ofCases("resolutionMedianSeconds"), ofCases("resolutionP90Seconds")],
    [
      t("Resolution with staff", "人工解决"),
      ofCases("staffResolutionMedianSeconds"),
      ofCases("staffResolutionP90Seconds"),
    ],
  ];
  return (
    <Card
      title={t("How long people waited", "客户等了多久")}
      note={t("Half took no longer than the median, and nine in ten than p90.", "一半不超过中位数，九成不超过 P90。")}
    >
      <div class="compact">
        <Table
          rows={rows}
          empty=""
          columns={[
            [t("Until", "等待事项"), ([name]) => name],
            [t("Median", "中位数"), ([, median]) => median],
            [t("p90", "P90"), ([, , p90]) => p90],
          ]}
        />
      </div>
    </Card>
  );
}

export function HandOffsCard({ scope, now, before }: Compared<Summary>): Html {
  return (
    <Card title={t("Hand-offs, by reason", "转人工的原因")}>
      <Bars
        empty={t("No case was handed off.", "没有转人工的会话。")}
        bars={now.handOffs.map(({ reason, count }) => ({
          label: handOffWords[siteLanguage()].reasons[reason],
          value: count,
          href: casesAddress(scope, { figure: "handedOff", reason }),
          note: before.cases > 0 && <Before>{before.handOffs.find((it) => it.reason === reason)?.count ?? 0}</Before>,
        }))}
      />
    </Card>
  );
}

function isSameLine(a: ActionTotal, b: ActionTotal): boolean {
  return a.kind === b.kind && a.currency === b.currency && a.simulated === b.simulated;
}

/** A line that only the period before had is shown too, at zero. */
export function actionLines({ now, before }: Compared<Summary>): (ActionTotal & { was?: ActionTotal })[] {
  const ended = before.actions.filter((old) => !now.actions.some((line) => isSameLine(line, old)));
  return [
    ...now.actions,
    ...ended.map((line) => ({ ...line, count: 0, amountMinor: 0, creditMinor: 0, goodsMinor: 0 })),
  ].map((line) => ({ ...line, was: before.actions.find((old) => isSameLine(line, old)) }));
}

export function ActionsCard(compared: Compared<Summary>): Html {
  const cell =
    (field: "count" | "amountMinor" | "creditMinor" | "goodsMinor") =>
    ({ was, ...line }: ActionTotal & { was?: ActionTotal }): Child => {
      const { kind, currency, simulated } = line;
      const linked = (scope: Scope, value: number = 0): Child => {
        const text = field === "count" ? value : formatMoney(value, currency);
        const href = casesAddress(scope, { figure: "actions", kind, currency, simulated });
        return value ? <a href={href}>{text}</a> : <span class="faint">{field === "count" ? 0 : "–"}</span>;
      };
      return (
        <>
          {linked(compared.scope, line[field])}
          {Boolean(was?.[field]) && <Before>{linked(compared.scopeBefore, was?.[field])}</Before>}
        </>
      );
    };
  return (
    <Card title={nameOf("actions")}>
      <div class="compact">
        <Table
          rows={actionLines(compared)}
          empty={t("No action was carried out.", "没有已办结的申请。")}
          columns={[
            [
              t("Kind", "类型"),
              ({ kind, currency, simulated }) => (
                <>
                  {actionNames[siteLanguage()][kind] ?? kind}
                  <small class="before">
                    {currency} {simulated && <Badge>{t("SIMULATED", "模拟")}</Badge>}
                  </small>
                </>
              ),
            ],
            [t("Number", "笔数"), cell("count")],
            [t("Paid back", "退还金额"), cell("amountMinor")],
            [t("Credited", "冲减金额"), cell("creditMinor")],
            [t("Goods sent", "补发货值"), cell("goodsMinor")],
          ]}
        />
      </div>
    </Card>
  );
}

export function CountsCard(compared: Compared<Summary>): Html {
  const { scope, now, scopeBefore, before } = compared;
  const rows: Figure[] = ["satisfied", "dissatisfied", "targetsMet", "targetsMissed", "tokensPerCase"];
  return (
    <Card title={t("Ratings, targets and tokens", "评价、时效与用量")}>
      <div class="compact">
        <Table
          rows={rows}
          empty=""
          columns={[
            [t("Figure", "指标"), nameOf],
            [t("This period", "本期"), (figure) => <Linked figure={figure} scope={scope} of={now} />],
            [t("Before", "上期"), (figure) => <Linked figure={figure} scope={scopeBefore} of={before} />],
          ]}
        />
      </div>
    </Card>
  );
}

/** Its largest groups or, with `isWhole`, a page of them all. */
export function Breakdown({
  by,
  scope,
  now,
  isWhole,
}: {
  by: Dimension;
  scope: Scope;
  now: Report;
  isWhole?: boolean;
}): Html {
  const groups = now[by].filter(({ key }) => by !== "staff" || key !== NONE);
  const titles = {
    topic: t("By topic", "按主题"),
    company: t("By company", "按公司"),
    staff: t("By staff member", "按员工"),
  };
  const aboutTheAgent: [string, Figure][] = [
    [t("Confirmed", "确认解决"), "confirmedResolved"],
    [t("Assumed", "推定解决"), "assumedResolved"],
    [t("Unsettled", "未解决"), "unresolved"],
    [t("Handed off", "转人工"), "handedOff"],
  ];
  const figures: [string, Figure][] = [
    [t("Cases", "会话"), "cases"],
    ...(by === "staff" ? [] : aboutTheAgent),
    [t("Staff's reply", "人工回复"), "staffReplyMedianSeconds"],
    [t("Resolution", "解决用时"), "resolutionMedianSeconds"],
    [t("Targets met", "时效达标"), "targetsMetShare"],
    [t("Satisfied", "满意度"), "satisfiedShare"],
  ];
  const { offset, limit } = isWhole ? paging() : { offset: 0, limit: GROUPS_SHOWN };
  const rows = groups.slice(offset, offset + limit);
  return (
    <Card
      title={titles[by]}
      note={t("Times are medians. A name opens its own report.", "用时为中位数。点击名称可查看它的报表。")}
    >
      <div class="breakdown">
        <Table
          rows={rows}
          empty={t("Nothing in this period.", "本期没有数据。")}
          columns={[
            [
              dimensionLabel(by),
              (group) => <a href={reportAddress({ ...scope, [by]: group.key })}>{groupLabel(by, group)}</a>,
            ],
            ...figures.map(([heading, figure]): [string, (group: Group) => Child] => [
              heading,
              (group) => <Linked figure={figure} scope={{ ...scope, [by]: group.key }} of={group} />,
            ]),
          ]}
        />
      </div>
      {isWhole && <Pager shown={rows.length} />}
      {!isWhole && groups.length > limit && (
        <p>
          <a href={withQuery("/admin/reports", { ...scope, by })}>
            {t(`All ${groups.length}`, `查看全部 ${groups.length} 项`)}
          </a>
        </p>
      )}
    </Card>
  );
}
