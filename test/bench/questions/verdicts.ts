import { judge } from "../../../core/policies/search/judgement.ts";
import { searchPolicies } from "../../../core/policies/search/search.ts";
import { percent } from "../measure.ts";
import { readShop } from "./shops.ts";

export async function verdictOn(revisions, text) {
  const hits = await searchPolicies(revisions, { text, limit: 4, timeZone: "UTC" });
  const { verdict, best } = judge(hits, ({ fit }) => fit);
  return { verdict, sections: best.map(({ section }) => section) };
}

/** How the search judges these shops' questions, in percent. */
export async function measureVerdicts(shops) {
  const all = [];
  for (const { revisions, questions } of shops.map(readShop))
    for (const { text, answer } of questions) all.push({ answer, ...(await verdictOn(revisions, text)) });
  const [answerable, unanswerable] = [all.filter(({ answer }) => answer), all.filter(({ answer }) => !answer)];
  const share = (some, test) => percent(some.filter(test).length, some.length);
  const holdsAnswer = ({ answer, sections }) => sections.includes(answer);
  return {
    answerable: answerable.length,
    sure_and_right: share(answerable, (each) => each.verdict === "sure" && holdsAnswer(each)),
    right_or_offered: share(answerable, holdsAnswer),
    unanswerable: unanswerable.length,
    not_answered: share(unanswerable, ({ verdict }) => verdict !== "sure"),
    sure_and_wrong_of_all: share(all, (each) => each.verdict === "sure" && !holdsAnswer(each)),
  };
}
