import { stringify } from "csv-stringify/sync";
import { templateRows } from "../../../core/shop/import/layouts/own.ts";
import { listMappings, removeMapping } from "../../../core/shop/import/mappings.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { importWords } from "../../../core/wording/imports/orders.ts";
import { done, download, type Page } from "../routing.tsx";
import { Check, Field, Form, Select, Upload } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, More } from "../ui/parts.tsx";
import { siteLanguage, t } from "../visit.ts";
import { ImportByApi } from "./import-by-api.tsx";
import { withFile } from "./import-fields.ts";
import { MappingForm } from "./import-mapping.tsx";
import { preview, save } from "./import-preview.tsx";

export const importPage: Page = {
  path: "/import",
  rights: ["administer"],
  show: async ({ merchant, returned, within }) => {
    const mappings = await within(listMappings);
    return (
      <Layout
        title={t("Import orders", "导入订单")}
        lead={t(
          "Importing again updates orders, and never duplicates them. A file with a fault changes nothing.",
          "重复导入只会更新，不会产生重复订单。文件有误时不会做任何更改。",
        )}
        tools={
          <a class="button" href="/admin/template" data-turbo="false">
            {t("Download the template", "下载模板")}
          </a>
        }
      >
        {!merchant.settings.provider && <p class="demo">{importWords[siteLanguage()].noProvider}</p>}
        {returned?.action === "save" && returned.result && (
          <div class="notice" role="status">
            {returned.result}
          </div>
        )}
        {returned?.action === "map" && (
          <Card title={t("Map the columns", "设置列的对应关系")}>{await MappingForm({ fields: returned.fields })}</Card>
        )}
        <Card title={t("Choose a file", "选择文件")}>
          <Form action="preview" submit={t("Preview", "预览")} upload>
            <Upload
              label={t("File", "文件")}
              accept=".csv,.tsv,.txt,.xlsx,.jsonl"
              hint={t(
                "CSV, XLSX or JSON Lines, up to 20 MB. A layout that Qinghe does not know is mapped once, in the next step.",
                "CSV、XLSX 或 JSON Lines，最大 20 MB。青禾不认识的格式，在下一步设置一次对应关系即可。",
              )}
            />
            <div class="columns">
              <Select
                name="dateOrder"
                label={t("How to read 01/02/2026", "如何理解 01/02/2026")}
                options={[
                  ["", t("As the file's other dates show", "根据文件中的其他日期判断")],
                  ["dmy", t("1 February", "2 月 1 日")],
                  ["mdy", t("January 2", "1 月 2 日")],
                ]}
              />
              <Field
                type="datetime-local"
                name="asOf"
                label={t("Exported at (optional)", "导出时间（可选）")}
                hint={t(
                  "Tells whether its refunded amounts include Qinghe's.",
                  "用于判断其中的退款金额是否包含青禾的退款。",
                )}
              />
            </div>
            <Check
              name="correct"
              label={t(
                "This file corrects a status or refunded amount that was imported by mistake",
                "这个文件用于更正此前导入有误的状态或退款金额",
              )}
            />
            <Check name="remap" label={t("Let me map its columns", "我要自己设置列的对应关系")} />
          </Form>
        </Card>
        <ImportByApi mapping={mappings.length === 1 ? mappings[0]?.name : undefined} />
        {mappings.length > 0 && (
          <Card
            title={t("Saved mappings", "已保存的对应关系")}
            note={t(
              "A file with the same columns is read with its mapping, here, on the command line and in the API.",
              "列名相同的文件会自动按对应关系读取，网站、命令行和 API 都适用。",
            )}
          >
            {mappings.map(({ name, columns }) => (
              <More title={name}>
                <p>{Object.values(columns).join(" · ")}</p>
                <Form
                  action="forget"
                  confirm={t(`Remove the mapping "${name}"?`, `删除对应关系“${name}”？`)}
                  about={name}
                  tone="danger"
                  submit={t(`Remove "${name}"`, `删除“${name}”`)}
                />
              </More>
            ))}
          </Card>
        )}
      </Layout>
    );
  },
  actions: {
    preview: {
      harmless: true,
      async run(visit, { fields, files: [file] }) {
        if (!file) throw new InputError("Choose a file", "请选择文件");
        return preview(visit, await withFile(fields, file));
      },
    },
    map: {
      harmless: true,
      run: async (visit, { fields, files: [file] }) => preview(visit, file ? await withFile(fields, file) : fields),
    },
    save: { run: (visit, { fields }) => save(visit, fields) },
    forget: {
      async run({ within, actor }, { fields }) {
        await within((tx) => removeMapping(tx, actor, fields.about ?? ""));
        return done(`Removed the mapping “${fields.about}”.`, `已删除对应关系“${fields.about}”。`);
      },
    },
  },
};

export const templatePage: Page = {
  path: "/template",
  rights: ["administer"],
  show: async () => download("orders-template.csv", "text/csv", stringify(templateRows(siteLanguage()), { bom: true })),
};
