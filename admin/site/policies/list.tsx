import { PLACEHOLDER, slugOf } from "../../../core/policies/revisions/document.ts";
import { historyOf, startDraft } from "../../../core/policies/revisions/drafts.ts";
import { everyRevision, revisionsForStaff } from "../../../core/policies/revisions/in-force.ts";
import type { Revision } from "../../../core/policies/tables.ts";
import { groupBy } from "../../../core/values/groups.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { detectLanguage } from "../../../core/values/language.ts";
import { done, type Page } from "../routing.tsx";
import { Field, Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, LinkTo, Table, Time } from "../ui/parts.tsx";
import { addressOf, siteLanguage, t } from "../visit.ts";
import { gapActions } from "./gaps.tsx";
import { ImportCard, importActions } from "./import.tsx";
import { revisionLabel, titleOf } from "./names.ts";
import { StandingBadge } from "./policy.tsx";
import { StaffOnlyBadge } from "./reading.tsx";

export const policiesPage: Page = {
  path: "/policies",
  rights: ["edit_policy"],
  show: ({ within }) =>
    within(async (tx) => {
      const all = await everyRevision(tx);
      const inForce = new Set((await revisionsForStaff(tx)).map(({ id }) => id));
      const rows = [...groupBy(all, ({ policyId }) => policyId).values()];
      const current = (history: Revision[]): Revision =>
        history.find(({ id }) => inForce.has(id)) ?? (history.at(-1) as Revision);
      return (
        <Layout
          title={t("Policies", "政策")}
          lead={t(
            "The agent answers only from what is published and in force.",
            "助手只依据已发布且已生效的内容回答。",
          )}
        >
          <div class="card">
            <Table
              rows={rows}
              empty={t("No policy yet. Import one below, or write one.", "还没有政策。请在下方导入或新建。")}
              columns={[
                [
                  t("Policy", "政策"),
                  (history) => (
                    <>
                      <LinkTo section="policies" id={current(history).policyId}>
                        {titleOf(current(history))}
                      </LinkTo>{" "}
                      {current(history).hasRules && <Badge>{t("Refund rules", "退款规则")}</Badge>}
                      {current(history).document.staffOnly && <StaffOnlyBadge />}
                    </>
                  ),
                ],
                [
                  t("In force", "当前生效"),
                  (history) =>
                    inForce.has(current(history).id) ? (
                      <>
                        {revisionLabel(current(history))} · <Time at={current(history).effectiveAt} dayOnly />
                      </>
                    ) : (
                      "–"
                    ),
                ],
                [
                  t("Coming", "即将变更"),
                  (history) =>
                    history
                      .filter(
                        ({ status, effectiveAt }) =>
                          status === "draft" || (status === "published" && Number(effectiveAt) > Number(tx.now)),
                      )
                      .map((revision) => (
                        <>
                          <StandingBadge revision={revision} inForce={false} />{" "}
                        </>
                      )),
                ],
              ]}
            />
          </div>
          <ImportCard />
          <Card title={t("Write a new policy", "新建政策")}>
            <Form action="create" submit={t("Start a draft", "开始起草")} inline>
              <Field name="title" label={t("Title", "标题")} required />
            </Form>
          </Card>
        </Layout>
      );
    }),
  actions: {
    ...importActions,
    ...gapActions,
    create: {
      async run({ within, actor }, { fields: { title = "" } }) {
        if (!slugOf(title))
          throw new InputError("Give a title with some words in it", "请填写包含文字的标题").on("title");
        const language = detectLanguage(title) ?? siteLanguage();
        const document = {
          title: { [language]: title },
          sections: [{ id: "overview", [language]: { heading: title, text: PLACEHOLDER } }],
          rules: null,
        };
        const { id } = await within(async (tx) => {
          if ((await historyOf(tx, slugOf(title))).length > 0)
            throw new InputError("There is already a policy of that name", "已有同名的政策").on("title");
          return startDraft(tx, actor, slugOf(title), document);
        });
        return done(
          "Started a draft. Customers see nothing of it yet.",
          "已新建草稿，客户暂时看不到。",
          addressOf("drafts", id),
        );
      },
    },
  },
};
