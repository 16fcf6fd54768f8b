import type { AuditCode, Step } from "../../../../core/merchants/audit.ts";

type Sentence = [english: string, chinese: string];

/**
 * `{who}` is the actor. The other names in braces are the slots in `slots.ts`, each a way to read the entry's subject
 * or detail, or else a number or id in the detail itself.
 */
export const SENTENCES: Record<AuditCode | Step, Sentence> = {
  proposed: ["{who} proposed {action}.", "{who}提出了{action}。"],
  approved: ["{who} approved {action}.", "{who}批准了{action}。"],
  rejected: ["{who} rejected {action}.", "{who}拒绝了{action}。"],
  withdrawn: ["{who} withdrew {action}.", "{who}撤回了{action}。"],
  voided: ["{who} set aside {action}: {cause}.", "{who}撤下了{action}：{cause}。"],
  expired: ["Nobody decided {action} in time.", "{action}无人审批，已过期。"],
  "payout.created": ["{who} began to carry out {action}.", "{who}开始执行{action}。"],
  "payout.claimed": ["{who} undertook to carry out {action} by hand.", "{who}认领了{action}，将手工处理。"],
  "payout.paid": ["{who} recorded {receipt} for {action}.", "{who}为{action}登记了{receipt}。"],
  "payout.failed": ["{who} recorded that {action} failed.", "{who}登记了{action}执行失败。"],
  "refund.exported": ["{who} downloaded the statement for {subject}.", "{who}下载了 {subject} 的对账单。"],

  "order.return_received": [
    "{who} recorded the return on {order}. Units back in all: {units}.",
    "{who}登记了订单 {order} 的退货，累计收到 {units} 件。",
  ],
  "order.document_saved": ["{who} saved a document on {order}.", "{who}为订单 {order} 保存了一份单据。"],
  "order.document_removed": ["{who} removed a document from {order}.", "{who}删除了订单 {order} 的一份单据。"],
  "order.delivery_recorded": [
    "{who} recorded that {order} was delivered on {deliveredOn}.",
    "{who}登记了订单 {order} 于 {deliveredOn} 签收。",
  ],
  "order.refunds_confirmed": [
    "{who} confirmed that {confirmed} was refunded elsewhere on {order}.",
    "{who}确认订单 {order} 在别处退款 {confirmed}。",
  ],
  "order.balance_confirmed": [
    "{who} said whether the fall in the balance of {order} was our credit.",
    "{who}核对了订单 {order} 未付金额的减少是否为我方冲减。",
  ],
  "order.dispatched_after_cancellation": [
    "{order} was dispatched although it had been cancelled.",
    "订单 {order} 已取消，却仍然发货了。",
  ],
  "order.imported": [
    "{who} imported orders: {added} added and {changed} changed.",
    "{who}导入了订单：新增 {added} 个，变更 {changed} 个。",
  ],
  "order.corrected": ["{who} corrected {order}: {changes}.", "{who}更正了订单 {order}：{changes}。"],
  "order.moved": ["{who} moved {order} to another customer.", "{who}把订单 {order} 转给了另一位客户。"],
  "order.mapping_saved": ["{who} saved the column mapping “{subject}”.", "{who}保存了列对应关系“{subject}”。"],
  "order.mapping_removed": ["{who} removed the column mapping “{subject}”.", "{who}删除了列对应关系“{subject}”。"],

  "case.opened_by_staff": ["{who} read {case}.", "{who}查看了{case}。"],
  "case.trace_opened": ["{who} read the trace of {case}.", "{who}查看了{case}的追踪。"],
  "case.claimed": ["{who} took over {case}.", "{who}接手了{case}。"],
  "case.handed_back": ["{who} handed {case} back to the agent.", "{who}把{case}交还给助手。"],
  "case.assigned": ["{who} assigned {case} to a colleague.", "{who}把{case}分配给了同事。"],
  "case.unassigned": ["{who} left {case} unassigned.", "{who}取消了{case}的分配。"],
  "case.prioritised": ["{who} changed the priority of {case}.", "{who}调整了{case}的优先级。"],
  "case.tagged": ["{who} changed the tags of {case}.", "{who}修改了{case}的标签。"],
  "case.noted": ["{who} left an internal note on {case}.", "{who}为{case}留下了内部备注。"],
  "case.snoozed": ["{who} snoozed {case}.", "{who}暂缓了{case}。"],
  "case.replied": ["{who} replied to the customer in {case}.", "{who}在{case}中回复了客户。"],
  "case.reopened": ["{who} reopened {case}.", "{who}重新打开了{case}。"],
  "case.closed": ["{who} closed {case}.", "{who}关闭了{case}。"],

  "consent.granted": [
    "{who} gave or recorded consent to save the reply language of {person}.",
    "{who}给出或登记了同意：保存{person}的回复语言。",
  ],
  "consent.withdrawn": [
    "{who} withdrew consent to save the reply language of {person}.",
    "{who}撤回了同意：不再保存{person}的回复语言。",
  ],
  "person.linked": ["{who} linked {person} to {customer}.", "{who}把{person}关联到{customer}。"],
  "person.unlinked": ["{who} unlinked {person} from {customer}.", "{who}解除了{person}与{customer}的关联。"],
  "person.exported": ["{who} exported the data of {person}.", "{who}导出了{person}的数据。"],
  "person.erased": [
    "{who} erased the data of {person}. Cases removed: {cases}.",
    "{who}删除了{person}的数据，共 {cases} 个会话。",
  ],
  "person.request_settled": [
    "{who} marked a request about the data of {person} as dealt with.",
    "{who}把{person}的个人数据申请标记为已处理。",
  ],
  "company.saved": ["{who} saved the company {company}: {sharing}.", "{who}保存了公司 {company}：{sharing}。"],
  "company.owner_set": ["{who} changed the owner of {company}.", "{who}更改了公司 {company} 的客户经理。"],
  "company.noted": ["{who} wrote a note on {company}.", "{who}为公司 {company} 写了一条备注。"],
  "company.note_removed": ["{who} removed a note on {company}.", "{who}删除了公司 {company} 的一条备注。"],
  "company.removed": ["{who} removed the company {subject}.", "{who}删除了公司 {subject}。"],
  "customer.code_issued": ["{who} issued a link code for {person}.", "{who}为{person}生成了关联验证码。"],
  "customer.hold_placed": ["{who} placed a legal hold on {person}.", "{who}对{person}设置了法律保全。"],
  "customer.hold_lifted": ["{who} lifted the legal hold on {person}.", "{who}解除了{person}的法律保全。"],

  "policy.published": [
    "{who} published revision {revision} of {policy}, in force from {effectiveAt}.",
    "{who}发布了{policy}的第 {revision} 版，自 {effectiveAt} 起生效。",
  ],
  "policy.cancelled": [
    "{who} cancelled the scheduled revision {revision} of {policy}.",
    "{who}取消了{policy}待生效的第 {revision} 版。",
  ],
  "policy.retired": ["{who} retired {policy}.", "{who}停用了{policy}。"],
  "policy.question_dismissed": [
    "{who} dismissed an unanswered question from {case}.",
    "{who}忽略了{case}中一个未解答的问题。",
  ],
  "policy.question_relisted": [
    "{who} listed again an unanswered question from {case}.",
    "{who}重新列出了{case}中一个未解答的问题。",
  ],
  "procedure.published": [
    "{who} published revision {revision} of the procedure {policy}, in force from {effectiveAt}.",
    "{who}发布了处理流程{policy}的第 {revision} 版，自 {effectiveAt} 起生效。",
  ],
  "procedure.cancelled": [
    "{who} cancelled the scheduled revision {revision} of the procedure {policy}.",
    "{who}取消了处理流程{policy}待生效的第 {revision} 版。",
  ],
  "procedure.retired": ["{who} retired the procedure {policy}.", "{who}停用了处理流程{policy}。"],

  "staff.saved": ["{who} set the rights of {staff}: {rights}.", "{who}设置了{staff}的权限：{rights}。"],
  "staff.removed": ["{who} removed {staff} from the staff.", "{who}移除了员工{staff}。"],
  "staff.name_erased": ["{who} erased the name of a former colleague, {staff}.", "{who}删除了前员工{staff}的姓名。"],
  "staff.signed_out": ["{who} signed {staff} out everywhere.", "{who}让{staff}退出了所有登录。"],
  "merchant.created": ["{who} set up this shop.", "{who}创建了这个商家。"],
  "merchant.settings_changed": ["{who} changed settings: {changes}.", "{who}修改了设置：{changes}。"],
  "merchant.secret_changed": ["{who} changed {secret}.", "{who}更换了{secret}。"],
  "merchant.key_issued": ["{who} issued {key}.", "{who}签发了{key}。"],
  "merchant.key_revoked": ["{who} revoked {key}.", "{who}吊销了{key}。"],
  "saved_reply.saved": ["{who} wrote a saved reply.", "{who}保存了一条常用回复。"],
  "saved_reply.removed": ["{who} removed a saved reply.", "{who}删除了一条常用回复。"],
  "webhook.added": ["{who} began sending events to {subject}.", "{who}开始向 {subject} 发送事件。"],
  "webhook.removed": ["{who} stopped sending events to {subject}.", "{who}停止向 {subject} 发送事件。"],
  "webhook.replayed": ["{who} sent webhook events again.", "{who}重新发送了 Webhook 事件。"],
  "shopify.connected": ["{who} connected the Shopify shop {subject}.", "{who}连接了 Shopify 店铺 {subject}。"],
  "shopify.disconnected": ["{who} disconnected the Shopify shop {subject}.", "{who}断开了 Shopify 店铺 {subject}。"],
  "slack.installed": [
    "{who} installed Qinghe in the Slack workspace {workspace}.",
    "{who}把青禾安装到 Slack 工作区 {workspace}。",
  ],
  "slack.uninstalled": [
    "Qinghe was removed from the Slack workspace {workspace}.",
    "青禾已从 Slack 工作区 {workspace} 卸载。",
  ],
  "slack.channel_bound": ["{who} set how Qinghe answers in {channel}.", "{who}设置了青禾在 {channel} 的回复方式。"],
  "slack.channel_unbound": ["{who} stopped Qinghe answering in {channel}.", "{who}解绑了频道 {channel}。"],
  "catalogue.saved": [
    "{who} updated the catalogue: {added} products added and {changed} changed.",
    "{who}更新了商品目录：新增 {added} 件商品，变更 {changed} 件。",
  ],
  "company.channel_set": [
    "{who} changed the channel or news of {company}.",
    "{who}更改了公司 {company} 的频道或订单动态设置。",
  ],
  "announcement.sent": ["{who} sent a notice. Channels: {channels}.", "{who}向 {channels} 个频道群发了通知。"],
  "announcement.stopped": ["{who} stopped a notice that was being sent.", "{who}停止了一条正在群发的通知。"],
  "prices.saved": ["{who} saved account prices: {prices}.", "{who}保存了 {prices} 条协议价。"],
  "prices.removed": ["{who} removed account prices: {prices}.", "{who}删除了 {prices} 条协议价。"],
  "report.weekly_started": ["{who} turned the weekly summary on.", "{who}开启了周报。"],
  "report.weekly_stopped": ["{who} turned the weekly summary off.", "{who}关闭了周报。"],
  "report.answer_dismissed": [
    "{who} dismissed an answer to review in {case}.",
    "{who}忽略了{case}中一个待复查的回答。",
  ],
  "report.answer_relisted": [
    "{who} put an answer in {case} back for review.",
    "{who}重新列出了{case}中一个待复查的回答。",
  ],
  "report.scenario_saved": ["{who} saved a scenario from {case}.", "{who}把{case}存为测试场景。"],
  "report.scenario_removed": ["{who} removed the scenario from {case}.", "{who}移除了来自{case}的测试场景。"],
  "report.scenarios_exported": ["{who} downloaded saved scenarios: {rows}.", "{who}下载了 {rows} 个测试场景。"],
  "retention.swept": [
    "{who} removed what had passed its period. Cases: {cases}. Events: {events}. Trace steps: {traces}.",
    "{who}清理了到期数据：会话 {cases} 个，事件 {events} 个，追踪 {traces} 步。",
  ],
  "keys.rotated": ["{who} re-encrypted the data under new keys.", "{who}用新密钥重新加密了数据。"],
  "audit.exported": ["{who} downloaded the audit log. Entries: {rows}.", "{who}下载了审计日志，共 {rows} 条。"],
};

/** An action's steps share their sentences, whatever its kind. */
export function sentenceFor(action: string): Sentence {
  const known: Partial<Record<string, Sentence>> = SENTENCES;
  return known[action] ?? known[action.split(".")[1] ?? ""] ?? [`{who}: ${action}`, `{who}：${action}`];
}
