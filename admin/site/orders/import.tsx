import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import { describeImport, type ImportReport, importOrders } from "../../../core/shop/import/import-orders.ts";
import { templateRows } from "../../../core/shop/import/own-layout.ts";
import { startOfDay } from "../../../core/values/dates.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { importWords } from "../../../core/wording/imports.ts";
import { download, type Page } from "../routing.tsx";
import { Field, Form, Hidden, Select, Upload } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, Table, Time } from "../ui/parts.tsx";
import { type Fields, type Html, siteLanguage, t, type Visit } from "../visit.ts";

const FILE_BYTES_MAX = 20 * 1024 * 1024;

function runImport(
  { store, actor, merchant }: Visit,
  name: string,
  bytes: Buffer,
  { encoding, dateOrder, asOf }: Fields,
  dryRun: boolean,
): Promise<ImportReport> {
  if (bytes.length > FILE_BYTES_MAX)
    throw new InputError(
      "The file is larger than the site's limit of 20 MB. Use the command line.",
      "文件超过了网站 20 MB 的上限，请使用命令行导入。",
    );
  const exported = parseInput(z.iso.datetime({ local: true }).optional(), asOf);
  const options = {
    encoding,
    dryRun,
    dateOrder: parseInput(z.enum(["dmy", "mdy"]).optional(), dateOrder),
    asOf: exported ? startOfDay(exported, merchant.timeZone) : undefined,
  };
  return importOrders(
    store,
    actor,
    merchant.id,
    { name, size: bytes.length, open: () => Readable.from([bytes]) },
    options,
  );
}

export const importPage: Page = {
  path: "/import",
  rights: ["administer"],
  show: async ({ merchant, returned }) => (
    <Layout
      title={t("Import orders", "导入订单")}
      lead={t(
        "Importing again updates orders, and never duplicates them. A file with a fault changes nothing.",
        "重复导入只会更新，不会产生重复订单。文件有误时不会做任何更改。",
      )}
      tools={
        <a class="button" href="/admin/template">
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
      <Card title={t("Choose a file", "选择文件")}>
        <Form action="preview" submit={t("Preview", "预览")} upload>
          <Upload
            label={t("File", "文件")}
            accept=".csv,.tsv,.txt,.xlsx,.jsonl"
            hint={t(
              "Shopify's order export or the template, as CSV or XLSX; or JSON Lines. Up to 20 MB.",
              "Shopify 订单导出文件或模板（CSV、XLSX），或 JSON Lines，最大 20 MB。",
            )}
          />
          <div class="columns">
            <Select
              name="dateOrder"
              label={t("How to read 01/02/2026", "如何理解 01/02/2026")}
              options={[
                ["", t("Refuse it", "拒绝导入")],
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
        </Form>
      </Card>
    </Layout>
  ),
  actions: {
    preview: {
      async run(visit, { fields, files: [file] }) {
        if (!file) throw new InputError("Choose a file", "请选择文件");
        const bytes = Buffer.from(await file.arrayBuffer());
        const report = await runImport(visit, file.name, bytes, fields, true);
        return {
          result: (
            <Preview report={report} carried={{ ...fields, name: file.name, content: bytes.toString("base64") }} />
          ),
        };
      },
    },
    save: {
      async run(visit, { fields }) {
        const report = await runImport(
          visit,
          fields.name ?? "",
          Buffer.from(fields.content ?? "", "base64"),
          fields,
          false,
        );
        return { result: describeImport(report, siteLanguage()).map((line) => <p>{line}</p>) };
      },
    },
  },
};

/** The file travels back with the form, so that the server keeps nothing between preview and import. */
function Preview({ report, carried }: { report: ImportReport; carried: Fields }): Html {
  return (
    <>
      <h3>{t("Nothing is saved yet. Importing would give:", "尚未保存。导入后的结果：")}</h3>
      {describeImport(report, siteLanguage()).map((line) => (
        <p>{line}</p>
      ))}
      <Table
        rows={report.sample}
        empty=""
        columns={[
          [t("Order", "订单"), ({ id }) => id],
          [t("Customer", "客户"), ({ customerId }) => customerId ?? "–"],
          [t("Placed", "下单时间"), ({ placedAt }) => <Time at={placedAt} />],
          [
            t("Items", "商品"),
            ({ items, currency }) =>
              items
                .map(({ name, quantity, paidMinor }) => `${name} × ${quantity}: ${formatMoney(paidMinor, currency)}`)
                .join("; "),
          ],
        ]}
      />
      <Form action="save" submit={t("Import", "导入")} upload>
        {Object.entries(carried).map(([name, value]) => (
          <Hidden name={name} value={value} />
        ))}
      </Form>
    </>
  );
}

export const templatePage: Page = {
  path: "/template",
  rights: ["administer"],
  show: async () => download("orders-template.csv", "text/csv", stringify(templateRows(siteLanguage()), { bom: true })),
};
