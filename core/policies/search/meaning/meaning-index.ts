import { setImmediate as breathe } from "node:timers/promises";
import { type AnyOrama, create, insert, search } from "@orama/orama";
import { meanOf, similarity, type Vector } from "../../../platform/embeddings/vectors.ts";
import type { Entry } from "../passage-index.ts";
import type { Pieces } from "./pieces.ts";

/** How like a question each part of a passage is. Of its sentences, the likest counts. */
export type Likeness = Record<"title" | "heading" | "opening" | "sentence" | "whole", number>;

const INSERTS_BETWEEN_BREATHS = 20;

/** Orama finds the passages that are nearest as a whole; their pieces then say how near. */
export class MeaningIndex {
  readonly #entries: Entry[];
  readonly #vectors = new Map<Entry, Pieces<Vector> & { whole: Vector }>();
  readonly #orama: AnyOrama;

  private constructor(entries: Entry[], width: number) {
    this.#entries = entries;
    this.#orama = create({ schema: { whole: `vector[${width}]` }, sort: { enabled: false } });
  }

  static async over(entries: Entry[], vectors: Pieces<Vector>[]): Promise<MeaningIndex> {
    const built = new MeaningIndex(entries, vectors[0]?.title.length ?? 1);
    for (const [position, pieces] of vectors.entries()) {
      const whole = meanOf([pieces.heading, pieces.opening, ...pieces.sentences]);
      built.#vectors.set(entries[position] as Entry, { ...pieces, whole });
      await insert(built.#orama, { id: String(position), whole: [...whole] });
      if (position % INSERTS_BETWEEN_BREATHS === 0) await breathe();
    }
    return built;
  }

  async nearest(question: Vector, limit: number): Promise<Entry[]> {
    const vector = { property: "whole", value: question };
    const { hits } = await search(this.#orama, { mode: "vector", vector, similarity: 0, limit, includeVectors: true });
    return hits.map(({ id }) => this.#entries[Number(id)] as Entry);
  }

  likeness(question: Vector, entry: Entry): Likeness {
    const { title, heading, opening, sentences, whole } = this.#vectors.get(entry) as Pieces<Vector> & {
      whole: Vector;
    };
    const to = (vector: Vector): number => similarity(question, vector);
    const sentence = Math.max(0, ...sentences.map(to));
    return { title: to(title), heading: to(heading), opening: to(opening), sentence, whole: to(whole) };
  }
}
