import { setLegalHold } from "../../../core/customers/legal-holds.ts";
import { type ErasureReport, erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { type Action, download } from "../routing.tsx";
import { Field, Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, Facts, More } from "../ui/parts.tsx";
import { currentVisit, type Html, may, t } from "../visit.ts";
import type { SubjectFinder } from "./consent.tsx";

export function rightsActions(subjectIn: SubjectFinder): Record<string, Action> {
  return {
    hold: {
      right: "administer",
      run: ({ within, actor, id }, { fields }) =>
        within(async (tx) => setLegalHold(tx, actor, await subjectIn(tx, id), fields.about === "place")),
    },
    export: {
      right: "administer",
      async run({ within, store, actor, merchant, id }) {
        const subject = await within((tx) => subjectIn(tx, id));
        // An export holds whole conversations.
        if (!may("read_cases"))
          throw new InputError("Exporting also needs the right to read cases.", "导出还需要查看会话的权限。");
        return download(
          `export-${id}.json`,
          "application/json",
          JSON.stringify(await exportPerson(store, actor, merchant.id, subject), null, 2),
        );
      },
    },
    erase: {
      right: "administer",
      async run({ within, store, actor, merchant, id }, { fields }) {
        const subject = await within((tx) => subjectIn(tx, id));
        if (fields.confirm !== id)
          throw new InputError(`Nothing was erased. Type ${id} to confirm.`, `未删除任何内容。请输入 ${id} 以确认。`);
        const report = await erasePerson(store, actor, merchant.id, subject);
        return new Response(await (<Erased report={report} />).toString(), {
          headers: { "content-type": "text/html; charset=utf-8" },
        });
      },
    },
  };
}

export function Rights({ isHeld }: { isHeld: boolean }): Html {
  const { id } = currentVisit();
  return (
    <Card
      title={t("Their data", "个人数据")}
      note={isHeld && t("Under legal hold: nothing is swept or erased.", "处于法律保全中：不会被清理或删除。")}
    >
      <div class="row">
        <Form action="export" submit={t("Export everything", "导出全部数据")} tone="plain" />
        <Form
          action="hold"
          about={isHeld ? "lift" : "place"}
          submit={isHeld ? t("Lift the legal hold", "解除法律保全") : t("Place a legal hold", "设置法律保全")}
          tone="plain"
        />
      </div>
      <More title={t("Erase", "删除")} actions={["erase"]}>
        <p>
          {t(
            "Removes their cases, traces, preference and Slack links for good, and withdraws undecided refunds. Orders and financial records stay.",
            "永久删除其会话、追踪、偏好和 Slack 关联，并撤回未审批的退款。订单和财务记录会保留。",
          )}
        </p>
        <Form action="erase" submit={t("Erase for good", "永久删除")} tone="danger" inline>
          <Field name="confirm" label={t(`Type ${id} to confirm`, `输入 ${id} 以确认`)} required />
        </Form>
      </More>
    </Card>
  );
}

function Erased({ report: { erased, withdrawnProposals, kept } }: { report: ErasureReport }): Html {
  const lead = t(
    `Cases: ${erased.cases}. Trace steps: ${erased.traces}. Preferences: ${erased.preferences}. Refund requests withdrawn: ${withdrawnProposals}.`,
    `会话 ${erased.cases} 个，追踪 ${erased.traces} 步，偏好 ${erased.preferences} 项；撤回退款申请 ${withdrawnProposals} 笔。`,
  );
  return (
    <Layout title={t("Erased", "已删除")} lead={lead}>
      <Card title={t("What was kept, and why", "保留了什么，以及原因")}>
        <Facts
          rows={kept.map(({ what, count, why, zh }) => [
            `${t(what, zh.what)}${count ? ` (${count})` : ""}`,
            t(why, zh.why),
          ])}
        />
      </Card>
    </Layout>
  );
}
