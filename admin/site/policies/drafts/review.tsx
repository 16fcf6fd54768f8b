import { type Impact, previewImpact } from "../../../../core/actions/impact.ts";
import { findDiscrepancies } from "../../../../core/policies/revisions/discrepancies.ts";
import { revisionsForStaff } from "../../../../core/policies/revisions/in-force.ts";
import { publish } from "../../../../core/policies/revisions/publication.ts";
import { findUndoing, REMEDIES, remedyUndoing } from "../../../../core/policies/revisions/scheduled.ts";
import { dayOf } from "../../../../core/values/dates.ts";
import { InputError } from "../../../../core/values/input-error.ts";
import { ReplyDetail } from "../../cases/reply-detail.tsx";
import { done, type Page, seeOther } from "../../routing.tsx";
import { Check, dayIn, Field, Form, Hidden, Select } from "../../ui/forms.tsx";
import { Layout } from "../../ui/layout.tsx";
import { Card, More } from "../../ui/parts.tsx";
import { addressOf, t } from "../../visit.ts";
import { titleOf } from "../names.ts";
import { Difference, PolicyText } from "../reading.tsx";
import { remedyLabels, UndoingWarning } from "../scheduled.tsx";
import { TryCard, tryOut } from "../try-it.tsx";
import { ChecksCard } from "./checks.tsx";
import { ImpactCard } from "./impact.tsx";
import { draftAsSeen, draftIn } from "./saving.ts";

export const reviewPage: Page = {
  path: "/drafts/:id/review",
  rights: ["edit_policy"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const draft = await draftIn(tx, id);
      if (draft.status !== "draft") return seeOther(addressOf("policies", draft.policyId));
      const current = (await revisionsForStaff(tx)).find(({ policyId }) => policyId === draft.policyId);
      const discrepancies = findDiscrepancies(draft.document);
      const undoing = await findUndoing(tx, draft);
      const impactOf = (forEarlierOrders: boolean): Promise<Impact> =>
        previewImpact(tx, { ...draft, effectiveAt: tx.now, forEarlierOrders });
      return (
        <Layout
          title={`${titleOf(draft)} · ${t("Before publishing", "发布前检查")}`}
          tools={
            <a class="button" href={addressOf("drafts", id)}>
              {t("Back to editing", "返回编辑")}
            </a>
          }
        >
          <ChecksCard draft={draft} />
          {current && (
            <Card title={t("What changes", "改动内容")}>
              <Difference before={current.document} after={draft.document} />
            </Card>
          )}
          {(draft.hasRules || current?.hasRules) && (
            <ImpactCard all={await impactOf(true)} newOnly={await impactOf(false)} />
          )}
          <TryCard
            note={t(
              "Asks the agent as if this draft were in force for every order. Nothing is kept or sent.",
              "假设草稿对所有订单生效，向助手提问。不会保存或发送任何内容。",
            )}
          />
          <Card title={t("Publish", "发布")}>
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
              {undoing.map((each) => (
                <UndoingWarning undoing={each} />
              ))}
              {undoing.length > 0 && (
                <Select
                  name="scheduled"
                  label={t("What to do about that", "如何处理")}
                  options={REMEDIES.map((remedy) => [remedy, remedyLabels()[remedy]])}
                  hint={t("Only a revision that starts after this one is touched.", "只涉及在这一版之后生效的版本。")}
                />
              )}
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
      harmless: true,
      async run({ within, id }, { fields }) {
        const turn = await tryOut(await within((tx) => draftIn(tx, id)), fields);
        return { result: turn && <ReplyDetail reply={turn.reply} /> };
      },
    },
    publish: {
      run: ({ within, actor, id, merchant }, { fields }) =>
        within(async (tx) => {
          const seen = await draftAsSeen(tx, id, fields);
          if (findDiscrepancies(seen.document).length > 0 && !fields.acknowledged) {
            throw new InputError(
              "Nothing was published. Mend the warnings, or tick that you have read them.",
              "尚未发布。请先修正提醒中的问题，或勾选确认已阅读。",
            );
          }
          const published = await publish(tx, actor, seen, {
            on: fields.on && dayIn(fields.on),
            forEarlierOrders: Boolean(fields.earlier),
          });
          const remedy = REMEDIES.find((each) => each === fields.scheduled);
          if (remedy) await remedyUndoing(tx, actor, published, remedy);
          else if ((await findUndoing(tx, published)).length > 0)
            throw new InputError(
              "Nothing was published. A scheduled revision would undo this change: choose what to do about that.",
              "尚未发布。已排期的版本会撤销这次改动，请选择如何处理。",
            );
          const { number: revision, effectiveAt } = published;
          const to = addressOf("policies", seen.policyId);
          if (!effectiveAt || effectiveAt <= tx.now)
            return done(`Published revision ${revision}. It is in force.`, `已发布第 ${revision} 版，立即生效。`, to);
          const day = dayOf(effectiveAt, merchant.timeZone);
          return done(
            `Revision ${revision} will come into force on ${day}.`,
            `第 ${revision} 版将于 ${day} 生效。`,
            to,
          );
        }),
    },
  },
};
