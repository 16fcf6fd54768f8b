import { z } from "zod";
import { removeDocument, saveDocument } from "../../../core/files/documents.ts";
import type { StoredFile } from "../../../core/files/files.ts";
import { findOrder } from "../../../core/shop/lookups.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { DOCUMENT_KINDS, fileWords } from "../../../core/wording/files.ts";
import { FileLink, uploaded } from "../files.tsx";
import { done, type FormHandler, found, uuidIn } from "../routing.tsx";
import { FilePicker, Form, Select } from "../ui/forms.tsx";
import { Card, More, Time } from "../ui/parts.tsx";
import { type Html, siteLanguage, t } from "../visit.ts";

export function Documents({ documents }: { documents: StoredFile[] }): Html {
  const { kinds } = fileWords[siteLanguage()];
  return (
    <Card title={t("Documents", "单据")}>
      <p class="soft">
        {t(
          "Anyone who may see this order can ask the agent for these.",
          "能查看这个订单的客户，都可以向助手索取这些单据。",
        )}
      </p>
      {documents.map(({ id, name, kind, at }) => (
        <div class="spread">
          <p>
            <FileLink id={id} name={name} /> · {kinds[kind ?? "other"]} · <Time at={at} />
          </p>
          <Form
            action="remove-document"
            about={id}
            submit={t("Remove", "删除")}
            confirm={t(`Remove ${name}?`, `删除 ${name}？`)}
            tone="plain"
            inline
          />
        </div>
      ))}
      <More title={t("Add a document", "添加单据")} actions={["document"]}>
        <Form action="document" submit={t("Save", "保存")} upload>
          <FilePicker
            label={t("File", "文件")}
            hint={t("Up to 20 MB. It replaces one of the same name.", "不超过 20 MB。同名文件会被替换。")}
            required
          />
          <Select name="kind" label={t("It is", "类型")} options={Object.entries(kinds)} />
        </Form>
      </More>
    </Card>
  );
}

export const documentActions: Record<string, FormHandler> = {
  document: {
    async run({ within, actor, id }, { fields, files }) {
      const [file] = await uploaded(files);
      return within(async (tx) => {
        found(await findOrder(tx, id));
        if (!file) throw new InputError("Choose a file", "请选择文件");
        await saveDocument(tx, actor, id, parseInput(z.enum(DOCUMENT_KINDS), fields.kind), file);
        return done(`Added ${file.name} to the order.`, `已把 ${file.name} 添加到订单。`);
      });
    },
  },
  "remove-document": {
    run: ({ within, actor, id }, { fields }) =>
      within(async (tx) => {
        found(await removeDocument(tx, actor, id, uuidIn(fields.about)));
        return done("Removed the document.", "已删除该单据。");
      }),
  },
};
