import { findQuestion, markQuestions } from "../../../core/cases/inbox/uncovered.ts";
import { citationOf, replyText } from "../../../core/cases/outbox/notice.ts";
import { type AuditCode, audit } from "../../../core/merchants/audit.ts";
import { ANSWERS_POLICY, draftedIn } from "../../../core/policies/revisions/answers.ts";
import { GAP_DAYS } from "../../../core/reports/knowledge-gaps.ts";
import { answersToReview, type Reviewed } from "../../../core/reports/review/answers.ts";
import { savedScenarios } from "../../../core/reports/review/scenarios.ts";
import { handOffWords } from "../../../core/wording/hand-offs.ts";
import { noLongerKept } from "../policies/gaps.tsx";
import { done, download, type FormHandler, type Page } from "../routing.tsx";
import { Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, LinkTo, More, Table, Time } from "../ui/parts.tsx";
import { type Html, may, siteLanguage, t } from "../visit.ts";

const ANSWER_OPENING = /^(.{400}).+/su;

function marking(
  mark: "dismissedAt" | "isScenario",
  isSet: boolean,
  code: AuditCode,
  ...words: [english: string, chinese: string]
): FormHandler {
  return {
    run: ({ within, actor }, { fields }) =>
      within(async (tx) => {
        const question = await findQuestion(tx, fields.about);
        if (!question) throw noLongerKept();
        if (Boolean(question[mark]) === isSet) return done(...words);
        await markQuestions(
          tx,
          [question],
          mark === "isScenario" ? { isScenario: isSet } : { dismissedAt: isSet ? tx.now : null },
        );
        await audit(tx, actor, code, question.caseId);
        return done(...words);
      }),
  };
}

export const answersPage: Page = {
  path: "/reports/answers",
  rights: ["read_cases"],
  show: ({ within }) =>
    within(async (tx) => {
      const [answers, scenarios] = [await answersToReview(tx), await savedScenarios(tx)];
      const dismissed = answers.filter(({ question }) => question.dismissedAt);
      const open = answers.filter((each) => !dismissed.includes(each));
      return (
        <Layout
          title={t("Answers to review", "待复查的回答")}
          lead={t(
            `Rated not helpful, or followed by a hand-off, in the last ${GAP_DAYS} days.`,
            `最近 ${GAP_DAYS} 天里被评为没帮助，或随后转了人工的回答。`,
          )}
        >
          {open.length === 0 && <p class="card empty">{t("No answer is waiting for review.", "没有待复查的回答。")}</p>}
          {open.map((each) => (
            <Answer {...each} />
          ))}
          {dismissed.length > 0 && (
            <More title={t(`Dismissed: ${dismissed.length}`, `已忽略：${dismissed.length} 个`)}>
              {dismissed.map((each) => (
                <Answer {...each} />
              ))}
            </More>
          )}
          <Card
            title={t("Saved scenarios", "已保存的测试场景")}
            note={t(
              "A scenario holds a customer's words, so it goes when its case does. A file that you download is yours to erase.",
              "测试场景含有客户的原话，会随会话一起删除。下载的文件需要您自行删除。",
            )}
          >
            <Table
              rows={scenarios}
              empty={t("None yet.", "还没有保存任何场景。")}
              columns={[
                [
                  t("Question", "问题"),
                  ({ question }) => (
                    <LinkTo section="cases" id={question.caseId}>
                      {question.text}
                    </LinkTo>
                  ),
                ],
                [t("Expects", "预期"), ({ scenario }) => <code>{JSON.stringify(scenario.expect)}</code>],
                [
                  t("Next", "下一步"),
                  ({ question: { id, text } }) => (
                    <Form
                      action="unsave"
                      about={id}
                      inline
                      tone="plain"
                      submit={t("Remove", "移除")}
                      confirm={t(`Remove the scenario “${text}”?`, `移除测试场景“${text}”？`)}
                    />
                  ),
                ],
              ]}
            />
            {scenarios.length > 0 && (
              <p class="choices">
                <a class="button" href="/admin/reports/scenarios" data-turbo="false">
                  {t("Download scenarios.jsonl", "下载 scenarios.jsonl")}
                </a>
                <code class="copy">qinghe eval --merchant {tx.merchantId} scenarios.jsonl</code>
              </p>
            )}
          </Card>
        </Layout>
      );
    }),
  actions: {
    save: marking("isScenario", true, "report.scenario_saved", "Saved as a scenario.", "已存为测试场景。"),
    unsave: marking("isScenario", false, "report.scenario_removed", "Removed the scenario.", "已移除该测试场景。"),
    dismiss: marking("dismissedAt", true, "report.answer_dismissed", "Dismissed the answer.", "已忽略该回答。"),
    relist: marking(
      "dismissedAt",
      false,
      "report.answer_relisted",
      "The answer is back for review.",
      "该回答已重新列入复查。",
    ),
  },
};

