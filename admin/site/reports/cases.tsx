import { withCustomerNames } from "../../../core/customers/names.ts";
import { casesBehind, type Selection } from "../../../core/reports/period/cases-behind.ts";
import { FIGURES } from "../../../core/reports/period/figures.ts";
import { actionNames } from "../../../core/wording/action-names.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import { CaseTable } from "../cases/case-table.tsx";
import { found, type Page } from "../routing.tsx";
import { Layout } from "../ui/layout.tsx";
import { Alert, Pager, paging } from "../ui/parts.tsx";
import { type Fields, siteLanguage, t } from "../visit.ts";
import { nameOf, written } from "./figures.tsx";
import { narrowingsOf, periodLabel, reportAddress, scopeAsked } from "./scope.ts";

export const reportCasesPage: Page = {
  path: "/reports/cases",
  rights: ["read_cases"],
  show: ({ within, query }) =>
    within(async (tx) => {
      const { scope, fault } = scopeAsked();
      const selection = selectionIn(query);
      const { rows, total, gone } = await casesBehind(tx, scope, selection, paging());
      const named = (names: object, key?: string): string | undefined =>
        Object.entries(names).find(([it]) => it === key)?.[1];
      const about = [
        named(handOffWords[siteLanguage()].reasons, query.reason) ?? named(actionNames[siteLanguage()], query.kind),
        periodLabel(scope),
        ...(await narrowingsOf(tx, scope)).map(({ label }) => label),
        t(`${total} in all`, `共 ${total} 个`),
      ];
      return (
        <Layout
          title={nameOf(selection.figure)}
          lead={about.filter(Boolean).join(" · ")}
          tools={
            <a class="button" href={reportAddress(scope)}>
              {t("Back to the report", "返回报表")}
            </a>
          }
        >
          {fault && <Alert>{fault}</Alert>}
          {gone > 0 && (
            <p class="notice">
              {t(
                `Counted, with no case to open: ${gone}. Totals stay when a case is erased or passes its retention.`,
                `其中 ${gone} 个已计入统计，但没有可打开的会话。会话被删除或超过保留期限后，只保留统计数字。`,
              )}
            </p>
          )}
          <div class="card">
            <CaseTable rows={await withCustomerNames(tx, rows)} last={measureOf(selection)} />
          </div>
          <Pager shown={rows.length} />
        </Layout>
      );
    }),
};

function selectionIn({ figure = "cases", reason, kind, currency, simulated }: Fields): Selection {
  if (figure === "actions") return { figure, kind, currency, simulated: simulated ? simulated === "true" : undefined };
  return { figure: found(FIGURES.find((each) => each === figure)), reason };
}

type Column = [heading: string, cell: (row: { measured: number | null }) => string];

/** The column that shows why each case is where it is in the list. */
function measureOf({ figure }: Selection): Column | undefined {
  const isBad = (heading: string, bad: string, good: string): Column => [
    heading,
    ({ measured }) => (measured ? bad : good),
  ];
  if (figure === "actions")
    return [t("Approved after", "审批用时"), ({ measured }) => written("approvalMedianSeconds", measured)];
  if (figure.endsWith("Seconds")) return [t("Took", "用时"), ({ measured }) => written(figure, measured)];
  if (figure.startsWith("tokens")) return [nameOf("tokens"), ({ measured }) => written(figure, measured)];
  if (figure === "satisfiedShare")
    return isBad(t("Rating", "评价"), t("Not helpful", "没帮助"), t("Helpful", "有帮助"));
  if (figure === "targetsMetShare") return isBad(t("Targets", "时效"), t("Missed", "超时"), t("Met", "达标"));
  return figure.startsWith("targets") ? [nameOf(figure), ({ measured }) => written(figure, measured)] : undefined;
}
