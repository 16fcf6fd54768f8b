import { diffWords } from "diff";
import type { Child } from "hono/jsx";
import {
  type CitedRule,
  kindsOn,
  type PolicyDocument,
  RULE_NAMES,
  type Section,
  sectionName,
} from "../../../core/policies/revisions/document.ts";
import { findRevision } from "../../../core/policies/revisions/drafts.ts";
import { sectionSource } from "../../../core/policies/search/passages.ts";
import { repliesCiting } from "../../../core/reports/citations.ts";
import { groupBy } from "../../../core/values/groups.ts";
import { LANGUAGES } from "../../../core/values/language.ts";
import { policyImportWords } from "../../../core/wording/imports/policies.ts";
import { found, type Page, uuidIn } from "../routing.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, Facts, LinkTo, Time } from "../ui/parts.tsx";
import { addressOf, type Html, may, siteLanguage, t, withColon } from "../visit.ts";
import { revisionLabel, titleOf } from "./names.ts";

const words = new Intl.Segmenter("zh", { granularity: "word" });
const DIFF_TIMEOUT_MS = 200;

export function ruleLabels(): Record<CitedRule, string> {
  return {
    window: t("Return window, in days", "退货期限（天）"),
    return: t("Goods must reach the warehouse first", "商品须先退回仓库"),
    exclusions: t("Excluded categories", "不可退的商品类别"),
    shipping: t("Shipping is refunded", "退还运费"),
    cancellation: t("Can be cancelled before dispatch", "发货前可以取消"),
    address_change: t("The address can be changed before dispatch", "发货前可以修改地址"),
    item_change: t("Items can be changed before dispatch", "发货前可以修改商品"),
    order: t("New orders", "新订单"),
    exchange: t("Goods can be exchanged in the return window", "退货期限内可以换货"),
    replacement: t("Damaged, wrong or missing goods are replaced or refunded", "破损、错发或少件可以补发或退款"),
    invoice_change: t("An invoice's title or tax number can be changed", "可以修改发票抬头或税号"),
  };
}

export function returnLabels(): Record<"restockingPercent" | "returnAddress", string> {
  return {
    restockingPercent: t("Restocking fee, in per cent", "退货手续费（%）"),
    returnAddress: t("Return address", "寄回地址"),
  };
}

export function StaffOnlyBadge(): Html {
  return <Badge tone="waiting">{t("Staff only", "仅限员工")}</Badge>;
}

function describeRules({ rules, sections }: PolicyDocument): [string, string][] {
  if (!rules) return [];
  const answer = (isSo: boolean): string => (isSo ? t("yes", "是") : t("no", "否"));
  const { replacement, invoice_change } = rules.actions ?? {};
  const within = (days?: number): string => t(`within ${days} days`, `${days} 天内`);
  const alsoExcluded = replacement?.coversExcluded ? t(", excluded categories too", "，不可退的类别也适用") : "";
  const values = {
    address_change: answer(true),
    item_change: answer(true),
    exchange: answer(true),
    order: answer(true),
    replacement: `${within(replacement?.days)}${alsoExcluded}`,
    invoice_change: within(invoice_change?.days),
    window: String(rules.windowDays),
    return: answer(rules.needsReturn),
    exclusions: rules.excludedCategories.join(", ") || "–",
    shipping: answer(rules.refundsShipping),
    cancellation: answer(rules.cancelBeforeDispatch),
  };
  const ofReturns = (["restockingPercent", "returnAddress"] as const)
    .filter((name) => rules[name])
    .map((name): [string, string] => [returnLabels()[name], String(rules[name])]);
  const cited = [...RULE_NAMES, ...kindsOn(rules)].map((name): [string, string] => {
    const section = sections.find(({ id }) => id === rules.explainedIn[name]);
    const where = section && sectionName(section, siteLanguage());
    return [ruleLabels()[name], `${values[name]}${where ? t(` (see “${where}”)`, `（见“${where}”）`) : ""}`];
  });
  return [...cited, ...ofReturns];
}

function describeNotice(notice: Section["notice"]): string {
  return notice ? policyImportWords[siteLanguage()].notice(notice.from, notice.until) : "";
}

/** Chinese and English side by side. */
export function PolicyText({
  document,
  under,
}: {
  document: PolicyDocument;
  under?: (section: Section) => Child;
}): Html {
  return (
    <>
      {document.rules && (
        <div class="wordy">
          <Facts rows={describeRules(document)} />
        </div>
      )}
      {document.sections.map((section) => (
        <div class="ruled stack tight">
          {(section.staffOnly || document.staffOnly) && (
            <p>
              <StaffOnlyBadge />
            </p>
          )}
          {section.notice && (
            <p>
              <Badge tone="waiting">{describeNotice(section.notice)}</Badge>
            </p>
          )}
          <div class="columns">
            {LANGUAGES.map((language) => (
              <div lang={language}>
                {section[language]?.heading && <h3>{section[language].heading}</h3>}
                <p class="prose">{section[language]?.text ?? "–"}</p>
              </div>
            ))}
          </div>
          {under?.(section)}
        </div>
      ))}
    </>
  );
}