export const scenariosPage: Page = {
  path: "/reports/scenarios",
  rights: ["read_cases"],
  show: ({ within, actor }) =>
    within(async (tx) => {
      const saved = await savedScenarios(tx);
      if (saved.length > 0) await audit(tx, actor, "report.scenarios_exported", tx.merchantId, { rows: saved.length });
      const lines = saved.map(({ scenario }) => `${JSON.stringify(scenario)}\n`);
      return download("scenarios.jsonl", "application/jsonl", lines.join(""));
    }),
};

function Answer({ question, answer, at, isUnhelpful, handOffReason }: Reviewed): Html {
  const { id, caseId, text, draftedAs, dismissedAt, isScenario } = question;
  const button = (action: string, submit: string): Html => (
    <Form action={action} about={id} submit={submit} tone="plain" inline />
  );
  const passages = answer.cited.filter(({ passage }) => passage);
  return (
    <article class="card stack">
      <p class="choices">
        {isUnhelpful && <Badge tone="bad">{t("Rated not helpful", "被评为没帮助")}</Badge>}
        {handOffReason && (
          <Badge tone="waiting">
            {t("Then handed off: ", "随后转人工：")}
            {handOffWords[siteLanguage()].reasons[handOffReason]}
          </Badge>
        )}
        {isScenario && <Badge tone="good">{t("Saved as a scenario", "已存为测试场景")}</Badge>}
        <small>
          <Time at={at} />
        </small>
      </p>
      <h2>
        <LinkTo section="cases" id={caseId}>
          {text}
        </LinkTo>
      </h2>
      <p class="bubble agent prose" lang={answer.language}>
        {replyText(answer).replace(/^> ?/gm, "").replace(ANSWER_OPENING, "$1…")}
      </p>
      {passages.map((source) => (
        <small>
          {t("Source: ", "依据：")}
          {may("edit_policy") ? (
            <LinkTo section="policies" id={source.passage?.policy ?? null}>
              {citationOf(source, answer.language)}
            </LinkTo>
          ) : (
            citationOf(source, answer.language)
          )}
        </small>
      ))}
      <div class="row">
        {may("edit_policy") && !dismissedAt && (
          <form method="post" action="/admin/policies/answer" class="row">
            <input type="hidden" name="about" value={id} />
            {passages.map(({ passage, title }, place) => (
              <button type="submit" name="source" value={passage?.source} class={place === 0 ? "primary" : undefined}>
                {t(`Mend “${passage?.heading || title}”`, `修改“${passage?.heading || title}”`)}
              </button>
            ))}
            <button type="submit" name="source" value="none" class={passages.length === 0 ? "primary" : undefined}>
              {draftedIn(draftedAs)?.policyId === ANSWERS_POLICY
                ? t("Finish the answer", "继续写回答")
                : passages.length > 0
                  ? t("Write a new section", "另写一节")
                  : t("Draft an answer", "起草回答")}
            </button>
          </form>
        )}
        {!isScenario && button("save", t("Save as a scenario", "存为测试场景"))}
        {dismissedAt ? button("relist", t("List it again", "重新列出")) : button("dismiss", t("Dismiss", "忽略"))}
      </div>
    </article>
  );
}
