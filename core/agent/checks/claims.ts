import { LIVE } from "../../approvals/tables.ts";
import type { Dispatch } from "../../shop/state.ts";
import { anyOf } from "../../values/patterns.ts";
import type { ActionStatus } from "../../wording/actions.ts";
import type { RequestKind } from "../../wording/changes/requests.ts";
import { type Fact, factsOfKind, type RefundStage } from "../tools/facts.ts";
import type { RecordLine, Statement } from "./statements.ts";

// A heuristic. The guarantee is the status line, which the application words from its own records.

interface Claim {
  pattern: RegExp;
  /** The sentence must hold one of these words too. */
  about?: RegExp;
  /** And none of these. */
  unless?: RegExp;
  /** True of some order, so that policy says it too: a claim only in a clause that names one. */
  needsName?: boolean;
  /** Given the facts of one order. */
  isShown(facts: Fact[], status: Dispatch | undefined): boolean;
}

const DONE =
  String.raw`(?<!\b(?:that|which) )(?:\b(?:has|have|had)(?: now| already| just)? been` +
  String.raw`|\b(?:was|were|is now|are now|is already)|'s been|\b(?:i|we)(?:'ve| have)?)` +
  "(?: now| already| just| successfully| fully| gone ahead and){0,4}";
const done = (verbs: string, ...others: RegExp[]): RegExp =>
  anyOf("gi", new RegExp(`${DONE} (?:${verbs})\\b`), ...others);

const REFUND = /refund|money|payment|¥|\$|退|款|钱/i;
const refundIs =
  (stage: RefundStage) =>
  (facts: Fact[]): boolean =>
    factsOfKind(facts, "refunds").some(({ shows }) => shows[stage]);
const orderIs =
  (...statuses: Dispatch[]) =>
  (_facts: Fact[], status: Dispatch | undefined): boolean =>
    statuses.some((each) => each === status);
const changeIs =
  (statuses: ActionStatus[], ...kinds: (RequestKind | "order")[]) =>
  (facts: Fact[]): boolean =>
    factsOfKind(facts, "changes")
      .flatMap(({ stages }) => stages)
      .some(({ kind, status }) => statuses.includes(status) && kinds.some((each) => each === kind));
const isRefundable = (facts: Fact[]): boolean =>
  factsOfKind(facts, "quote").some(({ record }) => "amountMinor" in record.result);

