import { diffWords } from "diff";
import type { Child } from "hono/jsx";
import {
  type PolicyDocument,
  type RefundRules,
  RULE_NAMES,
  type RuleName,
  type Section,
} from "../../../core/policies/revisions/document.ts";
import { findRevision } from "../../../core/policies/revisions/drafts.ts";
import { sectionSource } from "../../../core/policies/search/passages.ts";
import { repliesCiting } from "../../../core/reports/citations.ts";
import { groupBy } from "../../../core/values/groups.ts";
import { LANGUAGES } from "../../../core/values/language.ts";
import { found, type Page, uuidIn } from "../routing.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, Facts, LinkTo, Time } from "../ui/parts.tsx";
import { addressOf, type Html, may, t } from "../visit.ts";
import { revisionLabel, titleOf } from "./names.ts";

const words = new Intl.Segmenter("zh", { granularity: "word" });
const DIFF_TIMEOUT_MS = 200;

export function ruleLabels(): Record<RuleName, string> {
  return {
    window: t("Return window, in days", "退货期限（天）"),
    return: t("Goods must reach the warehouse first", "商品须先退回仓库"),
    exclusions: t("Excluded categories", "不可退的商品类别"),
    shipping: t("Shipping is refunded", "退还运费"),
    cancellation: t("Can be cancelled before dispatch", "发货前可以取消"),
  };
}

function describeRules(rules: RefundRules | null): [string, string][] {
  if (!rules) return [];
  const answer = (isSo: boolean): string => (isSo ? t("yes", "是") : t("no", "否"));
  const values = {
    window: String(rules.windowDays),
    return: answer(rules.needsReturn),
    exclusions: rules.excludedCategories.join(", ") || "–",
    shipping: answer(rules.refundsShipping),
    cancellation: answer(rules.cancelBeforeDispatch),
  };
  return RULE_NAMES.map((name) => [ruleLabels()[name], values[name]]);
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
      {document.rules && <Facts rows={describeRules(document.rules)} />}
      {document.sections.map((section) => (
        <div class="ruled stack tight">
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
  const partsOf = ({ title, rules, sections }: PolicyDocument): string[][] => {
    const byId = new Map(sections.map((section) => [section.id, section]));
    const texts = ids.map((id) =>
      LANGUAGES.map((language) =>
        [byId.get(id)?.[language]?.heading, byId.get(id)?.[language]?.text].join("\n").trim(),
      ),
    );
    return [
      LANGUAGES.map((language) => title[language] ?? ""),
      [
        describeRules(rules)
          .map((rule) => rule.join(": "))
          .join("\n"),
      ],
      ...texts,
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
          <Card title={t("Text", "正文")}>
            <PolicyText document={revision.document} under={citedIn} />
          </Card>
        </Layout>
      );
    }),
};
