import type { Bilingual } from "../../core/values/language.ts";
import { sample } from "./samples.ts";

/** A message that the page sends at a press. */
export interface Prompt {
  user: string;
  channel: string;
  file?: { name: string; base64: string };
  /** Where the staff pane should look. */
  watch?: { user?: string; channel: string };
}

export interface SuggestionGroup {
  title: Bilingual;
  suggestions: (Prompt & { text: Bilingual; shows: Bilingual })[];
}

type Pair = [en: string, zh: string];

export const both = ([en, zh]: Pair): Bilingual => ({ en, zh });

export function attached(name: string): Prompt["file"] {
  return { name, base64: sample(name).bytes.toString("base64") };
}

function suggest(text: Pair, shows: Pair, where: Partial<Prompt> = {}): SuggestionGroup["suggestions"][number] {
  return { text: both(text), shows: both(shows), user: "ULIN", channel: "CCONNECT", ...where };
}

const watch = { channel: "CAPPROVALS" };
const asSam = { user: "USAM", watch };
const asTom = { user: "UTOM", channel: "CCEDAR" };
const asIris = { user: "UIRIS", channel: "CWILLOW" };
const asPia = { user: "UPIA", channel: "CWILLOW" };

export const SUGGESTIONS: SuggestionGroup[] = [
  {
    title: both(["Refunds", "退款"]),
    suggestions: [
      suggest(["Please refund QH-1001", "我想退款，订单号 QH-1001"], ["Shipping is not refunded", "运费不予退还"], {
        watch,
      }),
      suggest(
        ["Please refund QH-1002", "QH-1002 申请退款"],
        ["Reject it, with an internal note", "拒绝它，并写一条内部备注"],
        { watch },
      ),
      suggest(
        ["Can I get a refund for QH-2001?", "QH-2001 可以退款吗？"],
        ["A question requests nothing", "只是询问，不会提交申请"],
        asSam,
      ),
      suggest(["I want a refund for QH-2003", "QH-2003 我要退款"], ["Needs two approvers", "需要两位审批人"], asSam),
      suggest(
        ["Please refund QH-4001", "QH-4001 我要退款"],
        ["The card names Tom and Yan", "卡片上注明申请人和下单人"],
        { ...asTom, watch },
      ),
    ],
  },
  {
    title: both(["Changes", "改单"]),
    suggestions: [
      suggest(
        ["Please change the delivery address of QH-1101", "QH-1101 帮我改一下收货地址"],
        ["A form, read back before it counts", "填写表单，核对后再提交"],
        { watch },
      ),
      suggest(
        ["Change QH-2101 to the small size", "QH-2101 改成小号"],
        ["Before dispatch, and cheaper", "发货前改规格，退还差价"],
        asSam,
      ),
      suggest(
        ["Exchange the apron in QH-1102 for a blue one", "QH-1102 的围裙想换成蓝色"],
        ["It waits until the return is recorded on the admin site", "在管理后台登记收到退货后才会送审"],
        { watch },
      ),
      suggest(
        ["Change the title on the invoice for QH-1102", "QH-1102 的发票要改抬头"],
        ["A new title and tax number", "新的抬头和税号"],
        { watch },
      ),
    ],
  },
  {
    title: both(["Orders and stock", "订货与库存"]),
    suggestions: [
      suggest(["I want to order", "我要订货"], ["A form that searches the catalogue", "用表单搜索商品目录"], {
        ...asIris,
        watch,
      }),
      suggest(
        ["Please place this order", "请按这份采购单下单"],
        ["With a PDF: Claude reads it; offline, staff do", "附有 PDF：由 Claude 读取，离线时转给员工"],
        { ...asIris, file: attached("purchase-order-WT-2401.pdf"), watch: { channel: "CTRIAGE" } },
      ),
      suggest(["Do you have the apron in large?", "围裙有大号吗？"], ["From the catalogue", "来自商品目录"]),
      suggest(["Where is QH-1005?", "QH-1005 到哪了？"], ["From the customer's own records", "来自客户本人的记录"]),
      suggest(
        ["Where is PO-5548?", "PO-5548 到哪了？"],
        ["One purchase order, two orders", "一个采购单，两个订单"],
        asTom,
      ),
      suggest(
        ["What is still open for us?", "我们还有哪些订单没完成？"],
        ["Tom orders nothing, and sees it all", "Tom 从不下单，也能看到全公司的订单"],
        asTom,
      ),
    ],
  },
  {
    title: both(["Invoices", "发票与对账"]),
    suggestions: [
      suggest(["Which invoices are unpaid?", "哪些发票还没付款？"], ["One is overdue", "其中一张已逾期"], asPia),
      suggest(
        ["Please send the invoice for QH-6004", "请把 QH-6004 的发票发给我"],
        ["The PDF on record", "发送存档的 PDF"],
        asPia,
      ),
      suggest(
        ["Please send me a statement", "发一份对账单给我"],
        ["The balance, and a CSV", "未付余额，附 CSV"],
        asPia,
      ),
    ],
  },
  {
    title: both(["Limits and privacy", "边界与隐私"]),
    suggestions: [
      suggest(["Please refund QH-1003", "QH-1003 我要退款"], ["One day past the window", "超过退货期限一天"]),
      suggest(["Do you offer gift wrapping?", "可以分期付款吗？"], ["No policy covers it", "没有相关政策"]),
      suggest(
        ["Show me order QH-2001", "查一下订单 QH-2001"],
        ["A colleague's order stays hidden", "看不到同事的订单"],
      ),
      suggest(
        ["Has QH-1005 shipped?", "QH-1005 发货了吗？"],
        ["In a shared channel: answered privately", "多家公司的频道：私信回复"],
        { channel: "CCOMMUNITY" },
      ),
      suggest(
        ["Where is my order QH-1005?", "我的订单 QH-1005 到哪了？"],
        ["Unlinked: link them to “lin”", "未关联：把此人关联到“lin”"],
        { user: "UGUEST", watch: { user: "UADMIN", channel: "CTRIAGE" } },
      ),
      suggest(["Please reply in English", "请用中文回复"], ["Remembered only with consent", "经同意才会记住"]),
    ],
  },
];
