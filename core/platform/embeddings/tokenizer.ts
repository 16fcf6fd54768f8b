import { Model, Tokenizer } from "@huggingface/tokenizers";

// The package declares this class, in a file that Node's way of resolving imports cannot reach.
declare module "@huggingface/tokenizers" {
  export abstract class Model {
    tokens_to_ids: Map<string, number>;
    unk_token_id?: number;
    constructor(config: { type: string; fuse_unk: boolean });
    abstract encode(words: string[]): string[];
  }
}

interface UnigramSpec {
  type: "Unigram";
  unk_id: number;
  vocab: [piece: string, score: number][];
}

/** How far below the rarest piece SentencePiece puts a character that it does not know. */
const UNKNOWN_PENALTY = 10;

/** The tokenizer that a `tokenizer.json` describes. */
export function tokenizerOf(spec: { model?: { type?: string } }): Tokenizer {
  if (spec.model?.type !== "Unigram") return new Tokenizer(spec, {});
  const tokenizer = new Tokenizer({ ...spec, model: { type: "Unigram", unk_id: 0, vocab: [["", 0]] } }, {});
  tokenizer.model = new Unigram(spec.model as UnigramSpec);
  return tokenizer;
}

/** Cuts a word into its likeliest pieces, as the library's own does, but without its large tree of the vocabulary. */
class Unigram extends Model {
  readonly #scores: Float64Array;
  readonly #unknownScore: number;
  readonly #longest: number;

  constructor({ type, unk_id, vocab }: UnigramSpec) {
    super({ type, fuse_unk: true });
    for (const [id, [piece]] of vocab.entries()) this.tokens_to_ids.set(piece, id);
    this.unk_token_id = unk_id;
    this.#scores = Float64Array.from(vocab, ([, score]) => score);
    this.#unknownScore = this.#scores.reduce((a, b) => Math.min(a, b)) - UNKNOWN_PENALTY;
    this.#longest = vocab.reduce((longest, [piece]) => Math.max(longest, piece.length), 1);
  }

  encode(words: string[]): string[] {
    return words.flatMap((word) => this.#cut([...word]));
  }

  #cut(characters: string[]): string[] {
    // For each place, the best way to cut all that comes before it.
    const best = [{ score: 0, start: 0, piece: "" }];
    for (const start of characters.keys()) {
      let [piece, end] = ["", start];
      for (const character of characters.slice(start, start + this.#longest)) {
        [piece, end] = [piece + character, end + 1];
        const id = this.tokens_to_ids.get(piece);
        if (id === undefined && end > start + 1) continue;
        const score = (best[start]?.score ?? 0) + (this.#scores[id ?? -1] ?? this.#unknownScore);
        if (score > (best[end]?.score ?? -Infinity)) best[end] = { score, start, piece };
      }
    }
    const pieces: string[] = [];
    for (let last = best.at(-1); last?.piece; last = best[last.start]) pieces.unshift(last.piece);
    return pieces;
  }
}
