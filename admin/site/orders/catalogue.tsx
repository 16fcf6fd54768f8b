import { stringify } from "csv-stringify/sync";
import { changeSettings } from "../../../core/merchants/merchants.ts";
import { catalogueTemplate } from "../../../core/shop/catalogue/file.ts";
import { type CatalogueReport, describeCatalogueImport, importCatalogue } from "../../../core/shop/catalogue/import.ts";
import { optionValues, productName, type Variant } from "../../../core/shop/catalogue/product.ts";
import { merged } from "../../../core/shop/catalogue/save.ts";
import { searchProducts } from "../../../core/shop/catalogue/search.ts";
import { FileRefused } from "../../../core/shop/import/faults.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { done, download, type Page } from "../routing.tsx";
import { Check, Field, Filter, Form, Hidden, Upload } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, More, Pager, paging, Table } from "../ui/parts.tsx";
import { type Fields, type Html, may, siteLanguage, t, type Visit } from "../visit.ts";
import { fileIn, withFile } from "./import-fields.ts";

const PREVIEWED = 10;

export const cataloguePage: Page = {
  path: "/catalogue",
  rights: ["read_cases", "administer"],
  async show({ within, merchant, query: { find } }) {
    const products = await within((tx) => searchProducts(tx, { find, ...paging() }));
    return (
      <Layout
        title={t("Catalogue", "商品目录")}
        lead={t(
          "What buyers can order or take in an exchange, at list prices.",
          "买家可以订购或换货的商品，及其目录价。",
        )}
        tools={
          may("administer") && (
            <a class="button" href="/admin/catalogue/template" data-turbo="false">
              {t("Download the template", "下载模板")}
            </a>
          )
        }
      >
        {may("administer") && (
          <div class="card">
            <More title={t("Import products", "导入商品")} actions={["preview", "save"]}>
              <Form action="preview" submit={t("Preview", "预览")} upload>
                <Upload
                  label={t("File", "文件")}
                  accept=".csv,.tsv,.txt,.xlsx"
                  hint={t(
                    "The template or Shopify's product export, as CSV or XLSX, up to 20 MB.",
                    "模板或 Shopify 商品导出文件，CSV 或 XLSX 格式，最大 20 MB。",
                  )}
                />
              </Form>
            </More>
            <More title={t("What buyers are told of stock", "买家能看到的库存信息")} actions={["stock"]}>
              <Form action="stock" submit={t("Save", "保存")} edits>
                <Check
                  name="showsStock"
                  label={t(
                    "Tell them the number, and not only whether there are enough",
                    "告知具体数量，而不只是够不够",
                  )}
                  checked={merchant.settings.showsStock}
                />
              </Form>
            </More>
          </div>
        )}
        <Filter>
          <Field name="find" label={t("Name or variant id", "商品名称或规格编号")} />
        </Filter>
        <div class="card">
          <VariantTable rows={products.flatMap(({ variants }) => variants)} />
        </div>
        <Pager shown={products.length} />
      </Layout>
    );
  },
  actions: {
    preview: {
      right: "administer",
      harmless: true,
      async run(visit, { fields: { encoding }, files: [file] }) {
        if (!file) throw new InputError("Choose a file", "请选择文件");
        const fields = await withFile({ encoding }, file);
        try {
          const report = await importing(visit, fields, true);
          return { result: <Preview report={report} fields={fields} currency={visit.merchant.currency} /> };
        } catch (error) {
          if (!(error instanceof FileRefused)) throw error;
          return { result: <Refusal name={file.name} faults={error.faults} /> };
        }
      },
    },
    stock: {
      right: "administer",
      async run({ within, actor }, { fields }) {
        await within((tx) => changeSettings(tx, actor, { showsStock: Boolean(fields.showsStock) }));
        return fields.showsStock
          ? done("Buyers now see stock figures.", "买家现在可以看到库存数量。")
          : done("Buyers no longer see stock figures.", "买家不再看到库存数量。");
      },
    },
    save: {
      right: "administer",
      async run(visit, { fields }) {
        const { added, changed } = await importing(visit, fields, false);
        return done(
          `Imported the catalogue: ${added} added and ${changed} changed.`,
          `已导入商品目录：新增 ${added} 件，变更 ${changed} 件。`,
        );
      },
    },
  },
};

export const catalogueTemplatePage: Page = {
  path: "/catalogue/template",
  rights: ["administer"],
  show: async () =>
    download("catalogue-template.csv", "text/csv", stringify(catalogueTemplate(siteLanguage()), { bom: true })),
};

function importing({ store, actor, merchant }: Visit, fields: Fields, dryRun: boolean): Promise<CatalogueReport> {
  return importCatalogue(store, actor, merchant.id, fileIn(fields), { dryRun, encoding: fields.encoding || undefined });
}

export function Refusal({ name, faults }: { name: string; faults: InputError[] }): Html {
  return (
    <div class="alert" role="alert">
      <p>{t(`${name} cannot be imported, and nothing was changed.`, `${name} 无法导入，没有做任何更改。`)}</p>
      <ul>
        {faults.map((fault) => (
          <li>{fault.in(siteLanguage())}</li>
        ))}
      </ul>
    </div>
  );
}

function Preview({ report, fields, currency }: { report: CatalogueReport; fields: Fields; currency: string }): Html {
  const rows = report.products
    .slice(0, PREVIEWED)
    .flatMap((product) => merged(product, undefined, new Set(), currency).variants.slice(0, PREVIEWED));
  return (
    <Card
      title={t(`Preview of ${fields.name}`, `${fields.name} 的预览`)}
      note={t("Nothing is saved yet.", "尚未保存。")}
    >
      {describeCatalogueImport(report, siteLanguage()).map((line) => (
        <p>{line}</p>
      ))}
      <VariantTable rows={rows} />
      <Form action="save" submit={t("Import", "导入")}>
        <Hidden name="name" value={fields.name} />
        <Hidden name="encoding" value={fields.encoding} />
        <Hidden name="content" value={fields.content} />
      </Form>
    </Card>
  );
}

function VariantTable({ rows }: { rows: Variant[] }): Html {
  return (
    <Table
      rows={rows}
      empty={t("No products here.", "这里没有商品。")}
      columns={[
        [t("Product", "商品"), (variant) => productName(variant, siteLanguage())],
        [t("Options", "规格"), (variant) => optionValues(variant, siteLanguage()) || "–"],
        [t("Variant id", "规格编号"), ({ id }) => id],
        [t("Category", "类别"), ({ category }) => category ?? "–"],
        [
          t("Price", "价格"),
          ({ priceMinor, currency, unit }) => `${formatMoney(priceMinor, currency)}${unit ? ` / ${unit}` : ""}`,
        ],
        [t("Lead time in days", "交货天数"), ({ leadDays }) => leadDays ?? "–"],
        [
          t("Stock", "库存"),
          ({ available, stock }) =>
            available ? (
              <Badge tone="good">{stock || t("Available", "有货")}</Badge>
            ) : (
              <Badge>{t("Sold out", "无货")}</Badge>
            ),
        ],
      ]}
    />
  );
}
