import type { Bilingual } from "../../values/language.ts";

type Form<Fields extends string> = Record<"title" | "submit" | Fields, string>;

/** What staff read when they work a case in Slack: on its controls, in their forms and in App Home. */
interface SlackDeskWords {
  menu: Record<"assign" | "triage" | "note" | "snooze" | "wake", string>;
  priority(name: string): string;
  tags(list: string): string;
  due(target: string, at: string): string;
  overdue(target: string, at: string): string;
  snoozed(until: string): string;
  awaitsCustomer: string;
  reply: Form<"field" | "hint" | "saved" | "noRoom" | "removed" | "turn" | "byWords" | "customer" | "staff"> & {
    to(who: string): string;
  };
  assign: Form<"field" | "nobody">;
  triage: Form<"priority" | "tags" | "hint">;
  note: Form<"field" | "hint">;
  snooze: Form<"field" | "hint">;
  gone: string;
  closedMeanwhile: string;
  home: Record<
    "approvals" | "noApprovals" | "mine" | "noneMine" | "unassigned" | "unlinked" | "openCard" | "forCustomers",
    string
  > & { decideBy(at: string): string; more(count: number): string; asOf(at: string): string };
}

export const slackDeskWords: Bilingual<SlackDeskWords> = {
  en: {
    menu: {
      assign: "Assign…",
      triage: "Priority and tags…",
      note: "Add a note…",
      snooze: "Snooze…",
      wake: "End the snooze",
    },
    priority: (name) => `${name} priority`,
    tags: (list) => `Tags: ${list}`,
    due: (target, at) => `${target} due ${at}`,
    overdue: (target, at) => `⚠️ ${target} overdue since ${at}`,
    snoozed: (until) => `Snoozed until ${until}`,
    awaitsCustomer: "Waiting on the customer",
    reply: {
      title: "Reply to the customer",
      submit: "Send",
      to: (who) => `To ${who}`,
      field: "Your reply",
      saved: "Insert a saved reply",
      noRoom: "That saved reply would make this one too long.",
      removed: "That saved reply has been removed.",
      turn: "Whose turn is it next",
      byWords: "The customer's if I ask a question",
      customer: "The customer's",
      staff: "Still ours",
      hint: "It goes under your name, and by direct message if other companies can read their channel.",
    },
    assign: { title: "Assign the case", submit: "Assign", field: "Who should have it", nobody: "Nobody" },
    triage: {
      title: "Priority and tags",
      submit: "Save",
      priority: "Priority",
      tags: "Tags",
      hint: "Separate them with commas.",
    },
    note: {
      title: "Add a note",
      submit: "Add",
      field: "Internal note",
      hint: "Staff only. Never shown to the customer or the model.",
    },
    snooze: {
      title: "Snooze the case",
      submit: "Snooze",
      field: "How long",
      hint: "It wakes sooner if the customer writes.",
    },
    gone: "Nothing changed: this case is no longer held.",
    closedMeanwhile: "Nothing changed: this case has been closed. Reopen it to take it on.",
    home: {
      approvals: "Awaiting your approval",
      noApprovals: "Nothing awaits your approval.",
      mine: "Your cases",
      noneMine: "You have no cases.",
      unassigned: "Unassigned",
      unlinked: "Waiting to be linked",
      openCard: "Open the card",
      forCustomers: "To ask about an order or a policy, write in your shared channel or in the Messages tab.",
      decideBy: (at) => `Expires ${at}`,
      more: (count) => `And ${count} more, on the site.`,
      asOf: (at) => `As of ${at}. Open this tab again to refresh it.`,
    },
  },
  zh: {
    menu: { assign: "分配…", triage: "优先级和标签…", note: "添加备注…", snooze: "暂缓…", wake: "结束暂缓" },
    priority: (name) => `优先级：${name}`,
    tags: (list) => `标签：${list}`,
    due: (target, at) => `${target}时限：${at}`,
    overdue: (target, at) => `⚠️ ${target}已于 ${at} 超时`,
    snoozed: (until) => `暂缓至 ${until}`,
    awaitsCustomer: "等待客户回复",
    reply: {
      title: "回复客户",
      submit: "发送",
      to: (who) => `发给 ${who}`,
      field: "回复内容",
      saved: "插入常用回复",
      noRoom: "插入这条常用回复后会超出字数上限。",
      removed: "这条常用回复已被删除。",
      turn: "接下来轮到谁",
      byWords: "如果我提了问题，就等客户回复",
      customer: "等客户回复",
      staff: "仍由我们跟进",
      hint: "将以您的名义发出。如果其他公司也能看到该频道，会改用私信发送。",
    },
    assign: { title: "分配会话", submit: "分配", field: "由谁负责", nobody: "不分配" },
    triage: {
      title: "优先级和标签",
      submit: "保存",
      priority: "优先级",
      tags: "标签",
      hint: "用逗号分隔。",
    },
    note: { title: "添加备注", submit: "添加", field: "内部备注", hint: "仅员工可见，客户和模型都看不到。" },
    snooze: { title: "暂缓会话", submit: "暂缓", field: "何时再处理", hint: "客户发来消息时会提前恢复。" },
    gone: "未做任何更改：这个会话已不再保存。",
    closedMeanwhile: "未做任何更改：这个会话已关闭。如需接手，请重新打开。",
    home: {
      approvals: "待我审批",
      noApprovals: "没有等待您审批的申请。",
      mine: "我的会话",
      noneMine: "您没有负责中的会话。",
      unassigned: "未分配",
      unlinked: "等待关联",
      openCard: "查看卡片",
      forCustomers: "如需咨询订单或政策，请在共享频道或“消息”页中留言。",
      decideBy: (at) => `${at} 过期`,
      more: (count) => `另有 ${count} 项，请到管理后台查看。`,
      asOf: (at) => `更新于 ${at}。重新打开本页即可刷新。`,
    },
  },
};
