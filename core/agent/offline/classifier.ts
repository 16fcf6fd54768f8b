import { isHan, pairsOf, runsOf, stem } from "../../policies/search/tokenizer.ts";
import { type Intent, procedureOf, procedures } from "../../procedures/built-in.ts";
import { findMentions, normaliseNumbers } from "../../shop/order-numbers.ts";
import { detectLanguage } from "../../values/language.ts";
import { sum } from "../../values/money.ts";

export interface Guess {
  intent: Intent;
  /** The probability of this intent, and of its whole procedure. */
  certainty: number;
  procedureCertainty: number;
}

type Features = Map<string, number>;

const EPOCHS = 15;
const LEARNING_RATE = 1.5;
const ORDER_WORD = "ordernumber";

/** Words, word pairs, and fragments of words, which let a misspelling find its neighbour. */
function featuresOf(text: string): Features {
  const masked = findMentions(text).reduce(
    (rest, { written, looksLikeOrder }) => (looksLikeOrder ? rest.replace(written, ` ${ORDER_WORD} `) : rest),
    normaliseNumbers(text),
  );
  const features: Features = new Map();
  let previous = "^";
  for (const run of runsOf(masked)) {
    const word = isHan(run) ? run : stem(run);
    if (isHan(run)) {
      for (const character of run) features.set(character, 0.6);
      for (const pair of pairsOf(run)) features.set(pair, 1);
    } else {
      features.set(word, 1).set(`${previous} ${word}`, 0.7);
      for (let at = 0; run !== ORDER_WORD && run.length > 3 && at < run.length; at++)
        features.set(`~${` ${run} `.slice(at, at + 3)}`, 0.35);
    }
    previous = word;
  }
  if (/[?？]/.test(text)) features.set("?", 0.4);
  const length = Math.sqrt(sum([...features.values()].map((value) => value * value)));
  return new Map([...features].map(([name, value]) => [name, value / length]));
}

/** Multinomial logistic regression over the procedures' examples. Training is deterministic and takes a moment. */
class Classifier {
  readonly #intents: Intent[];
  readonly #weights = new Map<string, Float64Array>();

  constructor(examples: { intent: Intent; text: string }[]) {
    this.#intents = [...new Set(examples.map(({ intent }) => intent))];
    const shuffled = examples
      .map(({ intent, text }, position) => ({
        answer: this.#intents.indexOf(intent),
        features: featuresOf(text),
        rank: (position * 0.618034) % 1,
      }))
      .sort((a, b) => a.rank - b.rank);
    for (let epoch = 0; epoch < EPOCHS; epoch++)
      for (const { features, answer } of shuffled) this.#learn(features, answer);
  }

  guess(text: string): Guess {
    const chances = this.#chances(featuresOf(text));
    const byProcedure = new Map<string, number>();
    for (const [position, intent] of this.#intents.entries())
      byProcedure.set(procedureOf(intent), (byProcedure.get(procedureOf(intent)) ?? 0) + (chances[position] ?? 0));
    const guesses = this.#intents.map((intent, position) => ({
      intent,
      certainty: chances[position] ?? 0,
      procedureCertainty: byProcedure.get(procedureOf(intent)) ?? 0,
    }));
    return guesses.sort((a, b) => b.procedureCertainty - a.procedureCertainty || b.certainty - a.certainty)[0] as Guess;
  }

  #learn(features: Features, answer: number): void {
    const errors = this.#chances(features).map((chance, position) => Number(position === answer) - chance);
    for (const [name, value] of features) {
      const weights = this.#weights.get(name) ?? new Float64Array(errors.length);
      for (let at = 0; at < errors.length; at++)
        (weights[at] as number) += LEARNING_RATE * (errors[at] as number) * value;
      this.#weights.set(name, weights);
    }
  }

  #chances(features: Features): number[] {
    const scores = this.#intents.map(() => 0);
    for (const [name, value] of features) {
      const weights = this.#weights.get(name);
      for (let at = 0; weights && at < scores.length; at++) (scores[at] as number) += (weights[at] as number) * value;
    }
    const odds = scores.map(Math.exp);
    const total = sum(odds);
    return odds.map((value) => value / total);
  }
}

/** People wrap any request in such words. Shown on every intent, they come to count for none. */
const OPENINGS = {
  en: [
    "I want to",
    "I would like to check",
    "can you help me",
    "I need help to",
    "I don't know how to",
    "I am trying to see",
    "where can I find information about",
    "I have a question:",
  ],
  zh: ["你好，", "请问", "麻烦帮我看下", "我想问一下"],
};

function withOpenings(
  { intent, text }: { intent: Intent; text: string },
  position: number,
): { intent: Intent; text: string }[] {
  const openings = OPENINGS[detectLanguage(text) ?? "en"];
  const isWrappable = text.length > 8 && !/greeting|order-number|item|decline/.test(intent);
  return [
    { intent, text },
    ...(isWrappable ? [{ intent, text: `${openings[position % openings.length]} ${text}` }] : []),
  ];
}

let trained: Classifier | undefined;

export function guessIntent(text: string): Guess {
  trained ??= new Classifier(
    Object.values(procedures)
      .flatMap(({ examples }) => examples)
      .flatMap(withOpenings),
  );
  return trained.guess(text);
}