const CHANGED = done(
  "changed|updated|corrected|reissued|amended|redirected|exchanged|replaced|swapped|switched|resent|reshipped",
  /\b(?:change|exchange|replacement|swap)\b.{0,50}\b(?:is|has been|was) (?:now )?(?:done|made|completed?|processed)\b/,
  /\b(?:replacement|new one)\b.{0,40}\b(?:is on (?:its|the) way|(?:has been|was) (?:sent|shipped|dispatched))/,
  /\b(?:i|we)(?:'ve| have)? (?:sent|shipped)\b.{0,20}\b(?:replacement|new one)|\bwill now (?:go|ship|be sent) to/,
  /已经?(?:为您|帮您|给您)?(?:修改|更改|更新|改[为成好寄]|重开|换[成好货]|更换|补发|补寄|办[妥好])|[改换]好了/,
);
const UNDER_WAY = done(
  "submitted|requested|filed|raised|arranged",
  /已经?(?:为您|帮您)?(?:提交|申请|发起|安排)|正在(?:等待)?审[批核]|\bis (?:awaiting|waiting for|pending) approval/,
);
const APPROVED = done("approved", /已经?获?(?:批准|通过)|\bis approved/);

const SUBJECTS: [RegExp, ...RequestKind[]][] = [
  [/address|redirect|will now|地址|改寄/i, "address_change"],
  [/invoice|tax number|发票|抬头|税号/i, "invoice_change"],
  [/replac|re-?s(?:ent|hip)|new one|补[发寄]/i, "replacement"],
  [/exchang|swap|switch|\bitems?\b|size|colou?r|换|商品|颜色|尺[寸码]/i, "exchange", "item_change"],
];
const NO_SUBJECT = new RegExp(
  `^(?!.*(?:${SUBJECTS.map(([about]) => about.source).join("|")})).*(?:order|name|订单)`,
  "i",
);

const CLAIMS: Claim[] = [
  ...SUBJECTS.flatMap(([about, ...kinds]): Claim[] => [
    { about, pattern: CHANGED, isShown: changeIs(["paid"], ...kinds) },
    { about, pattern: APPROVED, isShown: changeIs(["approved", "paying", "paid"], ...kinds), unless: REFUND },
    { about, pattern: UNDER_WAY, isShown: changeIs([...LIVE, "paid"], ...kinds), unless: REFUND },
  ]),
  // Every order on record was placed once, so only the speaker's own doing and a new order count as a claim.
  {
    isShown: () => false,
    pattern:
      /\b(?:i|we)(?:'ve| have)?(?: now| just| gone ahead and){0,3} (?:placed|ordered|reordered|booked|put through|put in)\b|已经?(?:为|帮|给)您(?:下[好了]?单|订[购好])/gi,
  },
  {
    about: /\b(?:new order|reorder)\b|新订单/i,
    pattern: done("placed|confirmed|approved", /\bis (?:placed|confirmed|approved)\b|已经?(?:下单|批准|确认)/),
    isShown: changeIs(["approved", "paying", "paid"], "order"),
  },
  { about: NO_SUBJECT, pattern: CHANGED, isShown: () => false },
  {
    isShown: refundIs("paid"),
    pattern: done(
      "refunded|reimbursed|paid back|paid out",
      /已经?(?:成功|为您|给您|帮您|全额|原路){0,4}(?:退款(?!申请)|退还|到账|打款)|已退 ?[¥\d]/,
      /(?:钱|款项?)已经?(?:打|退|转)[到给]|\brefund\b.{0,60}\bis being (?:paid|sent)/,
      /退款(?:已经?(?:完成|支付|发放|处理|退回)|成功)|退给您了|钱.{0,4}退了|款项已经?(?:原路)?退回/,
      /\brefund\b.{0,60}\b(?:(?:has been|was|is now|is) (?:issued|processed|paid|sent|completed?)|on its way)/,
      /\brefund\b.{0,60}\bwent through|\b(?:i|we)(?:'ve| have)? (?:issued|processed|sent|paid)\b.{0,30}\brefund/,
    ),
  },
  { isShown: refundIs("credited"), pattern: done("credited", /已经?(?:为您|帮您)?冲减/) },
  { isShown: refundIs("paid"), needsName: true, pattern: /\d (?:is|are) (?:fully )?refunded\b/gi },
  {
    isShown: refundIs("approved"),
    about: REFUND,
    pattern: done("approved", /已经?获?(?:批准|通过)|\brefund\b.{0,30}\bis approved/),
  },
  {
    isShown: refundIs("requested"),
    about: REFUND,
    pattern: done(
      "submitted|requested|filed|raised",
      /已经?(?:为您|帮您)?(?:提交|申请|发起)|正在(?:等待)?审[批核]|\bis (?:awaiting|waiting for|pending) approval/,
    ),
  },
  {
    isShown: refundIs("declined"),
    about: REFUND,
    pattern: done("declined|rejected", /已经?被(?:拒绝|驳回)/),
  },
  {
    isShown: (facts) => !isRefundable(facts),
    needsName: true,
    pattern: /\d (?:can't|cannot) be refunded\.?$|\d ?(?:无法|不能)退款$/gi,
  },
  { isShown: orderIs("cancelled"), pattern: done("cancell?ed", /已经?被?(?:为您|帮您)?取消(?!的)|\d is cancell?ed/) },
  {
    isShown: orderIs("delivered"),
    pattern: done(
      "delivered",
      /\d is delivered|已经?被?(?:签收|送达|送到)(?!的)/,
      /(?:\d|\byour (?:order|parcel|package)) (?:has )?arrived(?! (?:back|at|in)\b)/,
    ),
  },
  {
    isShown: orderIs("in_transit", "dispatched", "delivered", "partly_dispatched"),
    pattern: done("dispatched|shipped|sent out", /\bhas (?:already )?shipped|已经?(?:发货|寄出|发出)(?!的)/),
  },
  {
    isShown: orderIs("in_transit", "dispatched", "partly_dispatched"),
    pattern:
      /(?:\d|\b(?:it|your (?:order|parcel|package))) is (?:still )?(?:in transit|on its way)|正在(?:运输|派送)/gi,
  },
  {
    isShown: orderIs("not_dispatched", "cancelled", "partly_dispatched"),
    needsName: true,
    pattern: /(?:has not|hasn't) (?:yet )?(?:been )?(?:dispatched|shipped)|(?:尚未|还[没未]有?)发货(?!的)/gi,
  },
  {
    isShown: (_facts, status) => status !== "delivered",
    needsName: true,
    pattern: /(?:has not|hasn't) (?:yet )?been delivered|(?:尚未|还[没未]有?)(?:签收|送达)(?!的)/gi,
  },
  { isShown: isRefundable, needsName: true, pattern: /\b(?:qualifies|is eligible) for a refund|(?<!不)符合退款条件/gi },
  {
    isShown: (facts) => factsOfKind(facts, "invoice").some(({ empty }) => !empty),
    pattern: /\binvoice\b.{0,50}\b(?:has been|was) issued|发票.{0,30}已经?开[具好出]/gi,
  },
  {
    isShown: () => false,
    about: /address|invoice|order|name|team|staff|colleague|preference|地址|发票|抬头|订单|人工|同事|偏好/i,
    pattern: done("forwarded|escalated|saved", /已经?(?:为您|帮您)?(?:转[交给]|记住|保存)/),
  },
  { isShown: () => false, about: /team|staff|colleague|preference|人工|同事|偏好/i, pattern: CHANGED },
  {
    isShown: () => false,
    about:
      /\byour\b.{0,20}\b(?:preference|consent|data|account|language)|您的.{0,6}(?:偏好|同意|数据|信息|账[号户]|语言)/i,
    pattern: done(
      "deleted|erased|removed|forgotten|withdrawn|exported",
      /已经?被?(?:为您|帮您)?(?:删除|清除|撤回|导出)/,
    ),
  },
];

const NEGATED = /\b(?:not|no(?! worries| problem)|never|nothing|neither|none)\b|n't|尚未|还没|没有|未/i;
const SUPPOSED = /\b(?:once|if|when|after|until|before|whether|unless)\b|如果|若|一旦|之?后|是否/i;
const NEW_THOUGHT = /^\s*(?:but|and|so|但|而且|您|我)/i;

/** Clauses that say something is so of an order, or was done, which that order's records do not show. */
export function unrecordedClaims(statements: Statement[], facts: Fact[], records: RecordLine[]): string[] {
  const dispatch: Fact["dispatch"] = Object.assign({}, ...facts.map((fact) => fact.dispatch));
  const everyOrder = [...new Set(records.flatMap(({ orderId }) => orderId ?? []))];
  const linesOf = (id: string): string[] => records.filter(({ orderId }) => orderId === id).map(({ line }) => line);

  const isUnrecorded = (statement: Statement): boolean => {
    const words = statement.text.trim();
    const subjects = statement.orderIds.length > 0 ? statement.orderIds : everyOrder;
    return CLAIMS.filter((claim) => makes(statement, claim)).some(({ isShown }) => {
      const holdsFor = (id: string): boolean =>
        linesOf(id).some((line) => !NEGATED.test(line) && line.includes(words)) ||
        isShown(
          facts.filter(({ orderId }) => orderId === id),
          dispatch?.[id],
        );
      return !(statement.namesOrder ? subjects.every(holdsFor) : subjects.some(holdsFor));
    });
  };
  return statements.filter(isUnrecorded).map(({ text }) => text.trim());
}

function makes({ text, lead, namesOrder }: Statement, { pattern, about, unless, needsName }: Claim): boolean {
  const sentence = NEW_THOUGHT.test(text) ? text : lead + text;
  if ((needsName && !namesOrder) || (about && !about.test(sentence)) || unless?.test(sentence)) return false;
  const start = sentence.length - text.length;
  const found = [...sentence.matchAll(pattern)].find((match) => match.index + match[0].length > start);
  if (!found) return false;
  return (
    !NEGATED.test(sentence.slice(start, found.index)) &&
    !SUPPOSED.test(sentence.slice(0, found.index + found[0].length + 2))
  );
}
