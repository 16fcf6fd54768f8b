import { type ListedCase, listCases } from "../../../core/cases/cases.ts";
import { PHASES } from "../../../core/cases/phase.ts";
import { type Named, withCustomerNames } from "../../../core/customers/names.ts";
import { identifyCustomer } from "../../../core/customers/search.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import type { Page } from "../routing.tsx";
import { Field, Filter, Select } from "../ui/forms.tsx";
import { languageLabel, PhaseBadge, phaseLabel, topicLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { CustomerLink } from "../ui/links.tsx";
import { Alert, LinkTo, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { addressOf, type Html, may, siteLanguage, t } from "../visit.ts";

export const casesPage: Page = {
  path: "/cases",
  rights: ["read_cases", "read_traces"],
  async show({ within, query }) {
    const phase = PHASES.find((each) => each === query.phase);
    const { rows, fault } = await within(async (tx) => {
      const customer = query.customer ? await identifyCustomer(tx, query.customer) : undefined;
      const listed = await listCases(tx, { phase, customerId: customer?.id, ...paging() });
      return { rows: await withCustomerNames(tx, listed), fault: undefined };
    }).catch((error: unknown) => {
      if (error instanceof InputError) return { rows: [], fault: error.in(siteLanguage()) };
      throw error;
    });
    return (
      <Layout
        title={t("Cases", "会话")}
        lead={t("Opening a case is recorded in the audit log.", "查看会话内容会记入审计日志。")}
      >
        <Filter>
          <Select
            name="phase"
            label={t("Phase", "阶段")}
            options={[["", t("Any", "全部")], ...PHASES.map((each) => [each, phaseLabel(each)] as const)]}
          />
          <Field name="customer" label={t("Customer's name, e-mail or id", "客户名称、邮箱或编号")} />
        </Filter>
        {fault && <Alert>{fault}</Alert>}
        <div class="card">
          <CaseTable rows={rows} />
        </div>
        <Pager shown={rows.length} />
      </Layout>
    );
  },
};

export function CaseTable({ rows }: { rows: Named<ListedCase>[] }): Html {
  return (
    <Table
      rows={rows}
      empty={t("No cases here.", "这里没有会话。")}
      columns={[
        [
          t("Last active", "最近活动"),
          ({ id, activeAt }) => (
            <a href={addressOf("cases", id, may("read_cases") ? "" : "/trace")}>
              <Time at={activeAt} />
            </a>
          ),
        ],
        [
          t("Customer", "客户"),
          (row) =>
            row.customerId ? (
              <CustomerLink of={row} />
            ) : (
              <LinkTo section="people" id={row.slackId}>
                {t(`Not linked (${row.slackId})`, `未关联（${row.slackId}）`)}
              </LinkTo>
            ),
        ],
        [t("About", "主题"), ({ procedure }) => topicLabel(procedure)],
        [t("Language", "语言"), ({ language }) => languageLabel(language)],
        [
          t("Phase", "阶段"),
          ({ phase, handOffReason }) => (
            <>
              <PhaseBadge phase={phase} /> {handOffReason && handOffWords[siteLanguage()].reasons[handOffReason]}
            </>
          ),
        ],
      ]}
    />
  );
}
