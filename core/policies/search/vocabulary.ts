import { termsOf } from "./tokenizer.ts";

/** Words that shoppers and policies use for the same thing, across both languages. */
const SYNONYMS = [
  "refund reimburse reimbursement repay 退款 退钱 退费",
  "return 退货 退回 寄回 退掉",
  "exchange replace replacement swap 换货 更换 换新 补寄",
  "cancel cancellation 取消 撤销",
  "delivery deliver shipping ship shipment postage 配送 快递 物流 运送 寄送 邮寄 寄到 寄往",
  "dispatch 发货 发出 寄出 出库",
  "arrive arrival 送达 送到 到货 配送",
  "package parcel 包裹",
  "courier carrier 快递 承运",
  "track tracking 追踪 跟踪 单号",
  "cost fee charge price pay 运费 邮费 费用 收费 快递费",
  "free 包邮 免费 免运费",
  "abroad overseas international internationally 海外 国外 境外 国际",
  "invoice fapiao receipt bill 发票 开票 收据",
  "vat tax 增值税 专票 专用 税号",
  "company business 公司 企业 单位",
  "warranty guarantee 保修 质保 保固",
  "repair fix mend 维修 修理",
  "cover include 范围 包括 涵盖",
  "broken damage damaged crack defect faulty 破损 损坏 裂 缺陷 坏",
  "data information privacy info 数据 信息 隐私 资料",
  "keep store retain retention save 保存 保留 存储 留存",
  "delete erase remove erasure 删除 清除 删掉",
  "message chat conversation 消息 聊天 对话 会话",
  "share sell disclose 共享 出售 分享 泄露 卖",
  "window deadline period limit 期限 时限 有效期",
  "custom personalised personalized engraved engraving 定制 刻字",
  "item product goods 商品 产品 货品",
].map((group) => group.split(" "));

/** Words that shape a question without saying what it is about. */
const FILLERS = `hi hello hey please pls thanks thank tell know want need like help get give let see check explain ask question
  wonder can could will may might must able possible usually normally typically really just also still much many long take work
  works policy policies rule rules terms offer provide use make go happen thing way kind sort anything something order orders
  shop time day days stuff english chinese answer reply ok okay im u ur dont`;

const CHINESE_FILLERS = `请问 你好 您好 谢谢 麻烦 一下 你们 我们 我的 可以 可不可以 能不能 是不是 有没有 会不会 要不要
  是否 能否 怎么样 怎么办 怎么 怎样 如何 什么时候 为什么 什么 哪些 哪里 哪个 多长时间 多少钱
  多少 多久 多长 几天 时间 一般 通常 大概 需要 想要 知道 了解 告诉 支持 提供 政策 规定 规则
  条款 问题 这个 那个 如果 的话 还是 或者 以及 已经 东西 订单 中文 英文 回答 回复 申请 进行
  处理 情况 之后 以后 具体 的 了 吗 呢 吧 啊 呀 嘛 哦 我 你 您 是 有 在 要 会 能 想 请
  和 与 或 就 都 也 还 把 被 给 对 到 从 这 那 个 些 啥 咋 才 不 没 用 么 里 内 后
  下 得 着 过 来 去 说 问 做 谁`;

export const FILLER_TERMS: Set<string> = new Set(termsOf(FILLERS));
export const CHINESE_FILLER: RegExp = new RegExp(CHINESE_FILLERS.split(/\s+/).join("|"), "g");

const groupsByTerm = new Map<string, string[]>();
for (const group of SYNONYMS) {
  const terms = group.map((word) => (/^[a-z]/.test(word) ? (termsOf(word)[0] ?? word) : word));
  for (const term of terms) groupsByTerm.set(term, [...(groupsByTerm.get(term) ?? []), ...terms]);
}

/** Longest first, so that a text can be cut at the known Chinese words. */
export const CHINESE_WORD: RegExp = new RegExp(
  `(${[...groupsByTerm.keys()]
    .filter((term) => !/^[a-z]/.test(term))
    .sort((a, b) => b.length - a.length)
    .join("|")})`,
);

/** The term itself and its synonyms. */
export function synonymsOf(term: string): string[] {
  return [...new Set([term, ...(groupsByTerm.get(term) ?? [])])];
}
