import { type Company, findCompany } from "../../../core/customers/companies/lookups.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { variantsByIds } from "../../../core/shop/catalogue/lookups.ts";
import { variantName } from "../../../core/shop/catalogue/product.ts";
import { identifyVariant } from "../../../core/shop/catalogue/search.ts";
import { FileRefused } from "../../../core/shop/import/faults.ts";
import { describePriceImport, importPrices } from "../../../core/shop/prices/file.ts";
import { listPrices, priceSchema, removePrices, savePrices } from "../../../core/shop/prices/lists.ts";
import type { AccountPrice } from "../../../core/shop/prices/tables.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { formatMoney, parseMoney } from "../../../core/values/money.ts";
import { Refusal } from "../orders/catalogue.tsx";
import { fileIn, withFile } from "../orders/import-fields.ts";
import { done, type FormHandler, found } from "../routing.tsx";
import { Field, Form, Upload, wholeNumberIn } from "../ui/forms.tsx";
import { Card, More, Pager, paging, Table } from "../ui/parts.tsx";
import { type Html, may, siteLanguage, t } from "../visit.ts";

const fromLabel = (): string => t("From quantity", "起订量");

export const priceActions: Record<string, FormHandler> = {
  price: {
    right: "administer",
    run: ({ within, actor, id }, { fields }) =>
      within(async (tx) => {
        const variant = await identifyVariant(tx, fields.product ?? "");
        const price = parseInput(priceSchema, {
          companyId: found(await findCompany(tx, id)).id,
          variantId: variant.id,
          fromQuantity: wholeNumberIn(fields.from || "1", fromLabel(), 1, 999_999),
          priceMinor: parseMoney(fields.price ?? "", variant.currency),
        });
        await savePrices(tx, actor, [price], { keepsBreaks: true });
        return done(`Set the price of ${variantName(variant, "en")}.`, `已设置${variantName(variant, "zh")}的价格。`);
      }),
  },
  unprice: {
    right: "administer",
    async run({ within, actor, id }, { fields }) {
      const [, from, variantId] = found(fields.about?.match(/^([1-9]\d{0,5}) (.+)$/s) ?? undefined);
      await within((tx) => removePrices(tx, actor, { companyId: id, variantId, fromQuantity: Number(from) }));
      return done("Removed the price.", "已删除该价格。");
    },
  },
  prices: {
    right: "administer",
    async run({ store, actor, merchant, id }, { fields: { encoding }, files: [file] }) {
      if (!file) throw new InputError("Choose a file", "请选择文件");
      const options = { companyId: id, encoding: encoding || undefined };
      try {
        const report = await importPrices(store, actor, merchant.id, fileIn(await withFile({}, file)), options);
        return { result: <p>{describePriceImport(report, siteLanguage()).join(" ")}</p> };
      } catch (error) {
        if (!(error instanceof FileRefused)) throw error;
        return { result: <Refusal name={file.name} faults={error.faults} /> };
      }
    },
  },
};

export async function pricesCard(tx: Tx, company: Company): Promise<Html> {
  const prices = await listPrices(tx, { companyId: company.id }, paging());
  const listed = await variantsByIds(
    tx,
    prices.map(({ variantId }) => variantId),
  );
  const rows = prices.map((price) => ({ ...price, variant: listed.find(({ id }) => id === price.variantId) }));
  const remove = ({ variantId, fromQuantity }: AccountPrice): Html | false =>
    may("administer") && (
      <Form
        action="unprice"
        about={`${fromQuantity} ${variantId}`}
        submit={t("Remove", "删除")}
        tone="plain"
        keepsQuery
      />
    );
  return (
    <Card
      title={t("Prices", "协议价")}
      note={t(
        "Each of its customers pays these in place of the list price, and no other buyer sees them.",
        "公司的每位客户都按这些价格而非目录价下单，其他买家看不到。",
      )}
    >
      <Table
        rows={rows}
        empty={t("It pays list prices.", "按目录价下单。")}
        columns={[
          [
            t("Product", "商品"),
            ({ variant, variantId }) => (
              <>
                {variant && variantName(variant, siteLanguage())} <small>{variantId}</small>
              </>
            ),
          ],
          [fromLabel(), ({ fromQuantity }) => fromQuantity],
          [t("Price", "价格"), ({ priceMinor, currency }) => formatMoney(priceMinor, currency)],
          [
            t("List price", "目录价"),
            ({ variant }) => (variant ? formatMoney(variant.priceMinor, variant.currency) : "–"),
          ],
          [t("Change", "操作"), (price) => remove(price) || "–"],
        ]}
      />
      <Pager shown={prices.length} />
      {may("administer") && (
        <>
          <More title={t("Set a price", "设置协议价")} actions={["price"]}>
            <Form action="price" submit={t("Set the price", "设置价格")} inline>
              <Field name="product" label={t("Product's name or variant id", "商品名称或规格编号")} required />
              <Field name="from" label={fromLabel()} value="1" />
              <Field name="price" label={t("Price of each", "单价")} required />
            </Form>
          </More>
          <More title={t("Import a price list", "导入价目表")} actions={["prices"]}>
            <Form action="prices" submit={t("Import", "导入")} upload>
              <Upload
                label={t("File", "文件")}
                accept=".csv,.tsv,.txt,.xlsx"
                hint={t(
                  "CSV or XLSX, with the columns variant_id, price and, for breaks, from_quantity.",
                  "CSV 或 XLSX，包含“规格编号”“价格”两列；阶梯价另加“起订量”。",
                )}
              />
            </Form>
          </More>
        </>
      )}
    </Card>
  );
}
