import type { Child } from "hono/jsx";
import { z } from "zod";
import { verify } from "../../../core/approvals/reconciliation/verify.ts";
import { retryEvent } from "../../../core/cases/inbox/events.ts";
import { retryFailed } from "../../../core/cases/outbox/dispatch.ts";
import { retryJob } from "../../../core/platform/jobs/failed-jobs.ts";
import type { JobKind } from "../../../core/platform/jobs/jobs.ts";
import { loadTroubles } from "../../../core/reports/troubles.ts";
import { mismatchWords } from "../../../core/wording/staff/mismatches.ts";
import { ModelAlert } from "../overview/attention.tsx";
import { done, type Page, uuidIn } from "../routing.tsx";
import { faultLabel } from "../ui/faults.ts";
import { Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card, LinkTo, Table, Time } from "../ui/parts.tsx";
import { type Html, siteLanguage, t } from "../visit.ts";

/** The code is for whoever runs Qinghe, who finds it in the log. */
function Cause({ code }: { code: string | null }): Html {
  return (
    <>
      {faultLabel(code)} <code class="soft">{code}</code>
    </>
  );
}

function jobLabel(kind: JobKind): string {
  const recheck = t("Checking waiting refunds again", "重新核对等待中的退款");
  const labels: Partial<Record<JobKind, string>> = {
    intake: t("Taking in a message", "接收消息"),
    deliver: t("Posting to Slack", "发送到 Slack"),
    recheck_order: recheck,
    recheck_refunds: recheck,
    redraw_case: t("Updating a case's card", "更新会话卡片"),
    resume_person: t("Resuming a newly linked customer's request", "继续处理刚关联客户的请求"),
    erase_traces: t("Erasing traces", "删除追踪"),
    advance: t("Working on a request", "处理请求"),
    pay: t("Carrying out an approved request", "执行已批准的申请"),
    announce: t("Posting a notice", "发送群发通知"),
    order_news: t("Telling a customer of their order", "发送订单动态"),
    send_webhooks: t("Sending webhooks", "发送 Webhook"),
    sync_shop: t("Syncing with Shopify", "同步 Shopify"),
    read_shop_order: t("Reading an order from Shopify", "从 Shopify 读取订单"),
    fetch_file: t("Fetching a customer's file", "获取客户的文件"),
    catch_up: t("Fetching missed messages", "补收漏掉的消息"),
    sweep: t("Deleting expired data", "清理过期数据"),
    verify: t("Checking payouts", "核对打款"),
  };
  return labels[kind] ?? t("Routine upkeep", "例行维护");
}

export const operationsPage: Page = {
  path: "/operations",
  rights: ["administer"],
  async show({ within, merchant }) {
    const troubles = await within(loadTroubles);
    const { verification } = troubles;
    const fine = t("Nothing has failed.", "没有故障。");
    const [when, cause] = [t("When", "时间"), t("Cause", "原因")];
    const retry = (action: string): [string, (row: { id: string; status?: string }) => Child] => [
      "",
      ({ id, status = "failed" }) =>
        status === "failed" && <Form action={action} about={id} submit={t("Retry", "重试")} tone="plain" />,
    ];
    return (
      <Layout
        title={t("Operations", "运行状况")}
        lead={t(
          "If something fails again, give its code to whoever runs Qinghe.",
          "如果重试后仍然失败，请把错误代码告诉运行青禾的同事。",
        )}
      >
        <ModelAlert merchant={merchant} />
        <Card
          title={t("Payouts, held against approvals and the provider", "打款与审批、支付渠道的核对")}
          note={
            verification ? (
              <>
                <Time at={verification.at} /> ·{" "}
                {t(`Payouts checked: ${verification.payouts}`, `已核对 ${verification.payouts} 笔打款`)}
              </>
            ) : (
              t("This runs daily, and has not yet.", "每天运行一次，目前尚未运行。")
            )
          }
        >
          {verification && (
            <Table
              rows={verification.mismatches}
              empty={t("Everything agrees.", "全部一致。")}
              columns={[
                [
                  t("About", "对象"),
                  ({ subject }) =>
                    z.uuid().safeParse(subject).success ? (
                      <LinkTo section="actions" id={subject}>
                        {t("The request", "查看申请")}
                      </LinkTo>
                    ) : (
                      subject
                    ),
                ],
                [cause, ({ code }) => mismatchWords[code][siteLanguage()]],
              ]}
            />
          )}
          <Form action="verify" submit={t("Check now", "立即核对")} tone="plain" />
        </Card>
        <Card title={t("Replies and cards that Slack did not take", "未能发到 Slack 的回复和卡片")}>
          <Table
            rows={troubles.notices}
            empty={fine}
            columns={[
              [
                when,
                ({ at, caseId }) =>
                  caseId ? (
                    <LinkTo section="cases" id={caseId}>
                      <Time at={at} />
                    </LinkTo>
                  ) : (
                    <Time at={at} />
                  ),
              ],
              [
                cause,
                ({ errorCode, status }) => (
                  <>
                    <Cause code={errorCode} /> {status !== "failed" && t("Qinghe is still trying.", "青禾仍在重试。")}
                  </>
                ),
              ],
              retry("notice"),
            ]}
          />
        </Card>
        <Card title={t("Messages that could not be taken in", "未能处理的消息")}>
          <Table
            rows={troubles.events}
            empty={fine}
            columns={[
              [when, ({ at }) => <Time at={at} />],
              [cause, ({ errorCode }) => <Cause code={errorCode} />],
              retry("event"),
            ]}
          />
        </Card>
        <Card title={t("Jobs that ran out of retries", "重试次数用尽的任务")}>
          <Table
            rows={troubles.jobs}
            empty={fine}
            columns={[
              [t("Job", "任务"), ({ kind, subject }) => <span title={subject}>{jobLabel(kind)}</span>],
              [cause, ({ code }) => <Cause code={code} />],
              retry("job"),
            ]}
          />
        </Card>
      </Layout>
    );
  },
  actions: {
    verify: {
      async run({ store, providers, merchant }) {
        const {
          payouts,
          mismatches: { length },
        } = await verify(store, providers, merchant.id);
        return done(
          `Payouts checked: ${payouts}. Mismatches: ${length}.`,
          `已核对 ${payouts} 笔打款，${length} 处不一致。`,
        );
      },
    },
    notice: {
      async run({ within }, { fields }) {
        await within((tx) => retryFailed(tx, uuidIn(fields.about)));
        return done("Qinghe is posting it again.", "青禾正在重新发送。");
      },
    },
    event: {
      async run({ within }, { fields }) {
        await within((tx) => retryEvent(tx, uuidIn(fields.about)));
        return done("Qinghe is taking the message in again.", "青禾正在重新处理这条消息。");
      },
    },
    job: {
      async run({ store, merchant }, { fields }) {
        await retryJob(store, merchant.id, uuidIn(fields.about));
        return done("The job is queued again.", "任务已重新排队。");
      },
    },
  },
};
