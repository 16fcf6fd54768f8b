import { anyOf } from "../../values/patterns.ts";

// Whoever reads the request hands legal matters to staff. This holds when they fail to, or are told not to, so it
// knows only wordings that can mean nothing else.
const LEGAL_MATTER = anyOf(
  "i",
  /\b(?:(?:going|have|want) to|will|'ll|can i|i'm|am|be) su(?:e|ing)\b(?= (?:you|the|this|for|if|over)|\W*$)|\b(?:lawsuit|small claims)\b/,
  /\blegal (?:action|advice|rights?|proceedings|obligation)|\b(?:you|this) (?:to|in) court\b|\bagainst the law\b/,
  /\b(?:is (?:it|this|that)|(?:this|that|it) is|that's|it's) (?:even )?(?:il)?legal\b|\blegally\b|\bconsumer law\b/,
  /\b(?:from|call\w*|contact\w*|hir\w+|get\w*) (?:my|our|an?) (?:lawyer|attorney|solicitor)\b/,
  /\b(?:lawyer|attorney|solicitor) will\b|\breport\w* (?:you|this) to\b|\b(?:ombudsman|trading standards)\b/,
  /起[诉訴]|告你们|律[师師]函|[找请請]律[师師]|法[院庭][见見]|[违違合犯]法|法律(?:途径|责任|手段)|消[协保]|消费者权益/,
  /(?<![\w-])12315(?![\w-])|[举舉]报你|[要就去]报警(?!器)|市场监管|工商局/,
);

export function raisesLegalMatter(text: string): boolean {
  return LEGAL_MATTER.test(text.replaceAll("’", "'"));
}
