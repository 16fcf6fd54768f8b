import { changeBusiness } from "../../../core/merchants/merchants.ts";
import { markStep } from "../../../core/merchants/set-up.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { countOrders } from "../../../core/reports/counts.ts";
import { searchProducts } from "../../../core/shop/catalogue/search.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done } from "../routing.tsx";
import { Field, Form, Select } from "../ui/forms.tsx";
import { siteLanguage, t } from "../visit.ts";
import { stepPage } from "./frame.tsx";
import { addressOfStep } from "./steps.ts";

async function holdsAmounts(tx: Tx): Promise<boolean> {
  return (await countOrders(tx)) + (await searchProducts(tx, { limit: 1, offset: 0 })).length > 0;
}

export const businessStep = stepPage(
  "business",
  async ({ merchant, within }) => {
    const { name, currency, timeZone, language, settings } = merchant;
    const isGuessed = settings.setUpSteps.start && settings.setUpSteps.business !== "done";
    const isFixed = await within(holdsAmounts);
    const names = new Intl.DisplayNames(siteLanguage(), { type: "currency" });
    const currencies = new Set([currency, ...(isFixed ? [] : Intl.supportedValuesOf("currency"))]);
    const zones = new Set([timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
    return (
      <div class="card stack">
        <Form action="save" submit={t("Save and continue", "保存并继续")} edits>
          <Field name="name" label={t("Name of the business", "企业名称")} value={isGuessed ? "" : name} required />
          <div class="columns">
            <Select
              name="currency"
              label={t("Currency", "币种")}
              value={currency}
              options={[...currencies].sort().map((code) => [code, `${code} · ${names.of(code)}`])}
              hint={t("It cannot change once there are orders or products.", "导入订单或商品之后不能再改。")}
            />
            <Select
              name="timeZone"
              label={t("Time zone", "时区")}
              value={timeZone}
              options={[...zones].sort().map((zone) => [zone, zone.replaceAll("_", " ")])}
              hint={t("Days, such as those of a return window, are counted in it.", "退货期限等天数按这个时区计算。")}
            />
          </div>
          <Select
            name="language"
            label={t("Your staff's language in Slack", "员工在 Slack 中使用的语言")}
            value={language}
            options={[
              ["en", "English"],
              ["zh", "中文"],
            ]}
            hint={t(
              "Customers are answered in the language that they write in.",
              "客户用哪种语言提问，就用哪种语言回答。",
            )}
          />
        </Form>
      </div>
    );
  },
  {
    save: {
      run: ({ within, actor, merchant }, { fields }) =>
        within(async (tx) => {
          if (fields.currency !== merchant.currency && (await holdsAmounts(tx)))
            throw new InputError(
              `There are orders or products already, so the currency stays ${merchant.currency}.`,
              `已经有订单或商品，币种只能保持为 ${merchant.currency}。`,
            ).on("currency");
          await changeBusiness(tx, actor, fields);
          await markStep(tx, "business", "done");
          return done("Saved your business.", "已保存企业信息。", addressOfStep("slack"));
        }),
    },
  },
);
