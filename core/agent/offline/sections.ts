import { procedureOf } from "../../procedures/built-in.ts";
import { type Fact, type FactOf, factsOfKind } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import { plainWording } from "./learning/examples.ts";
import type { Ask } from "./reading/asks.ts";

const SECTIONS_MAX = 4;
const TOPIC_CERTAINTY_MIN = 0.25;
/** How much a good rival takes from a section's fit. */
const RIVALRY = 0.4;

/** Found again by its heading, so that it is read as it stands now. */
async function pickedSection({ text, section }: Ask, records: Records): Promise<Fact[]> {
  return factsOfKind(await records.passages(text), "passage")
    .filter(({ passage }) => `${passage?.policy}#${passage?.section}` === section)
    .map((fact) => ({ ...fact, found: { query: text, fit: 1 } }));
}

/**
 * The sections that may answer an ask. An everyday question is searched twice: as it was written, and in the plain
 * wording that opens its group of examples, which is nearer to how a policy puts it.
 */
export async function sectionsFor(ask: Ask, records: Records, placedAt?: string): Promise<Fact[]> {
  if (ask.section) return pickedSection(ask, records);
  if (!ask.text) return [];
  const topic = ask.readings.find(({ intent }) => procedureOf(intent) === "policy-question");
  const isEveryday = topic && topic.certainty >= TOPIC_CERTAINTY_MIN && topic.intent !== "policy-question/question";
  const plain = isEveryday && plainWording(topic.intent, ask.text);
  if (!plain) return records.passages(ask.text, placedAt);

  const search = async (text: string): Promise<FactOf<"passage">[]> =>
    factsOfKind(await records.passages(text, placedAt), "passage");
  const [asWritten, byTopic] = await Promise.all([search(ask.text), search(plain)]);
  const fitIn = (found: FactOf<"passage">[], id: string): number =>
    found.find((each) => each.id === id)?.found?.fit ?? 0;
  const sections = [...new Map([...asWritten, ...byTopic].map((fact) => [fact.id, fact])).values()];
  const support = sections.map(({ id }) => 1 - (1 - fitIn(asWritten, id)) * (1 - topic.certainty * fitIn(byTopic, id)));
  return sections
    .map((fact, at) => {
      const rival = Math.max(0, ...support.toSpliced(at, 1));
      return { ...fact, found: { query: ask.text, fit: (support[at] ?? 0) * (1 - RIVALRY * rival) } };
    })
    .sort((a, b) => b.found.fit - a.found.fit)
    .slice(0, SECTIONS_MAX);
}
