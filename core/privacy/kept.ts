import { inArray } from "drizzle-orm";
import { actionsOfCustomer } from "../approvals/records.ts";
import { notesOnCompanies } from "../customers/companies/notes.ts";
import type { Customer } from "../customers/customers.ts";
import { customers } from "../customers/tables.ts";
import { files } from "../files/tables.ts";
import type { Tx } from "../platform/db/store.ts";
import { countAddresses } from "../shop/addresses/erasure.ts";
import { orders } from "../shop/tables.ts";
import type { Scope } from "./scope.ts";

export interface Kept {
  what: string;
  count?: number;
  why: string;
  zh: { what: string; why: string };
}

/** Call it once the erasure is done: it reports what it finds. */
export async function whatIsKept(tx: Tx, { customerIds, companyIds, wholeCustomerId }: Scope): Promise<Kept[]> {
  const refunds = (await Promise.all(customerIds.map((id) => actionsOfCustomer(tx, id)))).flat();
  const theirs = await tx.select().from(customers).where(inArray(customers.id, customerIds));
  const count = (test: (customer: Customer) => unknown): number => theirs.filter(test).length;
  const inFlight = refunds.filter(({ status }) => status === "approved" || status === "paying").length;
  const kept = [
    {
      what: "orders",
      count: await tx.$count(orders, inArray(orders.customerId, customerIds)),
      why: "The merchant's own sales records, with the invoices as the shop states them",
      zh: { what: "订单", why: "商家自己的销售记录，含店铺提供的发票信息" },
    },
    {
      what: "orders' documents",
      count: await tx.$count(
        files,
        inArray(
          files.orderId,
          tx.select({ id: orders.id }).from(orders).where(inArray(orders.customerId, customerIds)),
        ),
      ),
      why: "The merchant's own records, such as invoices and proofs of delivery. Staff can remove one on its order's page",
      zh: { what: "订单的单据", why: "商家自己的记录，如发票和签收单。员工可在订单页删除" },
    },
    {
      what: "the customer's name and e-mail",
      count: count(({ id, name, email }) => name !== id || email),
      why: wholeCustomerId
        ? "The sales records must say who bought"
        : "They belong to the customer, and only one person was erased",
      zh: {
        what: "客户名称和邮箱",
        why: wholeCustomerId ? "销售记录须写明买家" : "它们属于客户，而这次只删除了一个人",
      },
    },
    {
      what: "the customer's addresses",
      count: await countAddresses(tx, customerIds),
      why: "The shop or a colleague gave them. Erase the customer to remove them",
      zh: { what: "客户的收货地址", why: "由店铺或同事提供，删除该客户的数据才会一并删除" },
    },
    {
      what: "staff's notes on their company",
      count: (await notesOnCompanies(tx, companyIds)).length,
      why: "They are about the business. Read them on its page, and remove any that is about this person",
      zh: { what: "员工对其公司的备注", why: "备注针对的是公司。请在公司页面查看，并删除涉及此人的备注" },
    },
    {
      what: "an e-mail address that serves as an id",
      count: count(({ id }) => id.includes("@")),
      why: "It stays as the customer's id: in the list of customers, on any orders and actions, in webhook events and in the audit log",
      zh: { what: "用作编号的邮箱", why: "它是客户编号，仍保留在客户列表、订单和申请、Webhook 事件以及审计日志中" },
    },
    {
      what: "a hash of the erased e-mail address",
      count: count(({ erasedEmailHash }) => erasedEmailHash),
      why: "Stops a connected shop from adding the customer again",
      zh: { what: "已删除邮箱的哈希", why: "防止已连接的店铺重新添加该客户" },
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
      why: "Stops Slack's redeliveries from bringing erased text back, and keeps out whoever staff had shut out",
      zh: { what: "Slack 编号的哈希", why: "防止 Slack 重发事件时带回已删除的内容，也让被员工排除的人仍无法访问" },
    },
    {
      what: "copies elsewhere",
      why: "Slack, the model provider and database backups are beyond Qinghe's reach",
      zh: { what: "别处的副本", why: "Slack、模型服务商和数据库备份不在青禾的控制范围内" },
    },
  ];
  return kept.filter((each) => each.count !== 0);
}
