import { z } from "zod";
import { POLICY_EXTENSIONS, type PolicyFile } from "../../../core/policies/import/conversion.ts";
import { readPolicyFile } from "../../../core/policies/import/read-file.ts";
import { documentSchema, type PolicyDocument } from "../../../core/policies/revisions/document.ts";
import { changedMeanwhile } from "../../../core/policies/revisions/drafts.ts";
import { type Imported, importDrafts } from "../../../core/policies/revisions/imported.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { LANGUAGES } from "../../../core/values/language.ts";
import { policyImportWords } from "../../../core/wording/imports/policies.ts";
import { done, type FormHandler } from "../routing.tsx";
import { Check, Form, Upload } from "../ui/forms.tsx";
import { Alert, Card, LinkTo, Time } from "../ui/parts.tsx";
import { addressOf, type Html, siteLanguage, t } from "../visit.ts";
import { titleOf } from "./names.ts";
import { StaffOnlyBadge } from "./reading.tsx";

const SHOWN_MAX = 100;

export function ImportCard(): Html {
  return (
    <Card
      title={t("Import files", "导入文件")}
      note={t(
        "Each becomes a draft of the policy that has its file's name. Headings become sections.",
        "每个文件成为同名政策的一份草稿，标题会成为各个章节。",
      )}
    >
      <Form action="import" submit={t("Import", "导入")} upload>
        <Upload
          label={t("Files", "文件")}
          accept={POLICY_EXTENSIONS.join(",")}
          multiple
          hint={t(
            "Word, PDF, Markdown, text, HTML, or a sheet of questions and answers (CSV or XLSX). Up to 5 MB each.",
            "Word、PDF、Markdown、文本、HTML，或问答表（CSV、XLSX）。每个最大 5 MB。",
          )}
        />
        <Check name="staffOnly" label={t("For staff only: never shown to customers", "仅限员工：不会提供给客户")} />
      </Form>
    </Card>
  );
}

/** What was read travels in the form, so that the file need not be chosen again. */
const replacementSchema = z.object({
  about: z.string(),
  draft: z.string(),
  document: z
    .string()
    .transform((text): unknown => {
      try {
        return JSON.parse(text);
      } catch {
        return null;
      }
    })
    .pipe(documentSchema),
});

export const importActions: Record<string, FormHandler> = {
  import: {
    async run({ within, actor }, { fields, files }) {
      if (files.length === 0) throw new InputError("Choose a file", "请选择文件");
      const read: PolicyFile[] = [];
      for (const file of files)
        read.push(await readPolicyFile(file.name, new Uint8Array(await file.arrayBuffer()), fields.encoding));
      if (fields.staffOnly) for (const { document } of read) document.staffOnly = true;
      const imported = await within((tx) => importDrafts(tx, actor, read));
      return { result: imported.map((each, at) => read[at] && <Report file={read[at]} imported={each} />) };
    },
  },
  replace: {
    async run({ within, actor }, { fields }) {
      const { about: policyId, draft, document } = parseInput(replacementSchema, fields);
      const [imported] = await within((tx) =>
        importDrafts(tx, actor, [{ policyId, document }], ({ id, edition }) => draft === `${id}/${edition}`),
      );
      if (!imported || imported.outcome === "draft_in_the_way") throw changedMeanwhile();
      const { id, status } = imported.revision;
      return status === "draft"
        ? done("The file has replaced the draft.", "已用文件替换草稿。", addressOf("drafts", id))
        : done(
            "The file says what is already published.",
            "文件内容与已发布的版本相同。",
            addressOf("policies", policyId),
          );
    },
  },
};

function Report({ file, imported }: { file: PolicyFile; imported: Imported }): Html {
  const { revision, outcome, document } = imported;
  const words = policyImportWords[siteLanguage()];
  const { leftOut } = file;
  return (
    <section class="stack">
      <h3>
        <LinkTo section="policies" id={revision.policyId}>
          {titleOf(revision)}
        </LinkTo>
      </h3>
      {outcome === "draft_in_the_way" && <ReplaceDraft imported={imported} />}
      {outcome === "unchanged" && <p>{t("Unchanged, so there is no new revision.", "内容未变，没有生成新版本。")}</p>}
      {outcome === "new_draft" && (
        <p>
          {t("The file is saved as a draft. ", "已存为草稿。")}
          <LinkTo section="drafts" id={revision.id}>
            {t("Edit or publish it", "去编辑或发布")}
          </LinkTo>
        </p>
      )}
      {document.hidesFormatting && <p>{words.formattingUnseen}</p>}
      {leftOut.length > 0 && (
        <details open>
          <summary>{t(`Left out: ${leftOut.length}`, `未导入的内容：${leftOut.length} 项`)}</summary>
          <ul>
            {leftOut.slice(0, SHOWN_MAX).map(({ reason, text }) => (
              <li>
                <strong>{words.omissions[reason]}</strong>
                {text && `${t(": ", "：")}${text}`}
              </li>
            ))}
          </ul>
          {leftOut.length > SHOWN_MAX && <p>{words.more(leftOut.length - SHOWN_MAX)}</p>}
        </details>
      )}
      <SectionsRead document={document} />
    </section>
  );
}

function ReplaceDraft({ imported: { revision, document } }: { imported: Imported }): Html {
  return (
    <Form action="replace" about={revision.policyId} tone="danger" submit={t("Replace the draft", "替换草稿")}>
      <Alert>
        {t("Not saved yet: this policy already has a draft, from ", "尚未保存：这项政策已有草稿，保存于 ")}
        <Time at={revision.savedAt} />
        {t(". Replacing it loses that draft's text. ", "。替换后，原草稿的内容会丢失。")}
        <LinkTo section="drafts" id={revision.id}>
          {t("Keep the draft and open it", "保留并打开原草稿")}
        </LinkTo>
      </Alert>
      <input type="hidden" name="draft" value={`${revision.id}/${revision.edition}`} />
      <input type="hidden" name="document" value={JSON.stringify({ staffOnly: false, ...document })} />
    </Form>
  );
}

function SectionsRead({ document: { sections, staffOnly } }: { document: PolicyDocument }): Html {
  const texts = sections
    .slice(0, SHOWN_MAX)
    .flatMap((section) =>
      LANGUAGES.flatMap((language) =>
        section[language] ? [{ language, isForStaff: staffOnly || section.staffOnly, ...section[language] }] : [],
      ),
    );
  return (
    <details open={sections.length <= 10}>
      <summary>{t(`Sections read: ${sections.length}`, `读到的章节：${sections.length} 个`)}</summary>
      <div class="stack">
        {texts.map(({ language, heading, text, isForStaff }) => (
          <div lang={language}>
            <strong>{heading}</strong> {isForStaff && <StaffOnlyBadge />}
            <p class="prose">{text}</p>
          </div>
        ))}
        {sections.length > SHOWN_MAX && <p>{policyImportWords[siteLanguage()].more(sections.length - SHOWN_MAX)}</p>}
      </div>
    </details>
  );
}
