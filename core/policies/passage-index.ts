import { setImmediate as breathe } from "node:timers/promises";
import { type AnyOrama, create, insert, search } from "@orama/orama";
import { index as oramaIndex } from "@orama/orama/components";
import { LANGUAGES, type Language } from "../language/language.ts";
import type { Section } from "./document.ts";
import type { InForce } from "./in-force.ts";
import { termsOf } from "./tokenizer.ts";

export interface Entry {
  revision: InForce;
  section: Section;
  language: Language;
}

const INSERTS_BETWEEN_BREATHS = 20;

// The suffix turns off Orama's prefix matching, by which "car" would find "cartridge".
const whole = (term: string): string => `${term}$`;

/** BM25 over exactly these revisions: what is not in force is never in the index, so it cannot sway the ranking. */
export class PassageIndex {
  readonly entries: Entry[];
  readonly #orama: AnyOrama = create({
    schema: { title: "string", text: "string" },
    sort: { enabled: false },
    components: {
      tokenizer: {
        language: "custom",
        normalizationCache: new Map(),
        // Orama names the property only when indexing. Queries arrive as terms already.
        tokenize: (text: string, _language?: string, property?: string) =>
          (property ? termsOf(text) : text.split(" ")).map(whole),
      },
      index: {
        ...oramaIndex.createIndex(),
        // Orama's own divides by the field's length twice and counts a repeated word as another document.
        insertTokenScoreParameters(
          index: oramaIndex.Index,
          property: string,
          id: string | number,
          _tokens: string[],
          token: string,
        ) {
          const counts = index.frequencies[property]?.[id as number] as Record<string, number>;
          const documents = index.tokenOccurrences[property] as Record<string, number>;
          if (!counts[token]) documents[token] = (documents[token] ?? 0) + 1;
          counts[token] = (counts[token] ?? 0) + 1;
        },
      },
    },
  });

  private constructor(revisions: InForce[]) {
    this.entries = revisions.flatMap((revision) =>
      revision.document.sections.flatMap((section) =>
        LANGUAGES.filter((language) => section[language]).map((language) => ({ revision, section, language })),
      ),
    );
  }

  static async build(revisions: InForce[]): Promise<PassageIndex> {
    const built = new PassageIndex(revisions);
    for (const [position, entry] of built.entries.entries()) {
      await insert(built.#orama, { id: String(position), ...fieldsOf(entry) });
      // A large rebuild must not hold up Slack's acknowledgements.
      if (position % INSERTS_BETWEEN_BREATHS === 0) await breathe();
    }
    return built;
  }

  /** How many passages hold the term in their text or title, whichever is more. */
  countWith(term: string): number {
    const { title, text } = (this.#orama.data.index as oramaIndex.Index).tokenOccurrences;
    return Math.max(title?.[whole(term)] ?? 0, text?.[whole(term)] ?? 0);
  }

  async score(terms: string[], limit: number): Promise<Map<Entry, number>> {
    if (terms.length === 0) return new Map();
    const { hits } = await search(this.#orama, {
      term: terms.join(" "),
      limit,
      threshold: 1,
      relevance: { k: 1.2, b: 0.75, d: 1e-9 },
    });
    return new Map(hits.map(({ id, score }) => [this.entries[Number(id)] as Entry, score]));
  }
}

export function fieldsOf({ revision, section, language }: Entry): { title: string; text: string } {
  return {
    title: `${revision.document.title[language] ?? ""}\n${section[language]?.heading}`,
    text: section[language]?.text ?? "",
  };
}
