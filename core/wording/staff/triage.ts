import type { Bilingual } from "../../values/language.ts";

interface TriageWords {
  headings: Record<"waiting" | "claimed" | "withAgent" | "closed", string>;
  from: string;
  unlinked: string;
  asked: string;
  checked: string;
  nothingChecked: string;
  open: string;
  nothingOpen: string;
  unclaimed: string;
  claimedBy(who: string): string;
  withAgent: string;
  closed: string;
  alsoInThread: string;
  lastReply: string;
  note: string;
  latestThread: string;
  inDirectMessages: string;
  whoLinks(admins: string): string;
  waitsForLink(who: string): string;
  buttons: Record<"claim" | "reply" | "handBack" | "close" | "reopen" | "link" | "send", string>;
  link: Record<"heading" | "advice" | "title" | "field" | "submit" | "done", string>;
  code: Record<"title" | "field" | "submit" | "wrong", string>;
  draft: Record<"heading" | "sent" | "withdrawn", string>;
  nudges: Record<"unclaimed" | "return" | "payout", (order: string) => string>;
  notAllowed: string;
  unsafeChannel(channel: string): string;
  cardHidden: string;
}

export const triageWords: Bilingual<TriageWords> = {
  en: {
    headings: { waiting: "Needs a person", claimed: "With staff", withAgent: "With the agent", closed: "Closed" },
    from: "From",
    unlinked: "not linked to a customer",
    asked: "What they wrote",
    checked: "What was checked",
    nothingChecked: "No record or policy was consulted.",
    open: "Where it stands",
    nothingOpen: "Nobody has answered them yet.",
    unclaimed: "Unclaimed. The agent still answers new questions.",
    claimedBy: (who) => `Claimed by ${who}. The agent is silent, apart from refund outcomes.`,
    withAgent: "Handed back to the agent.",
    closed: "Closed.",
    alsoInThread: "Also in the thread",
    lastReply: "Last reply",
    note: "Internal note",
    latestThread: "Open their latest message",
    inDirectMessages: "They are writing in direct messages, which staff cannot open. Reply reaches them there.",
    whoLinks: (admins) => `An admin can link them, from Qinghe's Home tab or on the site: ${admins}`,
    waitsForLink: (who) => `${who} is waiting to be linked to a customer.`,
    buttons: {
      claim: "Claim",
      reply: "Reply",
      handBack: "Hand back",
      close: "Close",
      reopen: "Reopen",
      link: "Link this person",
      send: "Send",
    },
    link: {
      heading: "Someone unlinked asks about an order",
      advice: "Confirm who they are by a route that you trust. A display name or a claim in chat proves nothing.",
      title: "Link this person",
      field: "Customer's name, e-mail or id",
      submit: "Link",
      done: "No longer waiting for a link.",
    },
    code: {
      title: "Enter your code",
      field: "The code that the merchant sent you",
      submit: "Link my account",
      wrong: "That code is wrong, used or expired.",
    },
    draft: {
      heading: "A draft that the customer has not seen",
      sent: "Sent.",
      withdrawn: "Withdrawn: the case has been answered or closed since.",
    },
    nudges: {
      unclaimed: () => "This customer is still waiting for a person.",
      return: (order) => `The return for ${order} has not reached the warehouse in time.`,
      payout: (order) => `The approved request${order && ` for ${order}`} is not recorded as paid or done yet.`,
    },
    notAllowed: "Nothing changed: you don't have the right to do that. An admin can grant it.",
    unsafeChannel: (channel) =>
      `Qinghe has stopped posting cards to ${channel}, because it is public or shared outside your company. Choose a private channel in Settings; the waiting cards will follow.`,
    cardHidden: "This card is hidden, because the channel is no longer private.",
  },
  zh: {
    headings: { waiting: "需要人工", claimed: "人工处理中", withAgent: "助手处理中", closed: "已关闭" },
    from: "来自",
    unlinked: "尚未关联客户",
    asked: "客户的消息",
    checked: "已查阅",
    nothingChecked: "没有查阅任何记录或政策。",
    open: "当前进展",
    nothingOpen: "还没有人答复客户。",
    unclaimed: "无人认领。助手仍会回答新的问题。",
    claimedBy: (who) => `已由 ${who} 认领。除退款结果外，助手不再发言。`,
    withAgent: "已交还给助手。",
    closed: "已关闭。",
    alsoInThread: "同一对话中的其他人",
    lastReply: "最近回复",
    note: "内部备注",
    latestThread: "查看客户的最新消息",
    inDirectMessages: "客户正在私信中留言，员工无法打开。点“回复”即可发到私信。",
    whoLinks: (admins) => `管理员可在青禾的主页或管理后台关联此人：${admins}`,
    waitsForLink: (who) => `${who} 正在等待关联到客户。`,
    buttons: {
      claim: "认领",
      reply: "回复",
      handBack: "交还助手",
      close: "关闭",
      reopen: "重新打开",
      link: "关联此人",
      send: "发送",
    },
    link: {
      heading: "未关联的用户在询问订单",
      advice: "请通过可信的渠道确认对方身份。显示名称或聊天中的自述都不能作为依据。",
      title: "关联此人",
      field: "客户名称、邮箱或编号",
      submit: "关联",
      done: "已不再等待关联。",
    },
    code: {
      title: "输入验证码",
      field: "商家发给您的验证码",
      submit: "关联我的账号",
      wrong: "验证码有误、已使用或已过期。",
    },
    draft: {
      heading: "客户尚未看到的草稿",
      sent: "已发送。",
      withdrawn: "草稿已撤回：这个会话此后已有人回复，或已关闭。",
    },
    nudges: {
      unclaimed: () => "这位客户仍在等待人工回复。",
      return: (order) => `${order} 的退货逾期未到仓库。`,
      payout: (order) => `${order ? `${order} 的` : "这项"}申请已批准，但还没有打款或办理的记录。`,
    },
    notAllowed: "未做任何更改：您没有这项权限，可请管理员授予。",
    unsafeChannel: (channel) =>
      `${channel} 是公开频道或已对外共享，青禾已停止向它发送卡片。请在设置中另选私密频道，等待中的卡片会随后补发。`,
    cardHidden: "频道已不再私密，这张卡片已隐藏。",
  },
};
