import { findQuestion, markQuestions } from "../../../core/cases/inbox/uncovered.ts";
import { audit } from "../../../core/merchants/audit.ts";
import { draftAnswer, draftMark, draftMending } from "../../../core/policies/revisions/answers.ts";
import { slugOf } from "../../../core/policies/revisions/document.ts";
import { allGaps, GAP_DAYS, type Gap, type ListedGap, sectionFor } from "../../../core/reports/knowledge-gaps.ts";
import { sectionsCitedFor } from "../../../core/reports/review/answers.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { detectLanguage } from "../../../core/values/language.ts";
import { done, type FormHandler } from "../routing.tsx";
import { Badge, Card, LinkTo, More, Table } from "../ui/parts.tsx";
import { addressOf, type Fields, type Html, may, siteLanguage, t, type Visit } from "../visit.ts";

const WORDINGS_SHOWN = 3;

export function GapsCard({ gaps }: { gaps: ListedGap[] }): Html {
  const dismissed = gaps.filter(({ standing }) => standing === "dismissed");
  return (
    <Card
      title={t("Questions that no policy answered", "政策没有覆盖的问题")}
      note={t(
        `From the last ${GAP_DAYS} days. One leaves this list when a published section answers it.`,
        `来自最近 ${GAP_DAYS} 天。已发布的章节能回答之后，问题就会从这里消失。`,
      )}
    >
      <GapTable gaps={gaps.filter((gap) => !dismissed.includes(gap))} />
      {dismissed.length > 0 && (
        <More title={t(`Dismissed: ${dismissed.length}`, `已忽略：${dismissed.length} 个`)}>
          <GapTable gaps={dismissed} />
        </More>
      )}
    </Card>
  );
}

function GapTable({ gaps }: { gaps: ListedGap[] }): Html {
  return (
    <Table
      rows={gaps}
      empty={t("No question is waiting for an answer.", "没有等待回答的问题。")}
      columns={[
        [t("Question", "问题"), (gap) => <Wordings {...gap} />],
        [t("Times asked", "次数"), ({ questions }) => questions.length],
        ["", (gap) => may("edit_policy") && <Buttons {...gap} />],
      ]}
    />
  );
}

function Wordings({ questions, standing }: ListedGap): Html {
  const [{ text, caseId }] = questions;
  const others = [...new Set(questions.map((question) => question.text))].slice(1, 1 + WORDINGS_SHOWN);
  return (
    <>
      <LinkTo section="cases" id={caseId}>
        {text}
      </LinkTo>{" "}
      {standing === "drafted" && <Badge tone="waiting">{t("In the draft", "已在草稿中")}</Badge>}
      {standing === "asked_again" && <Badge tone="bad">{t("Missed again since", "发布后仍未答上")}</Badge>}
      {others.map((other) => (
        <p class="soft">{other}</p>
      ))}
    </>
  );
}

/** These post to the policies' page, and a second press changes nothing. */
function Buttons({ questions: [{ id }], standing }: ListedGap): Html {
  const labels = {
    open: t("Draft an answer", "起草回答"),
    drafted: t("Finish the answer", "继续写回答"),
    asked_again: t("Improve the answer", "改进回答"),
    dismissed: t("List it again", "重新列出"),
  };
  return (
    <form method="post" action={`/admin/policies/${standing === "dismissed" ? "relist" : "answer"}`} class="row">
      <input type="hidden" name="about" value={id} />
      <input type="hidden" name="source" value="none" />
      <button type="submit">{labels[standing]}</button>
      {standing !== "dismissed" && (
        <button type="submit" formaction="/admin/policies/dismiss">
          {t("Dismiss", "忽略")}
        </button>
      )}
    </form>
  );
}

/** A question from the answers to review stands alone. */
async function gapIn({ store, merchant, within }: Visit, { about, question }: Fields): Promise<Gap | undefined> {
  const gaps = await allGaps(store, merchant.id);
  const listed = gaps.find((gap) => gap.some(({ id, text }) => id === about || text === question));
  const alone = !listed && may("read_cases") && (await within((tx) => findQuestion(tx, about)));
  return alone ? [alone] : listed;
}

export function noLongerKept(): InputError {
  return new InputError(
    "That question is no longer kept, so nothing was done.",
    "这个问题已不再保存，没有执行任何操作。",
  );
}

const dismissing = (isDismissed: boolean): FormHandler => ({
  right: "read_cases",
  async run(visit, { fields }) {
    const gap = await gapIn(visit, fields);
    if (!gap) throw noLongerKept();
    // A second press changes nothing, and so is not logged.
    if (gap.some(({ dismissedAt }) => Boolean(dismissedAt)) !== isDismissed)
      await visit.within(async (tx) => {
        await markQuestions(tx, gap, { dismissedAt: isDismissed ? tx.now : null });
        await audit(tx, visit.actor, `policy.question_${isDismissed ? "dismissed" : "relisted"}`, gap[0].caseId);
      });
    return isDismissed
      ? done("Dismissed the question.", "已忽略该问题。", "/admin")
      : done("The question is listed again.", "已重新列出该问题。", "/admin");
  },
});

export const gapActions: Record<string, FormHandler> = {
  answer: {
    async run(visit, { fields }) {
      const gap = await gapIn(visit, fields);
      const wordings = gap?.map(({ text }) => text) ?? (fields.question ? [fields.question] : []);
      const [question] = wordings;
      if (!question) throw noLongerKept();
      // A revision outlives erasure, so neither its id nor its heading is made of a customer's words.
      const wanted = gap
        ? { id: sectionFor(gap) ?? `q-${gap[0].id.slice(0, 8)}`, heading: "" }
        : { id: slugOf(question) || "text", heading: question };
      const language = detectLanguage(question) ?? siteLanguage();
      return visit.within(async (tx) => {
        // A second section on the same matter would compete with the one that was cited, so that one is mended.
        const asked = gap?.find(({ id }) => id === fields.about);
        const cited = asked ? await sectionsCitedFor(tx, asked) : [];
        const wrong = cited.find(({ source }) => source === (fields.source ?? source));
        const { draft, sectionId } =
          (wrong && (await draftMending(tx, visit.actor, wrong))) ??
          (await draftAnswer(tx, visit.actor, { ...wanted, language, wordings }));
        if (gap) await markQuestions(tx, gap, { draftedAs: draftMark(draft.policyId, sectionId) });
        const row = draft.document.sections.findIndex(({ id }) => id === sectionId);
        return done(
          "The answer goes in this draft. Customers see it once it is published.",
          "请在这份草稿中填写回答，发布后客户才会看到。",
          addressOf("drafts", draft.id, `?at=${row}`),
        );
      });
    },
  },
  dismiss: dismissing(true),
  relist: dismissing(false),
};
