import { IMPACT_DAYS, type Impact, previewImpact } from "../../../core/actions/refund/impact.ts";
import { rehearse } from "../../../core/agent/evals/rehearse.ts";
import { type Discrepancy, findDiscrepancies } from "../../../core/policies/revisions/discrepancies.ts";
import { historyOf } from "../../../core/policies/revisions/drafts.ts";
import { revisionsForStaff } from "../../../core/policies/revisions/in-force.ts";
import { publish } from "../../../core/policies/revisions/publication.ts";
import { groupBy } from "../../../core/values/groups.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { inLanguage, LANGUAGES } from "../../../core/values/language.ts";
import { formatMoney, sum } from "../../../core/values/money.ts";
import { ReplyDetail } from "../cases/timeline.tsx";
import type { Page } from "../routing.tsx";
import { Check, dayIn, Field, Form, Hidden } from "../ui/forms.tsx";
import { languageLabel } from "../ui/labels.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, Facts, More, Table, Time } from "../ui/parts.tsx";
import { addressOf, type Html, may, siteLanguage, t } from "../visit.ts";
import { draftAsSeen, draftIn } from "./editor.tsx";
import { titleOf } from "./names.ts";
import { Difference, PolicyText } from "./reading.tsx";

export const reviewPage: Page = {
  path: "/drafts/:id/review",
  rights: ["edit_policy"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const draft = await draftIn(tx, id);
      if (draft.status !== "draft")
        return new Response(null, { status: 303, headers: { location: addressOf("policies", draft.policyId) } });
      const current = (await revisionsForStaff(tx)).find(({ policyId }) => policyId === draft.policyId);
      const discrepancies = findDiscrepancies(draft.document);
      const scheduled = (await historyOf(tx, draft.policyId)).filter(
        ({ status, effectiveAt }) => status === "published" && Number(effectiveAt) > Number(tx.now),
      );
      const impactOf = (forEarlierOrders: boolean): Promise<Impact> =>
        previewImpact(tx, { ...draft, effectiveAt: tx.now, forEarlierOrders });
      return (
        <Layout
          title={`${titleOf(draft)} · ${t("Before publishing", "发布前检查")}`}
          done={t("The draft is saved. It is not published yet.", "草稿已保存，尚未发布。")}
          tools={
            <a class="button" href={addressOf("drafts", id)}>
              {t("Back to editing", "返回编辑")}
            </a>
          }
        >
          <Card title={t("Do the languages and rules agree?", "两种语言与规则是否一致？")}>
            {discrepancies.length > 0 ? (
              <ul class="alert">
                {discrepancies.map((each) => (
                  <li>{describeDiscrepancy(each)}</li>
                ))}
              </ul>
            ) : (
              <p class="notice">
                {t(
                  "Every section is in both languages, and their numbers agree.",
                  "每个章节都有两种语言，数字也一致。",
                )}
              </p>
            )}
          </Card>
          {current && (
            <Card title={t("What changes", "改动内容")}>
              <Difference before={current.document} after={draft.document} />
            </Card>
          )}
          <ImpactCard all={await impactOf(true)} newOnly={await impactOf(false)} />
          <Card
            title={t("Try it", "试一试")}
            note={t(
              "Asks the agent as if this draft were in force for every order. Nothing is kept or sent.",
              "假设草稿对所有订单生效，向助手提问。不会保存或发送任何内容。",
            )}
          >
            <Form action="try" submit={t("Ask", "提问")} tone="plain">
              <div class="columns">
                <Field name="message" label={t("Message", "消息")} required />
                {may("read_cases") && (
                  <Field
                    name="customer"
                    label={t("As the customer with this id (optional)", "以该编号的客户身份（可选）")}
                  />
                )}
              </div>
            </Form>
          </Card>
          <Card title={t("Publish", "发布")}>
            {scheduled.map(({ number, effectiveAt }) => (
              <p class="demo">
                <Time at={effectiveAt} dayOnly />{" "}
                {t(
                  `Revision ${number} is scheduled for this day, and will replace whatever is in force then.`,
                  `第 ${number} 版已排在这一天生效，届时会取代当时生效的版本。`,
                )}
              </p>
            ))}
            <More title={t("Read the whole draft", "通读草稿")}>
              <PolicyText document={draft.document} />
            </More>
            <Form action="publish" submit={t("Publish", "发布")}>
              <Hidden name="edition" value={draft.edition} />
              <Field
                type="date"
                name="on"
                label={t("Takes effect on", "生效日期")}
                hint={t(
                  "Leave it empty for now. A later day starts at midnight in your time zone.",
                  "留空表示立即生效；填写日期则在您所在时区的零点生效。",
                )}
              />
              <Check name="earlier" label={t("Also for earlier orders", "也适用于此前的订单")} />
              {discrepancies.length > 0 && (
                <Check
                  name="acknowledged"
                  label={t(
                    "I have read the warnings above, and the text is as I intend",
                    "我已阅读上方的提醒，内容无误",
                  )}
                />
              )}
            </Form>
          </Card>
        </Layout>
      );
    }),
  actions: {
    try: {
      async run({ within, store, assistant, merchant, id }, { fields: { message = "", customer } }) {
        const trial = {
          ...(await within((tx) => draftIn(tx, id))),
          effectiveAt: store.clock(),
          forEarlierOrders: true,
        };
        const [turn] = await rehearse(store, assistant, {
          merchantId: merchant.id,
          customerId: (may("read_cases") && customer) || null,
          messages: [message],
          trial,
        });
        return { result: turn && <ReplyDetail reply={turn.reply} /> };
      },
    },
    publish: {
      run: ({ within, actor, id }, { fields }) =>
        within(async (tx) => {
          const seen = await draftAsSeen(tx, id, fields);
          if (findDiscrepancies(seen.document).length > 0 && !fields.acknowledged) {
            throw new InputError(
              "Nothing was published. Mend the warnings, or tick that you have read them.",
              "尚未发布。请先修正提醒中的问题，或勾选确认已阅读。",
            );
          }
          await publish(tx, actor, seen, {
            on: fields.on && dayIn(fields.on),
            forEarlierOrders: Boolean(fields.earlier),
          });
          return { to: addressOf("policies", seen.policyId) };
        }),
    },
  },
};

