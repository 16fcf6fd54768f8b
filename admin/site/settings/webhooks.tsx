import { countUndelivered, listDeliveries, replay } from "../../../core/connectors/webhooks/deliveries.ts";
import { checkedUrl } from "../../../core/connectors/webhooks/networks.ts";
import {
  addEndpoint,
  listEndpoints,
  removeEndpoint,
  type WebhookEndpoint,
} from "../../../core/merchants/webhooks/endpoints.ts";
import { emitTo, type WebhookEvent } from "../../../core/merchants/webhooks/events.ts";
import type { Delivery } from "../../../core/merchants/webhooks/tables.ts";
import { done, found, type Page, uuidIn } from "../routing.tsx";
import { Field, Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Badge, Card, LinkTo, Pager, paging, Table, Time } from "../ui/parts.tsx";
import { type Html, t } from "../visit.ts";

export const webhooksPage: Page = {
  path: "/settings/webhooks",
  rights: ["administer"],
  show: ({ within }) =>
    within(async (tx) => {
      const endpoints = await listEndpoints(tx);
      return (
        <Layout
          title={t("Webhooks", "Webhook")}
          lead={t(
            "Tell your own systems of proposals, decisions, results and hand-offs. Events hold ids and amounts, never anyone's words.",
            "把申请、审批、结果和转人工通知给您自己的系统。事件只含编号和金额，不含任何人写的内容。",
          )}
        >
          <Endpoints endpoints={endpoints} />
          <Deliveries
            endpoints={endpoints}
            rows={await listDeliveries(tx, paging())}
            undelivered={await countUndelivered(tx)}
          />
        </Layout>
      );
    }),
  actions: {
    add: {
      async run({ within, actor, webhookNetworks = [] }, { fields }) {
        const url = await checkedUrl(fields.url ?? "", webhookNetworks);
        const { secret } = await within((tx) => addEndpoint(tx, actor, url));
        return {
          result: (
            <p>
              <code class="copy">{secret}</code>{" "}
              {t(
                "Your system checks signatures with this secret. Copy it now: it is not shown again.",
                "您的系统用这个密钥校验签名。请立即复制，之后不会再显示。",
              )}
            </p>
          ),
        };
      },
    },
    test: {
      run: ({ within }, { fields }) =>
        within(async (tx) => {
          const { id } = found((await listEndpoints(tx)).find((endpoint) => endpoint.id === fields.about));
          await emitTo(tx, id, { type: "webhook.test", data: {} });
          return done("A test event is on its way.", "测试事件正在发送。");
        }),
    },
    remove: {
      async run({ within, actor }, { fields }) {
        await within((tx) => removeEndpoint(tx, actor, uuidIn(fields.about)));
        return done("The address is removed, and gets no more events.", "已移除该地址，不再向它发送事件。");
      },
    },
    replay: {
      async run({ within, actor }, { fields }) {
        await within((tx) => replay(tx, actor, uuidIn(fields.about)));
        return done("The event is being sent again.", "正在重新发送该事件。");
      },
    },
    "replay-all": {
      async run({ within, actor }) {
        await within((tx) => replay(tx, actor));
        return done("The undelivered events are being sent again.", "正在重新发送未送达的事件。");
      },
    },
  },
};

/** Without a password or query, which may be secret. */
function shownAddress({ url }: WebhookEndpoint): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

function Endpoints({ endpoints }: { endpoints: WebhookEndpoint[] }): Html {
  return (
    <Card title={t("Addresses", "接收地址")}>
      <Table
        rows={endpoints}
        empty={t("No address gets events yet.", "还没有接收地址。")}
        columns={[
          [t("Address", "地址"), shownAddress],
          ["", ({ id }) => <Form action="test" about={id} submit={t("Send a test", "发送测试")} tone="plain" />],
          [
            "",
            (endpoint) => (
              <Form
                action="remove"
                about={endpoint.id}
                submit={t("Remove", "移除")}
                tone="danger"
                confirm={t(
                  `Remove ${shownAddress(endpoint)}? Its events go too, even those not yet delivered.`,
                  `移除 ${shownAddress(endpoint)}？它的事件会一并删除，包括尚未送达的。`,
                )}
              />
            ),
          ],
        ]}
      />
      <Form action="add" submit={t("Add", "添加")} inline>
        <Field name="url" label={t("New address (https://…)", "新地址（https://…）")} required />
      </Form>
    </Card>
  );
}

function Deliveries(props: { endpoints: WebhookEndpoint[]; rows: Delivery[]; undelivered: number }): Html {
  const { endpoints, rows, undelivered } = props;
  const addresses = new Map(endpoints.map((endpoint) => [endpoint.id, shownAddress(endpoint)]));
  return (
    <Card title={t("Events of the last 30 days", "最近 30 天的事件")}>
      {undelivered > 0 && (
        <Form
          action="replay-all"
          submit={t(`Send the ${undelivered} undelivered now`, `立即发送 ${undelivered} 个未送达的事件`)}
        />
      )}
      <Table
        rows={rows}
        empty={t("Nothing has been sent.", "还没有发送过事件。")}
        columns={[
          [t("When", "时间"), ({ at }) => <Time at={at} />],
          [t("Event", "事件"), ({ event }) => <code>{event.type}</code>],
          [t("About", "相关"), ({ event }) => <Subject event={event} />],
          [t("To", "发往"), ({ endpointId }) => addresses.get(endpointId)],
          [t("Result", "结果"), (delivery) => <Result {...delivery} />],
          ["", ({ id }) => <Form action="replay" about={id} submit={t("Send again", "重新发送")} tone="plain" />],
        ]}
      />
      <Pager shown={rows.length} />
    </Card>
  );
}

function Subject({ event: { type, data } }: { event: WebhookEvent }): Html {
  if (type === "webhook.test") return <span>–</span>;
  return type === "case.handed_off" ? (
    <LinkTo section="cases" id={data.caseId}>
      {t("The case", "查看会话")}
    </LinkTo>
  ) : (
    <LinkTo section="actions" id={data.actionId}>
      {data.orderId ?? t("The request", "查看申请")}
    </LinkTo>
  );
}

function Result({ status, attempts, dueAt, httpStatus, silence }: Delivery): Html {
  if (status === "delivered") return <Badge tone="good">{t("Delivered", "已送达")}</Badge>;
  if (attempts === 0) return <Badge tone="waiting">{t("On its way", "发送中")}</Badge>;
  const silences = {
    timeout: t("No answer in time.", "对方没有及时响应。"),
    unreachable: t("No connection.", "无法连接。"),
    private_network: t("That network is not allowed.", "该网络未被放行。"),
  };
  return (
    <>
      {status === "failed" ? (
        <Badge tone="bad">{t("Given up", "已放弃")}</Badge>
      ) : (
        <Badge tone="waiting">
          {t("Next try", "下次重试")} <Time at={dueAt} />
        </Badge>
      )}{" "}
      {silence ? silences[silence] : t(`It answered HTTP ${httpStatus}.`, `对方返回 HTTP ${httpStatus}。`)}
    </>
  );
}