function Marked({ before, after }: { before: string; after: string }): Html {
  const changes = diffWords(before, after, { intlSegmenter: words, timeout: DIFF_TIMEOUT_MS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (
    <p class="prose">
      {changes.map(({ value, added, removed }) => (added ? <ins>{value}</ins> : removed ? <del>{value}</del> : value))}
    </p>
  );
}

/** Word by word, and only the parts that differ. */
export function Difference({ before, after }: { before: PolicyDocument; after: PolicyDocument }): Html {
  const ids = [...new Set([...after.sections, ...before.sections].map(({ id }) => id))];
  const [had, has] = [before, after].map(({ sections }) => new Set(sections.map(({ id }) => id)));
  const kept = ({ id }: Section): boolean | undefined => had?.has(id) && has?.has(id);
  const isReordered =
    new Set(
      [before, after].map(({ sections }) =>
        sections
          .filter(kept)
          .map(({ id }) => id)
          .join(),
      ),
    ).size > 1;
  const rulesOf = (document: PolicyDocument): string[] =>
    describeRules(document).map(([label, value]) => withColon(label) + value);
  const unchanged = rulesOf(before).filter((rule) => rulesOf(after).includes(rule));
  const partsOf = (document: PolicyDocument): string[][] => {
    const { title, sections } = document;
    const audience = (staffOnly?: boolean): string => (staffOnly ? t(" [staff only]", "［仅限员工］") : "");
    const byId = new Map(sections.map((section) => [section.id, section]));
    const texts = ids.map((id) =>
      LANGUAGES.map((language) => {
        const { [language]: words, staffOnly, notice } = byId.get(id) ?? { id };
        return words ? `${words.heading}${audience(staffOnly)}\n${words.text}\n${describeNotice(notice)}`.trim() : "";
      }),
    );
    return [
      LANGUAGES.map((language) => (title[language] ? title[language] + audience(document.staffOnly) : "")),
      [
        rulesOf(document)
          .filter((rule) => !unchanged.includes(rule))
          .join("\n"),
      ],
      ...texts,
      [
        isReordered
          ? t("Order: ", "顺序：") + sections.map((each) => sectionName(each, siteLanguage())).join(" → ")
          : "",
      ],
    ];
  };
  const old = partsOf(before);
  const changed = partsOf(after)
    .map((texts, position) => ({ texts, was: old[position] ?? [] }))
    .filter(({ texts, was }) => texts.join("\0") !== was.join("\0"));
  if (changed.length === 0) return <p class="empty">{t("They are the same.", "两者完全相同。")}</p>;
  return (
    <>
      {changed.map(({ texts, was }) => (
        <div class="ruled columns">
          {texts.map((text, side) => (
            <Marked before={was[side] ?? ""} after={text} />
          ))}
        </div>
      ))}
    </>
  );
}

const CASES_SHOWN = 12;

export const revisionPage: Page = {
  path: "/revisions/:id",
  rights: ["edit_policy"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const revision = found(await findRevision(tx, uuidIn(id)));
      const sourceOf = (section: Section): string => sectionSource(revision.policyId, revision.number, section.id);
      const citing = await repliesCiting(tx, revision.document.sections.map(sourceOf));
      const citedIn = (section: Section): Child => {
        const byCase = [
          ...groupBy(
            citing.filter(({ cited }) => cited.includes(sourceOf(section))),
            ({ caseId }) => caseId,
          ),
        ];
        if (byCase.length === 0) return null;
        const links = byCase.slice(0, CASES_SHOWN).map(([caseId, [first]]) => (
          <LinkTo section="cases" id={caseId}>
            <Time at={first?.at} />
          </LinkTo>
        ));
        return (
          <p class="soft row">
            {t(`Recent cases that cited this: ${byCase.length}`, `最近引用此节的会话：${byCase.length} 个`)}
            {may("read_cases") && links}
          </p>
        );
      };
      return (
        <Layout
          title={`${titleOf(revision)} · ${revisionLabel(revision)}`}
          tools={
            <a class="button" href={addressOf("policies", revision.policyId)}>
              {t("All revisions", "全部版本")}
            </a>
          }
        >
          <Card
            title={t("Text", "正文")}
            note={citing.length === 0 && t("No recent case cited this revision.", "最近没有会话引用这一版。")}
          >
            <PolicyText document={revision.document} under={citedIn} />
          </Card>
        </Layout>
      );
    }),
};
