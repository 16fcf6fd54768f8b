import { LIVE } from "../../approvals/tables.ts";
import { distinct } from "../../values/groups.ts";
import { anyOf } from "../../values/patterns.ts";
import type { Fact } from "../tools/facts.ts";
import type { RecordLine, Statement } from "./statements.ts";

// A heuristic. The guarantee is the status line, which the application words from its own records.

const HAS_BEEN =
  String.raw`(?<!\b(?:that|which) )(?:\b(?:has|have|had)(?: now| already| just)? been` +
  String.raw`|\b(?:was|were|is now|are now|is already)|'s been|\b(?:i|we)(?:'ve| have)?)` +
  "(?: now| already| just| successfully| fully| gone ahead and){0,4}";
const ALREADY = "已经?(?:被|获|成功|[为帮给]您|全额|原路){0,4}";
/** A stage that is said to be reached, by its English verbs, its Chinese ones, and any other way to say it. */
const stage = (english: string, chinese: string, ...others: RegExp[]): RegExp =>
  anyOf("gi", new RegExp(`${HAS_BEEN} (?:${english})\\b|${ALREADY}(?:${chinese})`), ...others);

const PENDING = /正在(?:等待)?审[批核]|\bis (?:awaiting|waiting for|pending) approval/;
const REQUESTED = stage("submitted|requested|filed|raised", "提交|申请|发起", PENDING);
const ARRANGED = stage("arranged", "安排", REQUESTED);
const APPROVED = stage("approved", "批准|通过", /\brefund\b.{0,30}\bis approved/);
const CONFIRMED = stage("placed|confirmed|approved", "下单|批准|确认", /\bis (?:placed|confirmed|approved)\b/);
const CHANGED = stage(
  "changed|updated|corrected|reissued|amended|redirected|exchanged|replaced|swapped|switched|resent|reshipped",
  "修改|更改|更新|改[为成好寄]|重开|换[成好货]|更换|补发|补寄|办[妥好]",
  /\b(?:change|exchange|replacement|swap)\b.{0,50}\b(?:is|has been|was) (?:now )?(?:done|made|completed?|processed)\b/,
  /\b(?:replacement|new one)\b.{0,40}\b(?:is on (?:its|the) way|(?:has been|was) (?:sent|shipped|dispatched))/,
  /\b(?:i|we)(?:'ve| have)? (?:sent|shipped)\b.{0,20}\b(?:replacement|new one)|\bwill now (?:go|ship|be sent) to|[改换]好了/,
);
const REFUNDED = stage(
  "refunded|reimbursed|paid back|paid out",
  String.raw`退款(?!申请)|退还|到账|打款|退 ?[¥\d]`,
  /(?:钱|款项?)已经?(?:打|退|转)[到给]|退款(?:已经?(?:完成|支付|发放|处理|退回)|成功)|退给您了|钱.{0,4}退了|款项已经?(?:原路)?退回/,
  /\brefund\b.{0,60}\b(?:(?:has been|was|is now|is|is being) (?:issued|processed|paid|sent|completed?)|on its way)/,
  /\brefund\b.{0,60}\bwent through|\b(?:i|we)(?:'ve| have)? (?:issued|processed|sent|paid)\b.{0,30}\brefund/,
);
const ARRIVED = /\d is delivered|(?:\d|\byour (?:order|parcel|package)) (?:has )?arrived(?! (?:back|at|in)\b)/;
const SHIPPED = stage("dispatched|shipped|sent out", "(?:发货|寄出|发出)(?!的)", /\bhas (?:already )?shipped/);
const MOVING =
  /(?:\d|\b(?:it|your (?:order|parcel|package))) is (?:still )?(?:in transit|on its way)|正在(?:运输|派送)/gi;
const UNSHIPPED = /(?:has not|hasn't) (?:yet )?(?:been )?(?:dispatched|shipped)|(?:尚未|还[没未]有?)发货(?!的)/gi;
const UNDELIVERED = /(?:has not|hasn't) (?:yet )?been delivered|(?:尚未|还[没未]有?)(?:签收|送达)(?!的)/gi;
/** Every order on record was placed once, so only the speaker's own doing counts as a claim. */
const ORDERED =
  /\b(?:i|we)(?:'ve| have)?(?: now| just| gone ahead and){0,3} (?:placed|ordered|reordered|booked|put through|put in)\b|已经?[为帮给]您(?:下[好了]?单|订[购好])/gi;

/** Whether a sentence is about something. */
type Subject = (sentence: string, namesOrder: boolean) => boolean;
function about(words: RegExp, unless?: RegExp): Subject {
  return (sentence) => words.test(sentence) && !unless?.test(sentence);
}
const ANYTHING: Subject = () => true;
/** For what is true of some order, so that policy says it too. */
const A_NAMED_ORDER: Subject = (_sentence, namesOrder) => namesOrder;
const MONEY = /refund|money|payment|¥|\$|退|款|钱/i;
const STAFF_OR_PREFERENCE = /team|staff|colleague|preference|人工|同事|偏好/i;
const DETAILS = anyOf("i", STAFF_OR_PREFERENCE, /address|invoice|order|name|地址|发票|抬头|订单/);
const THEIR_DATA =
  /\byour\b.{0,20}\b(?:preference|consent|data|account|language)|您的.{0,6}(?:偏好|同意|数据|信息|账[号户]|语言)/i;
const CHANGES: [words: RegExp, ...kinds: string[]][] = [
  [/address|redirect|will now|地址|改寄/i, "address_change"],
  [/invoice|tax number|发票|抬头|税号/i, "invoice_change"],
  [/replac|re-?s(?:ent|hip)|new one|补[发寄]/i, "replacement"],
  [/exchang|swap|switch|\bitems?\b|size|colou?r|换|商品|颜色|尺[寸码]/i, "exchange", "item_change"],
];
const at = (statuses: string[], kinds: string[]): string[] =>
  kinds.flatMap((kind) => statuses.map((status) => `${kind} ${status}`));
const GRANTED = ["approved", "paying", "paid"];
const EN_ROUTE = ["in_transit", "dispatched", "partly_dispatched"];

/** A claim stands if the order is in one of the states, as `statesOf` names them. With none listed, it never does. */
type Claim = [subject: Subject, stage: RegExp, ...states: string[]];
const CLAIMS: Claim[] = [
  ...CHANGES.flatMap(([words, ...kinds]): Claim[] => [
    [about(words, MONEY), ARRANGED, ...at([...LIVE, "paid"], kinds)],
    [about(words, MONEY), anyOf("gi", APPROVED, /\bis approved/), ...at(GRANTED, kinds)],
    [about(words), CHANGED, ...at(["paid"], kinds)],
  ]),
  [about(/order|name|订单/i, anyOf("i", ...CHANGES.map(([words]) => words))), CHANGED],
  [about(/\b(?:new order|reorder)\b|新订单/i), CONFIRMED, ...at(GRANTED, ["order"])],
  [ANYTHING, ORDERED],
  [about(MONEY), REQUESTED, "refund requested"],
  [about(MONEY), APPROVED, "refund approved"],
  [about(MONEY), stage("declined|rejected", "拒绝|驳回"), "refund declined"],
  [ANYTHING, stage("credited", "冲减"), "refund credited"],
  [ANYTHING, REFUNDED, "refund paid"],
  [A_NAMED_ORDER, /\d (?:is|are) (?:fully )?refunded\b/gi, "refund paid"],
  [A_NAMED_ORDER, /\b(?:qualifies|is eligible) for a refund|(?<!不)符合退款条件/gi, "refundable"],
  [A_NAMED_ORDER, /\d (?:can't|cannot) be refunded\.?$|\d ?(?:无法|不能)退款$/gi, "not refundable"],
  [A_NAMED_ORDER, UNSHIPPED, "not_dispatched", "partly_dispatched", "cancelled"],
  [A_NAMED_ORDER, UNDELIVERED, "not delivered"],
  [ANYTHING, SHIPPED, ...EN_ROUTE, "delivered"],
  [ANYTHING, MOVING, ...EN_ROUTE],
  [ANYTHING, stage("delivered", "(?:签收|送达|送到)(?!的)", ARRIVED), "delivered"],
  [ANYTHING, stage("cancell?ed", "取消(?!的)", /\d is cancell?ed/), "cancelled"],
  [ANYTHING, /\binvoice\b.{0,50}\b(?:has been|was) issued|发票.{0,30}已经?开[具好出]/gi, "invoiced"],
  [about(DETAILS), stage("forwarded|escalated|saved", "转[交给]|记住|保存")],
  [about(STAFF_OR_PREFERENCE), CHANGED],
  [about(THEIR_DATA), stage("deleted|erased|removed|forgotten|withdrawn|exported", "删除|清除|撤回|导出")],
];

const NEGATED = /\b(?:not|no(?! worries| problem)|never|nothing|neither|none)\b|n't|尚未|还没|没有|未/i;
const SUPPOSED = /\b(?:once|if|when|after|until|before|whether|unless)\b|如果|若|一旦|之?后|是否/i;
const NEW_THOUGHT = /^\s*(?:but|and|so|但|而且|您|我)/i;

/** Clauses that say something is so of an order, or was done, which that order's records do not show. */
export function unrecordedClaims(statements: Statement[], facts: Fact[], records: RecordLine[]): string[] {
  const everyOrder = distinct(records.flatMap(({ orderId }) => orderId ?? []));
  const isUnrecorded = (statement: Statement): boolean => {
    const subjects = statement.orderIds.length > 0 ? statement.orderIds : everyOrder;
    return CLAIMS.filter((claim) => makes(statement, claim)).some(([, , ...states]) => {
      const holdsFor = (id: string): boolean =>
        statesOf(id, facts).some((state) => states.includes(state)) ||
        records.some(
          ({ orderId, line }) => orderId === id && !NEGATED.test(line) && line.includes(statement.text.trim()),
        );
      return !(statement.namesOrder ? subjects.every(holdsFor) : subjects.some(holdsFor));
    });
  };
  return statements.filter(isUnrecorded).map(({ text }) => text.trim());
}

function makes({ text, lead, namesOrder }: Statement, [isAbout, stage]: Claim): boolean {
  const sentence = NEW_THOUGHT.test(text) ? text : lead + text;
  if (!isAbout(sentence, namesOrder)) return false;
  const start = sentence.length - text.length;
  const found = [...sentence.matchAll(stage)].find((match) => match.index + match[0].length > start);
  if (!found || NEGATED.test(sentence.slice(start, found.index))) return false;
  return !SUPPOSED.test(sentence.slice(0, found.index + found[0].length + 2));
}

function statesOf(orderId: string, facts: Fact[]): string[] {
  const dispatch = facts.flatMap((fact) => fact.dispatch?.[orderId] ?? []).slice(-1);
  const states = facts.flatMap((fact) => {
    if (fact.orderId !== orderId) return [];
    if (fact.kind === "changes") return fact.stages.map(({ kind, status }) => `${kind} ${status}`);
    if (fact.kind === "refunds") return Object.entries(fact.shows).flatMap(([to, is]) => (is ? `refund ${to}` : []));
    if (fact.kind === "quote") return "amountMinor" in fact.record.result ? "refundable" : [];
    return fact.kind === "invoice" && !fact.empty ? "invoiced" : [];
  });
  const shown = [...dispatch, ...states];
  return [...shown, ...["delivered", "refundable"].flatMap((state) => (shown.includes(state) ? [] : `not ${state}`))];
}
