import { findConnection } from "../../../core/connectors/shopify/shop.ts";
import { type ApiKey, issueApiKey, listApiKeys, revokeApiKey } from "../../../core/merchants/api-keys.ts";
import { listChannels } from "../../../core/merchants/channels.ts";
import { findInstallation } from "../../../core/merchants/installations.ts";
import { changeLanguage, changeSettings } from "../../../core/merchants/merchants.ts";
import { choosePayments } from "../../../core/merchants/payments.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { parseMoney, toDecimal } from "../../../core/values/money.ts";
import { type Page, uuidIn } from "../routing.tsx";
import { Field, Form, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, Table, Time } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";
import { Hours, saveHours } from "./hours.tsx";
import { FileReading, Limits, limitActions } from "./limits.tsx";
import { ShopifySummary } from "./shopify.tsx";
import { SlackSettings, slackActions } from "./slack.tsx";

export const settingsPage: Page = {
  path: "/settings",
  rights: ["administer"],
  show: ({ within, merchant }) =>
    within(async (tx) => (
      <Layout title={t("Settings", "设置")} lead={`${merchant.id} · ${merchant.currency} · ${merchant.timeZone}`}>
        <SlackSettings installation={await findInstallation(tx)} bound={await listChannels(tx)} />
        <StaffLanguage />
        <ShopifySummary connection={await findConnection(tx)} />
        <Payments />
        <Hours />
        <Limits />
        <FileReading />
        <ApiKeys keys={await listApiKeys(tx)} />
      </Layout>
    )),
  actions: {
    ...slackActions,
    ...limitActions,
    hours: saveHours,
    language: { run: ({ within, actor }, { fields }) => within((tx) => changeLanguage(tx, actor, fields.language)) },
    payments: {
      run: (
        { within, actor, merchant },
        { fields: { provider = null, threshold, orderThreshold, prices, stripeKey, webhookSecret } },
      ) =>
        within(async (tx) => {
          await choosePayments(tx, actor, { provider, stripeKey, webhookSecret });
          await changeSettings(tx, actor, {
            twoApproversAboveMinor: threshold ? parseMoney(threshold, merchant.currency) : null,
            twoOrderApproversAboveMinor: orderThreshold ? parseMoney(orderThreshold, merchant.currency) : null,
            pricesIncludeTax: prices ? prices === "with_tax" : null,
          });
        }),
    },
    key: {
      async run({ within, actor }, { fields }) {
        const key = await within(async (tx) => {
          if ((await listApiKeys(tx)).some(({ name }) => name === fields.name))
            throw new InputError(
              "A key already has this name. Choose another, so that you can tell them apart.",
              "已有同名的密钥。请换一个名称，以便区分。",
            ).on("name");
          return issueApiKey(tx, actor, fields.name ?? "");
        });
        return {
          result: (
            <p>
              <code class="copy">{key}</code> {t("Copy it now: it is not shown again.", "请立即复制，之后不会再显示。")}
            </p>
          ),
        };
      },
    },
    revoke: { run: ({ within, actor }, { fields }) => within((tx) => revokeApiKey(tx, actor, uuidIn(fields.about))) },
  },
};

function StaffLanguage(): Html {
  return (
    <Card
      title={t("Staff language", "员工语言")}
      note={t(
        "For cards and App Home, and for a customer whose language is not known. A posted card follows when it next changes.",
        "用于卡片和应用主页；无法判断客户的语言时，也用它回复。已发出的卡片在下次更新时切换。",
      )}
    >
      <Form action="language" submit={t("Save", "保存")} inline edits>
        <Select
          name="language"
          label={t("Language", "语言")}
          value={currentVisit().merchant.language}
          options={[
            ["en", "English"],
            ["zh", "中文"],
          ]}
        />
      </Form>
    </Card>
  );
}

