import { and, eq, inArray, isNull } from "drizzle-orm";
import { withdraw } from "../actions/verbs.ts";
import { actionsOfCase, actionsOfCustomer } from "../approvals/records.ts";
import { casesOf } from "../cases/cases.ts";
import { clearEventsBy } from "../cases/inbox/events.ts";
import { blankCards, redrawApprovalCard } from "../cases/outbox/outbox.ts";
import { cases } from "../cases/tables.ts";
import { findCustomer } from "../customers/customers.ts";
import { markErased } from "../customers/erasure-marks.ts";
import type { Subject } from "../customers/people.ts";
import { consentRecords, formerLinks, linkCodes, people, preferences } from "../customers/tables.ts";
import { type Actor, audit } from "../merchants/audit.ts";
import { currentMerchant } from "../merchants/merchants.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { deleteTraces } from "../platform/telemetry/traces.ts";
import { deleteKeepingTotals } from "../reports/period/case-facts.ts";
import { eraseAddresses } from "../shop/addresses/erasure.ts";
import { orders } from "../shop/tables.ts";
import { later, MINUTE_MS } from "../values/dates.ts";
import { InputError } from "../values/input-error.ts";
import { coversPreference, type Share, sharesOf } from "./shares.ts";

export interface ErasureReport {
  erased: { people: number; cases: number; preferences: number; addresses: number; traces: number };
  withdrawnProposals: number;
  kept: { what: string; count?: number; why: string; zh: { what: string; why: string } }[];
}

/** Removes all that is held on a person, or all that belongs to a customer, whoever wrote it. */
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
  const shares = await sharesOf(tx, subject);
  await refuseIfHeld(tx, subject, shares);
  if (subject.slackId && shares.length === 0) await eraseEvents(tx, subject.slackId, tx.now);
  const caseIds: string[] = [];
  for (const {
    person,
    isCurrent,
    formerLinks: [latest],
    covers,
  } of shares) {
    if (person.slackId) await eraseEvents(tx, person.slackId, isCurrent || !latest ? tx.now : latest.endedAt, covers);
    caseIds.push(...(await casesOf(tx, person.id)).filter(({ openedAt }) => covers(openedAt)).map(({ id }) => id));
  }

  let withdrawnProposals = 0;
  for (const caseId of caseIds) {
    for (const refund of await actionsOfCase(tx, caseId)) {
      if (await withdraw(tx, actor, refund.id)) withdrawnProposals += 1;
      // Redrawn, the card loses the customer's words.
      await redrawApprovalCard(tx, refund.id);
    }
    await blankCards(tx, caseId);
    // The trace store has its own transaction. This also catches a trace still being written, or a crash in between.
    await tx.enqueue("erase_traces", caseId, later(tx.now, MINUTE_MS));
  }
  // A small company could point back at the person.
  await deleteKeepingTotals(tx, caseIds, { keepsCompany: false });
  const withPreference = shares.filter(coversPreference).map(({ person }) => person.id);
  const forgotten = await tx.delete(preferences).where(inArray(preferences.personId, withPreference));
  for (const share of shares) await eraseConsentAndLinks(tx, share);
  const erased = {
    people: shares.length,
    cases: caseIds.length,
    preferences: forgotten.count,
    addresses: 0,
    traces: 0,
  };
  if (subject.customerId && !subject.slackId) {
    await tx.delete(linkCodes).where(eq(linkCodes.customerId, subject.customerId));
    erased.addresses = await eraseAddresses(tx, subject.customerId);
  }
  await audit(tx, actor, "person.erased", subject.customerId ?? shares[0]?.person.id ?? "unknown", {
    people: erased.people,
    cases: erased.cases,
    withdrawnProposals,
  });
  return {
    erased,
    withdrawnProposals,
    kept: await whatIsKept(tx, subject.customerId ?? shares[0]?.person.customerId),
    caseIds,
  };
}

async function refuseIfHeld(tx: Tx, subject: Subject, shares: Share[]): Promise<void> {
  const theirCustomers = shares.flatMap(({ person, formerLinks: ended }) => [person, ...ended]);
  const concerned = await Promise.all(
    (subject.customerId ? [subject] : theirCustomers).flatMap(({ customerId }) =>
      customerId ? [findCustomer(tx, customerId)] : [],
    ),
  );
  if (concerned.some((customer) => customer?.legalHold) || shares.some(({ person }) => person.legalHold)) {
    throw new InputError(
      "Nothing was erased: a legal hold applies. Lift it first.",
      "未删除任何内容：存在法律保全，请先解除。",
    );
  }
}

async function eraseEvents(tx: Tx, slackId: string, upTo: Date, covers?: Share["covers"]): Promise<void> {
  await markErased(tx, slackId, upTo);
  await clearEventsBy(tx, slackId, covers);
}

/** The person's own row goes too, unless something that the erasure does not cover still needs it. */
async function eraseConsentAndLinks(tx: Tx, { person, isCurrent, covers, formerLinks: ended }: Share): Promise<void> {
  const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
  const consents = await tx.select().from(consentRecords).where(eq(consentRecords.personId, person.id));
  const covered = consents.filter(({ at }) => covers(at));
  await tx.delete(consentRecords).where(inArray(consentRecords.id, idsOf(covered)));
  await tx.delete(formerLinks).where(inArray(formerLinks.id, idsOf(ended)));
  const unlinked = { customerId: null, sharedCompanyId: null, slackTeamIds: [] };
  if (isCurrent) await tx.update(people).set(unlinked).where(eq(people.id, person.id));
  const leftOver = await Promise.all(
    [cases, consentRecords, formerLinks].map((table) => tx.$count(table, eq(table.personId, person.id))),
  );
  if (leftOver.every((count) => count === 0))
    await tx.delete(people).where(and(eq(people.id, person.id), isNull(people.customerId)));
}

async function whatIsKept(tx: Tx, customerId: string | null | undefined): Promise<ErasureReport["kept"]> {
  const refunds = customerId ? await actionsOfCustomer(tx, customerId) : [];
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
