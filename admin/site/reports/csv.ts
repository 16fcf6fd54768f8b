import { FIGURES, type Figures } from "../../../core/reports/period/figures.ts";
import { DIMENSIONS } from "../../../core/reports/period/period.ts";
import { CHARTED, type Report } from "../../../core/reports/period/summary.ts";
import { toDecimal } from "../../../core/values/money.ts";
import { actionNames } from "../../../core/wording/action-names.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import type { FigureName } from "../../../core/wording/staff/report.ts";
import { asText } from "../ui/csv.ts";
import { siteLanguage, t } from "../visit.ts";
import { type Compared, nameOf } from "./figures.tsx";
import { dimensionLabel, groupLabel } from "./scope.ts";

type Row = (string | number | null)[];

/** One figure a row, so that a spreadsheet can filter or pivot it. */
export function reportRows({ now, before }: Compared<Report, Report>, narrowedTo: string): Row[] {
  const headings = [
    t("From", "开始日期"),
    t("To", "结束日期"),
    t("Breakdown", "维度"),
    t("Group", "分组"),
    t("Figure", "指标"),
    t("Value", "数值"),
    t("Unit", "单位"),
  ];
  return [headings, ...rowsOf(now, narrowedTo), ...rowsOf(before, narrowedTo)];
}

function unitOf(figure: FigureName): string {
  if (figure.endsWith("Seconds")) return t("seconds", "秒");
  return figure.endsWith("Share") ? t("share of 1", "比例") : "";
}

function rowsOf(report: Report, narrowedTo: string): Row[] {
  const language = siteLanguage();
  const cells = (figure: FigureName, value: number | null): Row => [nameOf(figure), value, unitOf(figure)];
  const every = (by: string, group: string, of: Figures): Row[] =>
    FIGURES.map((figure) => [by, asText(group), ...cells(figure, of[figure])]);
  const total = t("Total", "合计");
  const ofPeriod = [
    ...every(total, narrowedTo, report),
    ...(["approvalMedianSeconds", "approvalP90Seconds"] as const).map((figure) => [
      total,
      narrowedTo,
      ...cells(figure, report[figure]),
    ]),
    ...report.handOffs.map(({ reason, count }) => [
      t("Reason", "原因"),
      handOffWords[language].reasons[reason],
      ...cells("handedOff", count),
    ]),
    ...report.actions.flatMap(({ kind, currency, simulated, count, amountMinor, creditMinor, goodsMinor }) => {
      const name = `${actionNames[language][kind] ?? kind} · ${currency}${simulated ? t(" · SIMULATED", " · 模拟") : ""}`;
      return [
        cells("actions", count),
        [t("Paid back", "退还金额"), toDecimal(amountMinor, currency), currency],
        [t("Credited", "冲减金额"), toDecimal(creditMinor, currency), currency],
        [t("Goods sent", "补发货值"), toDecimal(goodsMinor, currency), currency],
      ].map((row) => [t("Action", "申请"), name, ...row]);
    }),
    ...DIMENSIONS.flatMap((by) =>
      report[by].flatMap((group) => every(dimensionLabel(by), groupLabel(by, group), group)),
    ),
    ...report.days.flatMap((day) =>
      (["cases", ...CHARTED] as const).map((figure) => [t("Day", "日期"), day.day, ...cells(figure, day[figure])]),
    ),
  ];
  return ofPeriod.map((row) => [report.from, report.to, ...row]);
}