function describeDiscrepancy(found: Discrepancy): string {
  const section = inLanguage(found.section, siteLanguage())?.heading || found.section.id;
  if ("says" in found) {
    const [zh, en] = LANGUAGES.map((language) => found.says[language].join(", ") || "–");
    const why = {
      numbers: "",
      units: t(" The units differ.", "单位不一致。"),
      swapped: t(" The numbers look swapped.", "数字的位置似乎对调了。"),
    }[found.kind];
    return t(
      `“${section}”: the Chinese text says ${zh} where the English says ${en}.${why}`,
      `“${section}”：中文写的是 ${zh}，英文写的是 ${en}。${why}`,
    );
  }
  const language = languageLabel(found.language);
  if (found.kind === "one_language") return t(`“${section}” is only in ${language}.`, `“${section}”只有${language}。`);
  return t(
    `“${section}”: the rule is ${found.windowDays} days, but the ${language} text does not say so.`,
    `“${section}”：规则是 ${found.windowDays} 天，但${language}正文没有这样写。`,
  );
}

const LISTED = 20;

function ImpactCard({ all, newOnly }: { all: Impact; newOnly: Impact }): Html {
  const { flips, replayed } = all;
  const totals = [...groupBy(flips, ({ currency }) => currency)].map(([currency, same]) => {
    const change = sum(same.map(({ beforeMinor, afterMinor }) => afterMinor - beforeMinor));
    return `${change < 0 ? "−" : "+"}${formatMoney(Math.abs(change), currency)}`;
  });
  const outcome = (minor: number, currency: string): string =>
    minor > 0 ? formatMoney(minor, currency) : t("No refund", "不退款");
  const voided = ({ voids }: Impact): string =>
    `${voids.length}${
      voids.length > 0
        ? ` (${voids
            .slice(0, LISTED)
            .map(({ orderId }) => orderId)
            .join(", ")})`
        : ""
    }`;
  return (
    <Card
      title={t("What it would do to refunds", "对退款的影响")}
      note={t(
        `Orders quoted in the last ${IMPACT_DAYS} days that would have gone differently under these rules: ${flips.length} of ${replayed}.`,
        `最近 ${IMPACT_DAYS} 天试算过的 ${replayed} 个订单中，有 ${flips.length} 个在这些规则下结果会不同。`,
      )}
    >
      {flips.length > 0 && (
        <Table
          rows={flips.slice(0, LISTED)}
          empty=""
          columns={[
            [t("Order", "订单"), ({ orderId }) => orderId],
            [t("Was", "原结果"), ({ beforeMinor, currency }) => outcome(beforeMinor, currency)],
            [t("Would be", "新结果"), ({ afterMinor, currency }) => outcome(afterMinor, currency)],
          ]}
        />
      )}
      <Facts
        rows={[
          [t("Difference in money", "金额差异"), totals.join(", ")],
          [t("Waiting proposals voided", "作废的待处理申请"), voided(newOnly)],
          [t("…if also for earlier orders", "若也适用于此前的订单"), voided(all)],
        ]}
      />
    </Card>
  );
}
