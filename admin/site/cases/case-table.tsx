import type { ListedCase } from "../../../core/cases/cases.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import { languageLabel, PhaseBadge, topicLabel } from "../ui/labels.tsx";
import { LinkTo, Table, Time } from "../ui/parts.tsx";
import { addressOf, type Html, may, siteLanguage, t } from "../visit.ts";
import { Who } from "./standing.tsx";

/** Holds nobody's words, and so suits those who may read only traces. */
export function CaseTable<Row extends ListedCase>({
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
            may("read_cases", "administer") ? (
              <LinkTo section={row.customerId ? "customers" : "people"} id={row.customerId ?? row.slackId}>
                <Who of={row} />
              </LinkTo>
            ) : (
              <Who of={row} />
            ),
        ],
        [t("About", "主题"), ({ procedure }) => topicLabel(procedure)],
        [t("Language", "语言"), ({ language }) => languageLabel(language)],
        [
          t("Status", "状态"),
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
