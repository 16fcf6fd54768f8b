import { findDiscrepancies } from "../../../core/policies/revisions/discrepancies.ts";
import { historyOf, saveDraft, startDraft } from "../../../core/policies/revisions/drafts.ts";
import { FIRST_POLICY, firstPolicy } from "../../../core/policies/revisions/first-policy.ts";
import { everyRevision } from "../../../core/policies/revisions/in-force.ts";
import type { Revision } from "../../../core/policies/tables.ts";
import type { FirstPolicyAnswers } from "../../../core/wording/first-policy.ts";
import { reviewPage } from "../policies/drafts/review.tsx";
import { ImportCard, importActions } from "../policies/import.tsx";
import { titleOf } from "../policies/names.ts";
import { PolicyText } from "../policies/reading.tsx";
import { done, type FormHandler, found } from "../routing.tsx";
import { Check, Field, Form, wholeNumberIn } from "../ui/forms.tsx";
import { Card, More } from "../ui/parts.tsx";
import { addressOf, type Fields, type Html, may, t } from "../visit.ts";
import { Holds, stepPage } from "./frame.tsx";

const actions: Record<string, FormHandler> = {
  ...importActions,
  write: {
    run: ({ within, actor }, { fields }) =>
      within(async (tx) => {
        const document = firstPolicy(answersIn(fields));
        const draft = (await historyOf(tx, FIRST_POLICY)).find(({ status }) => status === "draft");
        await (draft ? saveDraft(tx, actor, draft, document) : startDraft(tx, actor, FIRST_POLICY, document));
        return done("Wrote a draft. Read it, and publish it.", "草稿已写好，请阅读后发布。");
      }),
  },
  publish: {
    async run(visit, submission) {
      await found(reviewPage.actions?.publish).run({ ...visit, id: submission.fields.about ?? "" }, submission);
      return done("Published. Qinghe answers from it now.", "已发布，青禾现在会依据它回答。");
    },
  },
};

export const policiesStep = stepPage(
  "policies",
  async ({ within }, { policies, hasRefundRules }) => {
    const standing = policies > 0 && (
      <Holds>
        {t(`Policies in force: ${policies}. `, `已生效的政策：${policies} 项。`)}
        <a href="/admin/policies">{t("Read or change them", "查看或修改")}</a>
      </Holds>
    );
    if (!may("edit_policy"))
      return standing || <p class="bubble">{t("You may not edit policies.", "您没有编辑政策的权限。")}</p>;
    const drafts = (await within(everyRevision)).filter(({ status }) => status === "draft");
    const isWritten = drafts.some(({ policyId }) => policyId === FIRST_POLICY);
    return (
      <>
        {standing}
        {policies > 0 && !hasRefundRules && (
          <p class="bubble">
            {t(
              "No policy holds refund rules, so requests for refunds go to staff. The short form below writes them.",
              "还没有政策包含退款规则，退款申请会转给员工。下方的简表可以生成这些规则。",
            )}
          </p>
        )}
        {drafts.map((draft) => (
          <Draft draft={draft} />
        ))}
        {!hasRefundRules &&
          (isWritten ? (
            <More
              title={t("Answer the short form again, which replaces its draft", "重新填写简表（会替换其草稿）")}
              actions={["write"]}
            >
              <ShortForm />
            </More>
          ) : (
            <ShortForm />
          ))}
        <ImportCard />
      </>
    );
  },
  Object.fromEntries(Object.entries(actions).map(([name, action]) => [name, { ...action, right: "edit_policy" }])),
);

/** A first revision with nothing to warn of is published here. Any other goes through the review. */
function Draft({ draft }: { draft: Revision }): Html {
  const { id, edition, document, policyId } = draft;
  return (
    <Card
      title={titleOf(draft)}
      note={t("A draft: Qinghe does not answer from it yet.", "这是草稿，青禾还不会依据它回答。")}
    >
      <More title={t("Its text", "正文")} open={policyId === FIRST_POLICY}>
        <PolicyText document={document} />
      </More>
      <div class="row">
        {draft.number > 1 || findDiscrepancies(document).length > 0 ? (
          <a class="button primary" href={addressOf("drafts", id, "/review")}>
            {t("Review and publish", "检查并发布")}
          </a>
        ) : (
          <Form action="publish" about={id} submit={t("Publish", "发布")}>
            <input type="hidden" name="edition" value={edition} />
          </Form>
        )}
        <a class="button" href={addressOf("drafts", id)}>
          {t("Edit", "编辑")}
        </a>
      </div>
    </Card>
  );
}

const dayLabels = (): Record<"windowDays" | "claimDays" | "dispatchDays" | "paymentDays", string> => ({
  windowDays: t("Days to return goods, from delivery", "签收后可退货的天数"),
  claimDays: t("Days to report damaged or missing goods", "报告破损或漏发的天数"),
  dispatchDays: t("Working days until an order ships", "几个工作日内发货"),
  paymentDays: t("Days to pay an invoice", "付款账期的天数"),
});

function answersIn(fields: Fields): FirstPolicyAnswers {
  const days = (name: keyof ReturnType<typeof dayLabels>): number =>
    wholeNumberIn(fields[name], dayLabels()[name], 1, 3650);
  return {
    windowDays: days("windowDays"),
    needsReturn: Boolean(fields.needsReturn),
    refundsShipping: Boolean(fields.refundsShipping),
    cancelBeforeDispatch: Boolean(fields.cancelBeforeDispatch),
    claimDays: fields.claimDays ? days("claimDays") : undefined,
    dispatchDays: fields.dispatchDays ? days("dispatchDays") : undefined,
    paymentDays: fields.paymentDays ? days("paymentDays") : undefined,
  };
}

function ShortForm(): Html {
  const labels = dayLabels();
  const optional = t("Leave it empty to say nothing of it.", "留空则不写这一条。");
  return (
    <Card
      title={t("Write a first policy", "生成第一份政策")}
      note={t(
        "Your answers become a short policy in English and Chinese, which you read before it is published.",
        "根据您的回答生成一份简短的中英文政策，您看过之后再发布。",
      )}
    >
      <Form action="write" submit={t("Write the policy", "生成政策")}>
        <Field type="number" name="windowDays" label={labels.windowDays} value={30} required />
        <Check name="needsReturn" label={t("Goods must be back before a refund", "商品退回后才退款")} checked />
        <Check name="refundsShipping" label={t("Shipping is refunded with a whole order", "整单退货时退还运费")} />
        <Check
          name="cancelBeforeDispatch"
          label={t("An order can be cancelled until it ships", "发货前可以取消订单")}
          checked
        />
        <div class="columns">
          {(["claimDays", "dispatchDays", "paymentDays"] as const).map((name) => (
            <Field type="number" name={name} label={labels[name]} hint={optional} />
          ))}
        </div>
      </Form>
    </Card>
  );
}
