import { humanButton } from "../../../approvals/buttons.ts";
import { countWords } from "../../../cases/inbox/chatter.ts";
import type { Button } from "../../../cases/outbox/notice.ts";
import { offlineWords } from "../../../wording/offline.ts";
import { subjectOf } from "../classifier.ts";
import type { Prompt } from "../prompt.ts";
import { KEYWORDS_MAX } from "../reading/asks.ts";
import { type Part, toStaff } from "./part.ts";
import { sectionButtons } from "./policy.ts";

const [OPTIONS_MAX, WORTH_OFFERING] = [3, 0.2];

/** Torn, it offers its best readings and sections. Lost, it says so and offers a person. Lost again, it hands off. */
export function inDoubt(prompt: Prompt): Part {
  const { ask, language, hints, orders } = prompt;
  const words = offlineWords[language];
  const person = humanButton(language);
  const readings = Object.entries(words.choices).map(([intent, label]) => ({
    button: { kind: "clarify", intent, orderId: orders[0]?.orderId, label } satisfies Button,
    chance: ask.readings.find((each) => subjectOf(each.intent) === intent.split("/")[0])?.subjectCertainty ?? 0,
  }));
  const likely = readings.filter(({ chance }) => chance >= WORTH_OFFERING).sort((a, b) => b.chance - a.chance);
  // Sections of policy settle no story, and no question on their own order that its record leaves open.
  const isStory = !ask.isQuestion && countWords(ask.text) > KEYWORDS_MAX;
  const isOwnAffair = isStory || (hints.mentions.length > 0 && orders.length > 0 && likely.length === 0);
  if (isOwnAffair && !hints.also[0] && !/\/(?:confused|unrelated)/.test(ask.intent)) return toStaff();
  const options = [...likely.map(({ button }) => button), ...sectionButtons(prompt)].slice(0, OPTIONS_MAX);
  if (options.length > 0 && ask.intent !== "other/confused")
    return { text: options.length > 1 ? words.torn : words.maybe, buttons: [...options, person], is: "doubt" };

  if (hints.before?.lost && hints.also.length === 0) return { ...toStaff(), is: "doubt" };
  const lost = { buttons: [person], lost: true, is: "doubt" } satisfies Part;
  if (ask.intent !== "other/confused" && (ask.sure || ask.isQuestion)) return { ...lost, text: words.uncovered };
  return { ...lost, text: words.unsure, buttons: [...readings.map(({ button }) => button), person] };
}
