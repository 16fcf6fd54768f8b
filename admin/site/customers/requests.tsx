import { lockCase } from "../../../core/cases/cases.ts";
import {
  DATA_REQUEST_KINDS,
  type DataRequest,
  openDataRequests,
  settleDataRequest,
} from "../../../core/cases/desk/data-requests.ts";
import { type Named, withCustomerNames } from "../../../core/customers/names.ts";
import type { Subject } from "../../../core/customers/people.ts";
import { namesOfSlackUsers } from "../../../core/customers/writers.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { wholeSubjectOf } from "../../../core/privacy/shares.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { done, found, type Page, uuidIn } from "../routing.tsx";
import { Form } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { CustomerLink } from "../ui/links.tsx";
import { Badge, LinkTo, Table, Time } from "../ui/parts.tsx";
import { type Html, may, t } from "../visit.ts";
import { SubjectLink } from "./rights.tsx";

export const dataRequestsPage: Page = {
  path: "/data-requests",
  rights: ["administer"],
  show: ({ within }) =>
    within(async (tx) => (
      <Layout
        title={t("Requests about personal data", "个人数据申请")}
        lead={t(
          "Made in chat, oldest first. Each stays until it is marked as dealt with, or the person is erased.",
          "客户在会话中提出的申请，最早的在前。标记为已处理或删除此人的数据后，不再列出。",
        )}
      >
        <div class="card">
          <Table
            rows={await requestsIn(tx)}
            empty={t("Nobody is waiting.", "没有待处理的申请。")}
            columns={[
              [t("Waiting", "已等待"), ({ at }) => <Age days={Math.floor((Number(tx.now) - Number(at)) / DAY_MS)} />],
              [
                t("Asked", "提出时间"),
                ({ at, caseId }) =>
                  may("read_cases") ? (
                    <LinkTo section="cases" id={caseId}>
                      <Time at={at} />
                    </LinkTo>
                  ) : (
                    <Time at={at} />
                  ),
              ],
              [t("Asked by", "申请人"), ({ asker }) => asker ?? "–"],
              [t("Customer", "客户"), (request) => <CustomerLink of={request} />],
              [
                t("Asks to", "申请内容"),
                ({ kind, subject }) => (
                  <SubjectLink to={subject}>
                    {kind === "export" ? t("Export their data", "导出数据") : t("Erase their data", "删除数据")}
                  </SubjectLink>
                ),
              ],
              [
                t("When done", "处理完毕后"),
                ({ kind, caseId, slackId, customerName }) => (
                  <Form
                    action="settle"
                    about={`${kind}/${caseId}`}
                    submit={t("Mark as dealt with", "标记为已处理")}
                    tone="plain"
                    confirm={t(
                      `Take the request of ${customerName ?? slackId} off this list? This exports and erases nothing.`,
                      `把${customerName ?? slackId}的申请移出列表？这不会导出或删除任何数据。`,
                    )}
                  />
                ),
              ],
            ]}
          />
        </div>
      </Layout>
    )),
  actions: {
    settle: {
      run: ({ within, actor }, { fields }) =>
        within(async (tx) => {
          const [written, caseId] = (fields.about ?? "").split("/");
          const kind = found(DATA_REQUEST_KINDS.find((each) => each === written));
          await settleDataRequest(tx, actor, found(await lockCase(tx, uuidIn(caseId))), kind);
          return done("Marked the request as dealt with.", "已将申请标记为已处理。");
        }),
    },
  },
};

async function requestsIn(tx: Tx): Promise<(Named<DataRequest> & { subject: Subject; asker: string | null })[]> {
  const requests = await withCustomerNames(tx, await openDataRequests(tx));
  const nameOf = await namesOfSlackUsers(
    tx,
    requests.flatMap(({ slackId }) => slackId ?? []),
  );
  return Promise.all(
    requests.map(async (request) => ({
      ...request,
      asker: request.slackId && nameOf(request.slackId),
      subject: request.slackId
        ? await wholeSubjectOf(tx, request.slackId)
        : { customerId: request.customerId ?? undefined },
    })),
  );
}

const LATE_DAYS = 15;

function Age({ days }: { days: number }): Html {
  return (
    <Badge tone={days >= LATE_DAYS ? "bad" : "waiting"}>
      {days === 0 ? t("Under a day", "不到一天") : t(days === 1 ? "1 day" : `${days} days`, `${days} 天`)}
    </Badge>
  );
}
