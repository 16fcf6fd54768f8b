import { humanButton } from "../../../approvals/buttons.ts";
import type { Button } from "../../../cases/outbox/notice.ts";
import { judge } from "../../../policies/search/judgement.ts";
import { isAboutAnOrder, procedureOf } from "../../../procedures/built-in.ts";
import type { Language } from "../../../values/language.ts";
import { sum } from "../../../values/money.ts";
import { offlineWords } from "../../../wording/offline.ts";
import type { Fact } from "../../tools/facts.ts";
import type { Prompt } from "../prompt.ts";
import { namesOrder } from "../reading/cues.ts";
import { join, type Part } from "./part.ts";

const LABEL_CHARACTERS_MAX = 70;
const [CLEAR_TOPIC, OFFERED_FIT] = [0.45, 0.25];
const [SURE_FIT, CLOSE_FIT, LIKELY_FIT, CARRIED_FIT, RIVAL_FIT] = [0.95, 0.85, 0.75, 0.45, 0.15];

export function quotation(section: Fact, language: Language): Part {
  const words = offlineWords[language];
  const caveat = section.passage?.language === language ? [] : [words.otherLanguageOnly];
  const text = [words.fromPolicy(section.title), ...section.lines.map((line) => `> ${line}`), ...caveat].join("\n");
  return { text, cites: [section], is: "quotation" };
}

/** A section that surely answers. Short of that the closest, said to be no more than that, with a person on offer. */
export function quotePolicy({ ask, hints, request, sections, language }: Prompt): Part | undefined {
  const shown = sections.slice(0, 2).filter(({ fit }) => fit >= RIVAL_FIT);
  const [best] = shown;
  const isOnRules = procedureOf(ask.intent) === "policy-question";
  const least = best?.isCarried && isOnRules ? CARRIED_FIT : CLOSE_FIT;
  if (!best || sum(shown.map(({ fit }) => fit)) < least || ask.intent === "other/unrelated") return undefined;
  if (best.fit >= SURE_FIT && isOnRules && !best.leavesOut) return quotation(best, language);
  // With two reasons for doubt, the closest is often beside the point. "And the postage?" is unclear only by itself.
  const isOnAnOrder = namesOrder(request.text) || hints.before?.mentions[0] || (ask.sure && isAboutAnOrder(ask.intent));
  const doubts = [ask.certainty < CLEAR_TOPIC, best.fit < SURE_FIT, best.leavesOut, isOnAnOrder].filter(Boolean);
  if (doubts.length > 1 && !best.isCarried) return undefined;
  const caveat = { text: offlineWords[language].closest, buttons: [humanButton(language)] };
  return { ...join([caveat, ...shown.map((section) => quotation(section, language))], "\n\n"), is: "closest" };
}

/** Beside a record, a list or a hand-off, a section that is only close would confuse. */
export function surePolicy({ sections: [best], language }: Prompt): Part | undefined {
  return best && best.fit >= (best.leavesOut ? SURE_FIT : LIKELY_FIT) ? quotation(best, language) : undefined;
}

export function sectionButtons({ sections }: Prompt): Button[] {
  return judge(sections, ({ fit }) => fit).best.flatMap(({ passage, fit }): Button[] => {
    if (!passage || fit < OFFERED_FIT) return [];
    const label = [...(passage.heading || passage.title)].slice(0, LABEL_CHARACTERS_MAX).join("");
    const section = `${passage.policy}#${passage.section}`;
    return [{ kind: "clarify", intent: "policy-question/question", section, label }];
  });
}
