import { FIRST_SECTIONS, type FirstPolicyAnswers, firstPolicyWords } from "../../wording/first-policy.ts";
import type { PolicyDocument, Section } from "./document.ts";

export const FIRST_POLICY = "returns-and-terms";

/** Its text and its rules come from the same answers, so they agree. */
export function firstPolicy(answers: FirstPolicyAnswers): PolicyDocument {
  const { en, zh } = firstPolicyWords;
  const [english, chinese] = [en.sections(answers), zh.sections(answers)];
  const sections = FIRST_SECTIONS.flatMap((id): Section[] => {
    const [[heading, text], [zhHeading, zhText]] = [english[id], chinese[id]];
    return text && zhText ? [{ id, en: { heading, text }, zh: { heading: zhHeading, text: zhText } }] : [];
  });
  const { windowDays, needsReturn, refundsShipping, cancelBeforeDispatch, claimDays } = answers;
  return {
    title: { en: en.title, zh: zh.title },
    sections,
    rules: {
      ...{ windowDays, needsReturn, refundsShipping, cancelBeforeDispatch },
      excludedCategories: [],
      actions: claimDays ? { replacement: { days: claimDays, coversExcluded: false } } : undefined,
      explainedIn: {
        window: "window",
        return: "return",
        shipping: "amount",
        cancellation: "cancelling",
        ...(claimDays && { replacement: "claims" }),
      },
    },
  };
}
