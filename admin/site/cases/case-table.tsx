import type { ListedCase } from "../../../core/cases/cases.ts";
import type { Named } from "../../../core/customers/names.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import { languageLabel, PhaseBadge, topicLabel } from "../ui/labels.tsx";
import { CustomerLink } from "../ui/links.tsx";
import { LinkTo, Table, Time } from "../ui/parts.tsx";
import { addressOf, type Html, may, siteLanguage, t } from "../visit.ts";

/** Holds nobody's words, and so suits those who may read only traces. */
export function CaseTable<Row extends Named<ListedCase>>({
  rows,
  last,
}: {
  rows: Row[];
  last?: [heading: string, cell: (row: Row) => string];
}): Html {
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
        ...(last ? [last] : []),
      ]}
    />
  );
}
