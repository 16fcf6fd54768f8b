/** The features that a text has, by number, and how strongly. */
export interface Row {
  features: ArrayLike<number>;
  values: ArrayLike<number>;
}

export interface Lesson extends Row {
  answer: number;
}

/** Smaller corrections change nothing that shows, and skipping them halves the time. */
const ERROR_MIN = 0.002;
const GOLDEN_RATIO = 0.618034;

/** Multinomial logistic regression. The same lessons always give the same weights. */
export class Regression {
  readonly weights: Float32Array;
  readonly #answers: number;

  constructor(answers: number, weights: Float32Array) {
    this.#answers = answers;
    this.weights = weights;
  }

  chances({ features, values }: Row): Float64Array {
    const [count, weights] = [this.#answers, this.weights];
    const scores = new Float64Array(count);
    for (let at = 0; at < features.length; at++) {
      const [start, value] = [(features[at] as number) * count, values[at] as number];
      for (let answer = 0; answer < count; answer++)
        (scores[answer] as number) += (weights[start + answer] as number) * value;
    }
    let total = 0;
    for (let answer = 0; answer < count; answer++) total += scores[answer] = Math.exp(scores[answer] as number);
    for (let answer = 0; answer < count; answer++) (scores[answer] as number) /= total;
    return scores;
  }

  learn(lesson: Lesson, rate: number): void {
    const { features, values } = lesson;
    const [count, weights, chances] = [this.#answers, this.weights, this.chances(lesson)];
    for (let answer = 0; answer < count; answer++) {
      const error = Number(answer === lesson.answer) - (chances[answer] as number);
      if (Math.abs(error) < ERROR_MIN) continue;
      for (let at = 0; at < features.length; at++)
        (weights[(features[at] as number) * count + answer] as number) += rate * error * (values[at] as number);
    }
  }
}

/** Each lesson once a round, in an order that keeps like ones apart, at a rate that falls to nothing. */
export function* course(lessons: Lesson[], rounds: number, firstRate: number): Generator<[Lesson, number]> {
  const mixed = lessons
    .map((lesson, position) => ({ lesson, rank: (position * GOLDEN_RATIO) % 1 }))
    .sort((a, b) => a.rank - b.rank);
  for (let round = 0; round < rounds; round++)
    for (const { lesson } of mixed) yield [lesson, firstRate * (1 - round / rounds)];
}
