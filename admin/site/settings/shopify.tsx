import { disconnectShop } from "../../../core/approvals/execution/disconnect-shop.ts";
import { connectShopify } from "../../../core/connectors/shopify/connect.ts";
import { hasScope } from "../../../core/connectors/shopify/grants.ts";
import type { ConnectionState } from "../../../core/connectors/shopify/shop.ts";
import { gapsIn, type ShopStatus, shopStatus } from "../../../core/connectors/shopify/status.ts";
import { hastenSync, wakeShopSync } from "../../../core/connectors/shopify/sync/sync.ts";
import { SCOPE_USES, troubleText } from "../../../core/wording/staff/shopify.ts";
import { done, type Page } from "../routing.tsx";
import { Check, Field, Form, Hidden } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Live } from "../ui/live.tsx";
import { Alert, Badge, Card, Facts, LinkTo, More, Table, Time } from "../ui/parts.tsx";
import { type Html, siteLanguage, t } from "../visit.ts";

export const shopifyPage: Page = {
  path: "/settings/shopify",
  rights: ["administer"],
  show: ({ within }) =>
    within(async (tx) => {
      const status = await shopStatus(tx);
      return (
        <Layout
          title="Shopify"
          lead={t(
            "Keep orders, products and companies in step with your shop, and carry out approved actions there.",
            "让订单、商品和公司与店铺保持同步，并在店铺中执行已批准的操作。",
          )}
        >
          {status ? (
            <>
              <Live />
              <Sync {...status} />
              <Faults {...status} />
              <div data-live="access">
                <Access connection={status.connection} />
              </div>
              <Connected connection={status.connection} />
            </>
          ) : (
            <Setup />
          )}
        </Layout>
      );
    }),
  actions: {
    connect: {
      async run({ store, shopifyUrl: apiUrl, actor, merchant, within }, { fields }) {
        const request = { ...fields, takesTestOrders: Boolean(fields.takesTestOrders) };
        await connectShopify({ store, apiUrl }, actor, merchant.id, request);
        await within(wakeShopSync);
        return done("Shopify is connected, and a sync has begun.", "已连接 Shopify，并已开始同步。");
      },
    },
    sync: {
      run: ({ within }) =>
        within(async (tx) => {
          await hastenSync(tx);
          await wakeShopSync(tx);
          return done("A sync has begun.", "已开始同步。");
        }),
    },
    disconnect: {
      async run({ within, actor }) {
        await within((tx) => disconnectShop(tx, actor));
        return done("Shopify is disconnected. Its orders stay.", "已断开 Shopify，订单仍然保留。");
      },
    },
  },
};

function State({ connection: { trouble, syncedAt } }: { connection: ConnectionState }): Html {
  if (trouble) return <Badge tone="bad">{t("Cannot be read", "无法读取")}</Badge>;
  return syncedAt ? (
    <Badge tone="good">{t("Synced", "已同步")}</Badge>
  ) : (
    <Badge tone="waiting">{t("First sync", "首次同步中")}</Badge>
  );
}

function Setup(): Html {
  return (
    <Card title={t("Connect your shop", "连接店铺")}>
      <ol>
        <li>
          {t(
            "In Shopify's Dev Dashboard, create an app in the shop's own organisation.",
            "在 Shopify 的 Dev Dashboard 中，用店铺所属的组织创建一个应用。",
          )}
        </li>
        <li>
          {t(
            "Give a version these scopes, release it, and install it on the shop:",
            "为应用版本添加以下权限，发布后安装到店铺：",
          )}{" "}
          <code class="copy">{Object.keys(SCOPE_USES).join(", ")}</code>
        </li>
        <li>{t("Copy the client ID and secret from the app's settings.", "从应用的设置页复制客户端 ID 和密钥。")}</li>
      </ol>
      <CredentialsForm />
    </Card>
  );
}

function CredentialsForm({ connection }: { connection?: ConnectionState }): Html {
  return (
    <Form action="connect" submit={connection ? t("Check and save", "验证并保存") : t("Connect", "连接")}>
      <div class="columns">
        {connection ? (
          <Hidden name="domain" value={connection.domain} />
        ) : (
          <Field name="domain" label={t("Shop address", "店铺地址")} hint="example.myshopify.com" required />
        )}
        <Field name="clientId" label={t("Client ID", "客户端 ID")} />
        <Field
          type="password"
          name="clientSecret"
          label={t("Client secret", "客户端密钥")}
          hint={t("Stored encrypted.", "加密保存。")}
        />
        <Field
          type="password"
          name="accessToken"
          label={t("Or an older app's access token", "或旧版应用的访问令牌")}
          hint={t(
            "In place of the client ID. Add the app's secret to get webhooks.",
            "代替客户端 ID。如需 Webhook，请同时填写应用密钥。",
          )}
        />
      </div>
      <Check
        name="takesTestOrders"
        label={t("Sync test orders too, as on a development store", "同时同步测试订单（适用于开发店铺）")}
        checked={connection?.takesTestOrders}
      />
    </Form>
  );
}

