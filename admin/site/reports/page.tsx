import { DIMENSIONS, lastDays, type Period, type Scope } from "../../../core/reports/period/period.ts";
import { reportOf, summaryByDay } from "../../../core/reports/period/summary.ts";
import { sendsWeeklySummary, setWeeklySummary } from "../../../core/reports/period/weekly.ts";
import { addDays } from "../../../core/values/dates.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done, type Page } from "../routing.tsx";
import { csvDownload } from "../ui/csv.ts";
import { Field, Form, Hidden } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Alert, Card } from "../ui/parts.tsx";
import { currentVisit, type Html, may, t, withQuery } from "../visit.ts";
import { ActionsCard, Breakdown, CountsCard, HandOffsCard, TimesCard } from "./cards.tsx";
import { reportRows } from "./csv.ts";
import { DaysChart } from "./days-chart.tsx";
import { compare, Headlines } from "./figures.tsx";
import { narrowingsOf, periodLabel, reportAddress, scopeAsked, today } from "./scope.ts";

/** With `?csv=1` it is a download, and with `?by=` one breakdown in full. */
export const reportPage: Page = {
  path: "/reports",
  rights: ["read_cases"],
  show: ({ within, query, path, merchant }) =>
    within(async (tx) => {
      const { scope, fault } = scopeAsked();
      const narrowings = await narrowingsOf(tx, scope);
      if (query.csv && !fault) {
        const rows = reportRows(
          await compare(tx, scope, reportOf, reportOf),
          narrowings.map(({ label }) => label).join(" · "),
        );
        return csvDownload(`report-${scope.from}-${scope.to}.csv`, rows);
      }
      const whole = DIMENSIONS.find((by) => by === query.by);
      if (whole)
        return (
          <Layout
            title={t("Reports", "报表")}
            lead={[periodLabel(scope), ...narrowings.map(({ label }) => label)].join(" · ")}
            tools={
              <a class="button" href={reportAddress(scope)}>
                {t("Back to the report", "返回报表")}
              </a>
            }
          >
            {fault && <Alert>{fault}</Alert>}
            <Breakdown scope={scope} now={await reportOf(tx, scope)} by={whole} isWhole />
          </Layout>
        );
      const compared = await compare(tx, scope, reportOf, summaryByDay);
      const [period, before] = [periodLabel(scope), periodLabel(compared.scopeBefore)];
      return (
        <Layout
          title={t("Reports", "报表")}
          lead={t(`Cases opened ${period}, beside ${before}.`, `${period} 发起的会话，上期为 ${before}。`)}
          tools={
            <a class="button" href={withQuery(path, { ...scope, csv: "1" })} data-turbo="false">
              {t("Download CSV", "下载 CSV")}
            </a>
          }
        >
          <PeriodPicker scope={scope} />
          {fault && <Alert>{fault}</Alert>}
          {narrowings.length > 0 && (
            <p class="row">
              {narrowings.map(({ by, label }) => (
                <a class="choice" aria-current="true" href={reportAddress({ ...scope, [by]: undefined })}>
                  {label}{" "}
                  <span role="img" aria-label={t("Remove", "取消")}>
                    ×
                  </span>
                </a>
              ))}
            </p>
          )}
          <Headlines {...compared} />
          <Card
            title={t("Cases, and how they went", "会话及其结果")}
            note={t(
              `Days are in ${merchant.timeZone}. Every figure and column opens its cases.`,
              `日期按 ${merchant.timeZone} 计。点击任一数字或柱子，可查看对应的会话。`,
            )}
          >
            <DaysChart {...compared} />
          </Card>
          <div class="columns">
            <TimesCard {...compared} />
            <HandOffsCard {...compared} />
            <ActionsCard {...compared} />
            <CountsCard {...compared} />
          </div>
          {DIMENSIONS.map((by) => !scope[by] && <Breakdown {...compared} by={by} />)}
          {may("administer") && <WeeklyCard isOn={await sendsWeeklySummary(tx)} />}
        </Layout>
      );
    }),
  actions: {
    weekly: {
      right: "administer",
      async run({ within, actor, merchant: { settings } }, { fields }) {
        const isOn = fields.about === "on";
        if (isOn && !settings.triageChannel && !settings.approvalsChannel)
          throw new InputError("Choose a hand-off channel in Settings first.", "请先在设置中选择转人工频道。");
        await within((tx) => setWeeklySummary(tx, actor, isOn));
        return isOn
          ? done("The weekly summary is on.", "已开启周报。")
          : done("The weekly summary is off.", "已关闭周报。");
      },
    },
  },
};

function PeriodPicker({ scope }: { scope: Scope }): Html {
  const first = `${today().slice(0, 8)}01`;
  const endOfLast = addDays(first, -1);
  const usual: [string, Period][] = [
    [t("7 days", "7 天"), lastDays(7, today())],
    [t("30 days", "30 天"), lastDays(30, today())],
    [t("90 days", "90 天"), lastDays(90, today())],
    [t("This month", "本月"), { from: first, to: today() }],
    [t("Last month", "上月"), { from: `${endOfLast.slice(0, 8)}01`, to: endOfLast }],
  ];
  const current = usual.find(([, { from, to }]) => from === scope.from && to === scope.to)?.[1];
  return (
    <div class="spread">
      <p class="choices">
        {usual.map(([label, period]) => (
          <a
            class="choice"
            href={reportAddress({ ...scope, ...period })}
            aria-current={period === current ? "true" : undefined}
          >
            {label}
          </a>
        ))}
      </p>
      <form method="get" action={currentVisit().path} class="row dates">
        {DIMENSIONS.map((by) => scope[by] && <Hidden name={by} value={scope[by]} />)}
        <Field type="date" name="from" label={t("From", "从")} value={scope.from} />
        <Field type="date" name="to" label={t("To", "到")} value={scope.to} />
        <button type="submit">{t("Show", "查看")}</button>
      </form>
    </div>
  );
}

function WeeklyCard({ isOn }: { isOn: boolean }): Html {
  return (
    <Card
      title={t("Weekly summary", "周报")}
      note={
        isOn
          ? t(
              "Last week's totals go to the hand-off channel each Monday at 09:00.",
              "每周一 09:00 会把上周的汇总发到转人工频道。",
            )
          : t(
              "Qinghe can post last week's totals to the hand-off channel: now, and then each Monday at 09:00.",
              "青禾可以把上周的汇总发到转人工频道：开启后先发一次，之后每周一 09:00 发送。",
            )
      }
    >
      <Form
        action="weekly"
        about={isOn ? "off" : "on"}
        tone="plain"
        inline
        submit={isOn ? t("Stop sending it", "停止发送") : t("Send it weekly", "每周发送")}
      />
    </Card>
  );
}