function Payments(): Html {
  const {
    merchant: { id, currency, settings },
    publicUrl,
  } = currentVisit();
  const decimal = (minor: number | null): string => (minor === null ? "" : toDecimal(minor, currency));
  return (
    <Card
      title={t("Paying refunds", "退款支付")}
      note={t(
        "Changing the provider voids waiting proposals, and quotes them again.",
        "更换支付渠道会作废等待中的申请，并重新试算。",
      )}
    >
      <Form action="payments" submit={t("Save", "保存")} edits>
        <div class="columns">
          <Select
            name="provider"
            label={t("Provider", "支付渠道")}
            value={settings.provider}
            hint={t(
              "A connected Shopify shop refunds its own orders where it can, unless this is Simulated.",
              "已连接的 Shopify 店铺会尽量自行为其订单退款，选择“模拟”时除外。",
            )}
            options={[
              ["", t("None: requests go to staff", "未选择：申请转人工")],
              ["manual", t("Manual: staff pay and record it", "手工：员工打款并登记")],
              ["stripe", "Stripe"],
              ["simulated", t("Simulated: no money moves", "模拟：没有真实资金变动")],
            ]}
          />
          <Field
            name="threshold"
            label={`${t("Two approvers above", "超过此金额需两人审批")} (${currency})`}
            value={decimal(settings.twoApproversAboveMinor)}
            hint={t("Empty means that one is always enough.", "留空表示一人即可。")}
          />
          <Field
            name="orderThreshold"
            label={`${t("Two approvers for a new order above", "新订单超过此金额需两人审批")} (${currency})`}
            value={decimal(settings.twoOrderApproversAboveMinor)}
            hint={t("Empty means that one is always enough.", "留空表示一人即可。")}
          />
          <Select
            name="prices"
            label={t("Catalogue prices", "商品目录价格")}
            value={settings.pricesIncludeTax === null ? "" : settings.pricesIncludeTax ? "with_tax" : "before_tax"}
            hint={t("This decides the difference when an item is changed.", "换货或改商品时，据此计算差价。")}
            options={[
              ["", t("Tell from each order", "按每个订单判断")],
              ["with_tax", t("Include tax", "含税")],
              ["before_tax", t("Are before tax", "不含税")],
            ]}
          />
          <Field
            type="password"
            name="stripeKey"
            label={t("Stripe secret key", "Stripe 密钥")}
            hint={t("Leave it empty to keep the saved one.", "留空则保留已保存的密钥。")}
          />
          <Field
            type="password"
            name="webhookSecret"
            label={t("Stripe webhook secret", "Stripe Webhook 密钥")}
            hint={`${t("Of the endpoint", "对应的端点为")} ${publicUrl}/api/v1/stripe/${id}`}
          />
        </div>
      </Form>
    </Card>
  );
}

function ApiKeys({ keys }: { keys: ApiKey[] }): Html {
  return (
    <Card
      title={t("API keys", "API 密钥")}
      note={
        <>
          <a href="/api/v1/openapi.json">{t("What the API can do (OpenAPI)", "API 说明（OpenAPI）")}</a>
          {" · "}
          <a href="/admin/settings/webhooks">{t("Webhooks to your own systems", "发往自有系统的 Webhook")}</a>
        </>
      }
    >
      <Table
        rows={keys}
        empty={t("No key has been issued.", "还没有密钥。")}
        columns={[
          [t("Name", "名称"), ({ name }) => name],
          [t("Issued", "创建时间"), ({ createdAt }) => <Time at={createdAt} />],
          [
            t("Revoke", "吊销"),
            ({ id, name }) => (
              <Form
                action="revoke"
                about={id}
                submit={t("Revoke", "吊销")}
                tone="danger"
                confirm={t(
                  `Revoke “${name}”? Whatever uses this key stops working at once.`,
                  `吊销“${name}”？使用这个密钥的程序会立即失效。`,
                )}
              />
            ),
          ],
        ]}
      />
      <Form action="key" submit={t("Issue a key", "创建密钥")} inline>
        <Field name="name" label={t("What it is for", "用途")} required />
      </Form>
    </Card>
  );
}