function Sync({ connection, counts: { listed, waiting, saved, testsLeftOut } }: ShopStatus): Html {
  const { trouble, syncedAt, listedUpTo, webhookUrl, grants, domain } = connection;
  const [read, more] = [listed - waiting, listedUpTo ? "+" : ""];
  const progress = t(`Read ${read} of ${listed}${more} orders.`, `已读取 ${read} / ${listed}${more} 个订单。`);
  return (
    <Card title={t("Sync", "同步")}>
      <div class="stack" data-live="sync">
        {trouble && (
          <Alert>
            {troubleText(trouble)[siteLanguage()]}{" "}
            {t(
              "Until it can be read, answers say how old a record is, and approved actions wait.",
              "恢复之前，回复会注明记录的更新时间，已批准的操作会等待。",
            )}
          </Alert>
        )}
        {!trouble && (!syncedAt || waiting > 0) && (
          <p role="status">
            <progress max={listed || 1} value={read} aria-label={t("Orders read", "已读取的订单")} />{" "}
            {listed > 0 ? progress : t("Listing the orders.", "正在列出订单。")}{" "}
            {t("It goes on if you leave.", "离开本页不影响同步。")}
          </p>
        )}
        <Facts
          rows={[
            [
              t("Shop", "店铺"),
              <>
                {`${grants.shopName} · ${domain}`} <State connection={connection} />
              </>,
            ],
            [t("Last synced", "上次同步"), syncedAt && <Time at={syncedAt} />],
            [t("Orders", "订单"), String(saved)],
            [t("Test orders left out", "未同步的测试订单"), testsLeftOut > 0 && String(testsLeftOut)],
            [
              t("Changes arrive", "更新方式"),
              webhookUrl
                ? t("By webhook, and by asking every minute", "Webhook 推送，并且每分钟查询一次")
                : t("By asking every minute", "每分钟查询一次"),
            ],
          ]}
        />
      </div>
      <Form action="sync" submit={t("Sync now", "立即同步")} tone="plain" />
    </Card>
  );
}

function Faults({ faults, counts }: ShopStatus): Html {
  if (faults.length === 0) return <div data-live="faults" hidden />;
  return (
    <div data-live="faults">
      <Card
        title={t(`Orders that could not be read (${counts.faults})`, `无法读取的订单（${counts.faults}）`)}
        note={t(
          "Any copy that Qinghe has stays as it was. The other orders are not held up.",
          "青禾已有的记录保持不变，其他订单不受影响。",
        )}
      >
        <Table
          rows={faults}
          empty=""
          columns={[
            [t("Order", "订单"), ({ name, orderId }) => (orderId ? <LinkTo section="orders" id={orderId} /> : name)],
            [t("Why", "原因"), ({ fault }) => fault?.[siteLanguage()]],
          ]}
        />
      </Card>
    </div>
  );
}

function Access({ connection: { grants } }: { connection: ConnectionState }): Html {
  const gaps = gapsIn(grants);
  const can = (may: boolean | null): Html =>
    may === null ? (
      <Badge>{t("No order to try yet", "还没有订单可供验证")}</Badge>
    ) : (
      <Badge tone={may ? "good" : "bad"}>{may ? t("Can be read", "可以读取") : t("Cannot be read", "无法读取")}</Badge>
    );
  return (
    <Card
      title={t("What the app may do", "应用的权限")}
      note={
        gaps.some(({ scope }) => scope) &&
        t(
          "Add a scope in the Dev Dashboard, and approve it in the shop. The next sync notices.",
          "请在 Dev Dashboard 中添加权限，并在店铺中确认，下次同步时即会生效。",
        )
      }
    >
      <Facts
        rows={[
          [t("Buyers' e-mail addresses", "买家邮箱"), can(grants.readsBuyers)],
          [t("Orders past 60 days", "60 天以前的订单"), can(hasScope(grants, "read_all_orders"))],
          [
            t("B2B companies", "B2B 公司"),
            grants.readsCompanies ? can(true) : <Badge>{t("Not available", "不可用")}</Badge>,
          ],
        ]}
      />
      {gaps
        .filter(({ scope }) => !scope)
        .map((gap) => (
          <Alert>{gap[siteLanguage()]}</Alert>
        ))}
      <Table
        rows={gaps.filter(({ scope }) => scope)}
        empty={t("No scope is missing.", "所需权限齐全。")}
        columns={[
          [t("Missing scope", "缺少的权限"), ({ scope }) => <code>{scope}</code>],
          [t("Without it", "影响"), (gap) => gap[siteLanguage()]],
        ]}
      />
    </Card>
  );
}

function Connected({ connection }: { connection: ConnectionState }): Html {
  return (
    <Card title={t("Connection", "连接")}>
      <More title={t("Change the credentials", "更换凭据")} actions={["connect"]}>
        <CredentialsForm connection={connection} />
      </More>
      <Form
        action="disconnect"
        submit={t("Disconnect", "断开连接")}
        tone="danger"
        confirm={t(
          `Disconnect ${connection.domain}? Its orders stay, but are no longer updated or refunded there. What is approved but not begun will need approving again.`,
          `断开 ${connection.domain}？订单会保留，但不再更新，也不再通过店铺退款。已批准但尚未执行的申请需要重新审批。`,
        )}
      />
    </Card>
  );
}
