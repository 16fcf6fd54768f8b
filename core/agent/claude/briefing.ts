import { passageOf } from "../../policies/search/passages.ts";
import { isBuiltLike, mentionOf, numberKey } from "../../shop/order-numbers.ts";
import { inChosenLanguage, type Reader, type Run } from "../assistant.ts";
import { mayFetchAhead } from "../limits.ts";
import type { Progress } from "../progress.ts";
import { lastWordsIn } from "../request/request.ts";
import { addFacts, type Fact, factsOfKind, orderIdsIn, passageFact, traceIds } from "../tools/facts.ts";
import type { Records } from "../tools/records.ts";
import { tokensIn } from "./budget.ts";

const PASSAGE_TOKENS = 5000;
const HEADING_TOKENS = 1200;
const PASSAGES_RANKED = 20;

/** The customer's own records, and the products that the request may concern. */
export function readAhead({ records }: Reader): Promise<[own: Fact[], products: Fact[]]> {
  return records.once(["briefing"], () => records.together(ownAndProducts));
}

async function ownAndProducts(records: Records): Promise<[Fact[], Fact[]]> {
  const { text, mentions } = records.request;
  // "And 20 bags?" is about the product of the message before, though the shop may sell bags too.
  const before = lastWordsIn(records.request);
  const named = async (): Promise<Fact[]> =>
    (await Promise.all([records.productsNamed(text), before ? records.productsNamed(before) : []])).flat();
  const [own, early] = await Promise.all([ownRecords(records), mentions.length === 0 && named()]);
  const orders = factsOfKind(own, "order");
  const goods = orders.flatMap(({ items }) => items);
  // Beside an order's number, the goods that are named are nearly always its own.
  const namesOrder = orders.some(({ orderId }) => mentions.some(({ key }) => key === numberKey(orderId)));
  const products = await Promise.all([early || (namesOrder ? [] : named()), records.productsOf(goods, text)]);
  return [own, products.flat()];
}

/** Fetches what most requests need, so that one call is usually enough. */
export async function brief(run: Run, progress: Progress): Promise<void> {
  const started = performance.now();
  const chosen = inChosenLanguage(run, progress);
  const [own, products] = await readAhead(chosen);
  const sections = await allSections(chosen, factsOfKind(own, "order").at(-1)?.placedAt);
  const notices = await chosen.records.notices();
  const allowed = (facts: Fact[]): Fact[] => facts.filter((fact) => mayFetchAhead(fact, run.request, progress));
  const passages = allowed(sections);
  const given = upTo(PASSAGE_TOKENS, passages, ({ title, lines }) => [title, ...lines].join("\n"));
  const rest = passages.slice(given.length).map(({ title }) => title);
  progress.headings = upTo(HEADING_TOKENS, rest, (title) => title);
  progress.facts = addFacts([], [...progress.facts, ...allowed(own), ...products, ...given, ...notices]);
  const durationMs = performance.now() - started;
  run.trace.push({ step: "prepare", outcome: "briefed", sourceIds: traceIds(progress.facts), durationMs });
}

/** The best match, those that the case has cited, the other matches, and then the rest. */
async function allSections({ request, records }: Reader, placedAt: string | undefined): Promise<Fact[]> {
  const { text, language, merchant, memory } = request;
  const all = (await records.revisions(placedAt)).flatMap((revision) =>
    revision.document.sections.map((section) =>
      passageFact(passageOf(revision, section, language, merchant.timeZone), 0),
    ),
  );
  const matches = await records.passages(text, placedAt, PASSAGES_RANKED);
  const again = all.filter(({ passage }) => memory.cited?.includes(`${passage?.policy}#${passage?.section}`));
  return [...new Map([...matches.slice(0, 1), ...again, ...matches, ...all].map((it) => [it.id, it])).values()];
}

/** The orders that are named, or else those in hand, in full, and a line for the others. */
async function ownRecords(records: Records): Promise<Fact[]> {
  if (!records.isLinked) return [];
  const { messages, mentions, memory } = records.request;
  // An answer that was written in sight of a record goes privately, which a general one in a crowd should not.
  const isOverheard = messages.some((message) => message.isOverheard);
  const [named, overview] = await Promise.all([records.mentioned(mentions), isOverheard ? [] : records.overview()]);
  // "5113" is the recent order whose number ends so.
  const byDigits = orderIdsIn(overview).filter((id) => mentions.some(({ key }) => key === id.match(/\d+$/)?.[0]));
  const unnamed = byDigits.length > 0 ? [...new Set(byDigits)] : (memory.inHand ?? []);
  const inHand = named.some(({ kind }) => kind === "order") ? [] : unnamed;
  const earlier = await records.mentioned(inHand.map((id) => ({ ...mentionOf(id), looksLikeOrder: false })));
  // A postcode or a SKU is no missing order. A number is one only when it is built like theirs.
  const theirs = orderIdsIn([...named, ...overview]);
  const isNoOrder = ({ kind, id }: Fact): boolean =>
    kind === "missing" && !isBuiltLike(id.replace("missing:", ""), theirs);
  const detailed = [...named.filter((fact) => !isNoOrder(fact)), ...earlier];
  return [...detailed, ...overview.filter(({ id }) => !detailed.some((fact) => fact.id === id))];
}

/** As many of the first as fit, and never none. */
function upTo<Entry>(tokens: number, entries: Entry[], textOf: (entry: Entry) => string): Entry[] {
  let left = tokens;
  const end = entries.findIndex((entry) => {
    left -= tokensIn(textOf(entry));
    return left < 0;
  });
  return end < 0 ? entries : entries.slice(0, Math.max(end, 1));
}
