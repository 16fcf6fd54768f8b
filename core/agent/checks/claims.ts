import { type Fact, factsOfKind } from "../tools/facts.ts";

// A heuristic. The guarantee is the status line, which the application words from its own records.

const DONE =
  String.raw`(?:\b(?:has|have|had)(?: now| already| just)? been|\b(?:was|were|is now|are now)|'s been|\b(?:i|we)(?:'ve| have)?)` +
  "(?: now| already| just| successfully| fully| gone ahead and)*";
const claim = (verbs: string, chinese: string, other: string = "$^"): RegExp =>
  new RegExp(`${DONE} (?:${verbs})\\b|${other}|${chinese}`, "i");

const REFUND = /refund|money|payment|¥|\$|退|款|钱/i;
const CLAIMS: { shownBy: "paid" | "approved" | "requested" | "cancelled" | null; pattern: RegExp; about?: RegExp }[] = [
  {
    shownBy: "paid",
    pattern: claim(
      "refunded|reimbursed|credited|paid back",
      "已经?(?:成功|为您|给您|帮您|全额|原路)*(?:退款(?!申请)|退还|到账|打款)" +
        "|退款(?:已经?(?:完成|支付|发放|处理|退回)|成功)|退给您了|钱.{0,4}退了",
      String.raw`\brefund\b[^.]{0,40}\b(?:(?:has been|was|is now|is) (?:issued|processed|paid|sent|completed?)|on its way|went through)` +
        String.raw`|\b(?:i|we)(?:'ve| have)? (?:issued|processed|sent)\b[^.]{0,30}\brefund`,
    ),
  },
  {
    shownBy: "approved",
    about: REFUND,
    pattern: claim("approved", "已经?获?(?:批准|通过)", String.raw`\brefund is approved`),
  },
  {
    shownBy: "requested",
    about: REFUND,
    pattern: claim("submitted|requested|filed|raised", "已经?(?:为您|帮您)?(?:提交|申请|发起)"),
  },
  { shownBy: "cancelled", pattern: claim("cancell?ed", "已经?(?:为您|帮您)?取消") },
  {
    shownBy: null,
    about: /address|invoice|order|name|team|staff|colleague|preference|地址|发票|抬头|订单|人工|同事|偏好/i,
    pattern: claim(
      "changed|updated|corrected|reissued|amended|forwarded|escalated|saved",
      "已经?(?:为您|帮您)?(?:修改|更改|更新|改[为成好]|重开|转[交给]|记住|保存)",
    ),
  },
];

const NOT_A_CLAIM =
  /\b(?:not|no|never|nothing|once|if|when|after|until|before|whether|unless)\b|n't|尚未|还没|没有|未|如果|若|一旦|之?后|是否/i;

/** Sentences that say something was done which the supplied records do not show. */
export function unrecordedClaims(text: string, facts: Fact[]): string[] {
  const refunds = factsOfKind(facts, "refunds");
  const supplied = facts
    .flatMap(({ lines }) => lines)
    .join("\n")
    .normalize("NFKC");
  const isShown = (by: (typeof CLAIMS)[number]["shownBy"]): boolean =>
    by === "cancelled"
      ? factsOfKind(facts, "quote").some(({ record }) => record.inputs.facts.status === "cancelled")
      : refunds.some(({ shows }) => by && shows[by]);

  const clauses = text.replaceAll("’", "'").split(/(?<=[.!?])\s|[。!?;\n]|,\s?(?=but|and|so|但|而且|您|我)/);
  return clauses.filter((clause) => {
    if (supplied.includes(clause.replace(/^[>\s]+/, ""))) return false;
    return CLAIMS.some(({ shownBy, pattern, about }) => {
      const found = pattern.exec(clause);
      if (!found || isShown(shownBy) || (about && !about.test(clause))) return false;
      return !NOT_A_CLAIM.test(clause.slice(0, found.index + found[0].length + 2));
    });
  });
}
