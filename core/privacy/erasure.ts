import { eq, inArray } from "drizzle-orm";
import { withdraw } from "../approvals/proposals.ts";
import { refundsOfCase, refundsOfCustomer } from "../approvals/records.ts";
import { casesOf } from "../cases/cases.ts";
import { clearEventsBy } from "../cases/inbox/events.ts";
import { blankCards, redrawApprovalCard } from "../cases/outbox/outbox.ts";
import { markErased } from "../customers/erasure-marks.ts";
import { peopleOnHold } from "../customers/legal-holds.ts";
import { peopleOf, type Subject } from "../customers/people.ts";
import { linkCodes, people, preferences } from "../customers/tables.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { deleteTraces } from "../platform/telemetry/traces.ts";
import { orders } from "../shop/tables.ts";
import { later, MINUTE_MS } from "../values/dates.ts";
import { InputError } from "../values/input-error.ts";

export interface ErasureReport {
  erased: { people: number; cases: number; preferences: number; traces: number };
  withdrawnProposals: number;
  kept: { what: string; count?: number; why: string; zh: { what: string; why: string } }[];
}

/** Removes a person, or all of a customer's people. Their cases, consent and links go with their row. */
export async function erasePerson(
  store: Store,
  actor: Actor,
  merchantId: string,
  subject: Subject,
): Promise<ErasureReport> {
  const { caseIds, ...report } = await store.within(merchantId, (tx) => eraseCaseData(tx, actor, subject));
  report.erased.traces = await deleteTraces(store, merchantId, caseIds);
  return report;
}

async function eraseCaseData(tx: Tx, actor: Actor, subject: Subject): Promise<ErasureReport & { caseIds: string[] }> {
  await currentMerchant(tx);
  const found = await peopleOf(tx, subject);
  const personIds = found.map(({ id }) => id);
  if ((await peopleOnHold(tx)).some(({ id }) => personIds.includes(id))) {
    throw new InputError(
      "Nothing was erased: a legal hold applies. Lift it first.",
      "未删除任何内容：存在法律保全，请先解除。",
    );
  }
  for (const slackId of new Set([subject.slackId, ...found.map((person) => person.slackId)])) {
    if (!slackId) continue;
    await markErased(tx, slackId);
    await clearEventsBy(tx, slackId);
  }

  const caseIds = (await Promise.all(personIds.map((id) => casesOf(tx, id)))).flat().map(({ id }) => id);
  let withdrawnProposals = 0;
  for (const caseId of caseIds) {
    for (const refund of await refundsOfCase(tx, caseId)) {
      if (await withdraw(tx, actor, refund.id)) withdrawnProposals += 1;
      // Redrawn, the card loses the customer's words.
      await redrawApprovalCard(tx, refund.id);
    }
    await blankCards(tx, caseId);
    // The trace store has its own transaction. This also catches a trace still being written, or a crash in between.
    await tx.enqueue("erase_traces", caseId, later(tx.now, MINUTE_MS));
  }
  const erased = {
    people: found.length,
    cases: caseIds.length,
    preferences: await tx.$count(preferences, inArray(preferences.personId, personIds)),
    traces: 0,
  };
  await tx.delete(people).where(inArray(people.id, personIds));
  if (subject.customerId && !subject.slackId)
    await tx.delete(linkCodes).where(eq(linkCodes.customerId, subject.customerId));
  await audit(tx, actor, "person.erased", subject.customerId ?? personIds[0] ?? "unknown", {
    people: erased.people,
    cases: erased.cases,
    withdrawnProposals,
  });
  return {
    erased,
    withdrawnProposals,
    kept: await whatIsKept(tx, subject.customerId ?? found[0]?.customerId),
    caseIds,
  };
}

async function whatIsKept(tx: Tx, customerId: string | null | undefined): Promise<ErasureReport["kept"]> {
  const refunds = customerId ? await refundsOfCustomer(tx, customerId) : [];
  const inFlight = refunds.filter(({ status }) => status === "approved" || status === "paying").length;
  const kept = [
    {
      what: "orders",
      count: customerId ? await tx.$count(orders, eq(orders.customerId, customerId)) : 0,
      why: "The merchant's own sales records, with the customer's name and e-mail",
      zh: { what: "订单", why: "商家自己的销售记录，含客户名称和邮箱" },
    },
    {
      what: "refunds",
      count: refunds.length,
      why: "Financial records: amounts, approvers and receipts, with no message text",
      zh: { what: "退款", why: "财务记录：金额、审批人和回执，不含消息内容" },
    },
    {
      what: "payouts in flight",
      count: inFlight,
      why: "Already approved, so they will be paid",
      zh: { what: "打款中的退款", why: "已获批准，会继续支付" },
    },
    {
      what: "audit log",
      why: "Shows what was done, this erasure included, by ids alone",
      zh: { what: "审计日志", why: "只用编号记录做过的操作，包括这次删除" },
    },
    {
      what: "a hash of each Slack id",
      why: "Stops Slack's redeliveries from bringing erased text back",
      zh: { what: "Slack 编号的哈希", why: "防止 Slack 重发事件时带回已删除的内容" },
    },
    {
      what: "copies elsewhere",
      why: "Slack, the model provider and database backups are beyond Qinghe's reach",
      zh: { what: "别处的副本", why: "Slack、模型服务商和数据库备份不在青禾的控制范围内" },
    },
  ];
  return kept.filter(({ count }) => count !== 0);
}
