import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { claimSectionId } from "../../../core/policies/revisions/document.ts";
import { lockPolicies, startDraft } from "../../../core/policies/revisions/drafts.ts";
import { importDrafts } from "../../../core/policies/revisions/imported.ts";
import { everyRevision } from "../../../core/policies/revisions/in-force.ts";
import { PROCEDURE_IDS, procedures } from "../../../core/procedures/built-in.ts";
import { listProcedures, nameFor, nameOf, procedureIn, seriesIdOf } from "../../../core/procedures/own.ts";
import { PROCEDURE_EXTENSIONS, readProcedureFile } from "../../../core/procedures/read-file.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { StandingBadge } from "../policies/policy.tsx";
import { done, type Page } from "../routing.tsx";
import { Field, Form, Upload } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, Facts, LinkTo, More, Table } from "../ui/parts.tsx";
import { addressOf, currentVisit, type Html, t } from "../visit.ts";
import { documentIn, ProcedureFields } from "./fields.tsx";
import { builtInLabel, whatItDoes, whenItApplies } from "./names.ts";

export const proceduresPage: Page = {
  path: "/procedures",
  rights: ["edit_policy"],
  async show({ within }) {
    const rows = (await within(listProcedures)).map((row) => ({ ...row, ...procedureIn(row.current ?? row.latest) }));
    return (
      <Layout
        title={t("Procedures", "处理流程")}
        lead={t(
          "Tell the agent how to handle a kind of request. " +
            "A procedure can take tools away, but never adds one or changes a rule.",
          "告诉助手如何处理某一类请求。流程可以减少工具，但不能增加工具，也不能改变规则。",
        )}
      >
        <Card title={t("Your procedures", "您的流程")} note={<WhatNeedsClaude />}>
          <Table
            rows={rows}
            empty={t("None yet. The agent follows the built-in ones.", "还没有。助手按内置流程处理。")}
            columns={[
              [
                t("Name", "名称"),
                ({ id, title }) => (
                  <LinkTo section="procedures" id={nameOf(id)}>
                    {title}
                  </LinkTo>
                ),
              ],
              [t("Applies to", "适用于"), whenItApplies],
              [t("Effect", "作用"), whatItDoes],
              [
                t("Standing", "状态"),
                ({ current, latest }) => (
                  <>
                    {current && <StandingBadge revision={current} inForce />}{" "}
                    {latest !== current && <StandingBadge revision={latest} inForce={false} />}
                  </>
                ),
              ],
            ]}
          />
          <More title={t("Write a procedure", "新建流程")} actions={["add"]}>
            <Form action="add" submit={t("Save as a draft", "保存为草稿")}>
              <ProcedureFields />
            </Form>
          </More>
          <More title={t("Import files", "导入文件")} actions={["import"]}>
            <Form action="import" submit={t("Import", "导入")} upload>
              <Upload
                label={t("Files", "文件")}
                accept={PROCEDURE_EXTENSIONS.join(",")}
                multiple
                hint={t(
                  "Markdown or text: a “# Name”, the steps, then “## Examples” with one request a line.",
                  "Markdown 或文本：先写“# 名称”和步骤，再写“## 示例”，每行一条请求。",
                )}
              />
            </Form>
          </More>
          <More title={t("Read the built-in procedures", "查看内置流程（英文）")}>
            <Facts
              rows={PROCEDURE_IDS.map((id) => [
                builtInLabel(id),
                <span class="prose" lang="en">
                  {procedures[id].steps}
                </span>,
              ])}
            />
          </More>
        </Card>
        <VoiceCard />
      </Layout>
    );
  },
  actions: {
    add: {
      run: ({ within, actor }, { fields }) =>
        within(async (tx) => {
          const document = documentIn(fields);
          await lockPolicies(tx);
          const taken = new Set((await everyRevision(tx, "procedure")).map(({ policyId }) => nameOf(policyId)));
          const name = claimSectionId(nameFor(fields.title ?? ""), taken);
          await startDraft(tx, actor, seriesIdOf(name), document);
          return done(
            "Saved as a draft. Try it, then publish it.",
            "已存为草稿，请先试用再发布。",
            addressOf("procedures", name),
          );
        }),
    },
    import: {
      async run({ within, actor }, { files, fields }) {
        if (files.length === 0) throw new InputError("Choose a file first", "请先选择文件");
        const read = await Promise.all(
          files.map(async (file) => readProcedureFile(file.name, await file.bytes(), fields.encoding)),
        );
        await within(async (tx) => {
          const blocked = (await importDrafts(tx, actor, read)).find(({ outcome }) => outcome === "draft_in_the_way");
          const title = blocked && procedureIn(blocked.revision).title;
          if (title)
            throw new InputError(
              `Nothing was imported: “${title}” has a draft. Publish or discard it first.`,
              `没有导入：“${title}”已有草稿，请先发布或放弃。`,
            );
        });
        return done(
          `Procedures read from files: ${read.length}. Changes wait as drafts.`,
          `已读取 ${read.length} 个处理流程，改动已存为草稿。`,
        );
      },
    },
    voice: {
      async run({ within, actor }, { fields: { tone = "", signOffZh = "", signOffEn = "" } }) {
        await within((tx) => changeSettings(tx, actor, { tone, signOffZh, signOffEn }));
        return done("Saved the tone and sign-off.", "已保存语气和落款。");
      },
    },
  },
};

export function WhatNeedsClaude(): Html {
  const isOffline = currentVisit().assistant === offlineAssistant;
  return (
    <>
      {isOffline && <strong>{t("Claude is not in use here. ", "这里没有使用 Claude。")}</strong>}
      {t(
        "Only Claude can follow steps. Without it, examples are matched by their words, “always hand off” and the " +
          "limits on tools still hold, and a request under a procedure that stands alone goes to staff with its steps.",
        "只有 Claude 能执行步骤。没有它时，示例按字面匹配，“一律转人工”和工具限制照常生效；" +
          "属于独立流程的请求会连同步骤一起转给人工。",
      )}
    </>
  );
}

function VoiceCard(): Html {
  const { tone, signOffZh, signOffEn } = currentVisit().merchant.settings;
  return (
    <Card
      title={t("Tone and sign-off", "语气与落款")}
      note={t("The tone needs Claude. The sign-off ends every answer.", "语气需要 Claude；落款会加在每条回答的末尾。")}
    >
      <Form action="voice" submit={t("Save", "保存")} edits>
        <Field
          name="tone"
          label={t("Tone", "语气")}
          value={tone}
          hint={t("For example: warm and brief, with no exclamation marks.", "例如：亲切、简短，称呼客户为“您”。")}
        />
        <div class="columns">
          <Field name="signOffZh" label={t("Sign-off in Chinese", "中文落款")} value={signOffZh} />
          <Field name="signOffEn" label={t("Sign-off in English", "英文落款")} value={signOffEn} />
        </div>
      </Form>
    </Card>
  );
}
