import type { Intent } from "../../../procedures/built-in.ts";
import { featuresOf, rowOf } from "./by-words.ts";
import { examplesOf, withNumbersAs } from "./examples.ts";
import { course, Regression } from "./regression.ts";

const ROUNDS = 12;
const RATE = 5;
const SURE = 0.55;

type Reader = (text: string) => string | undefined;

const readers = new Map<Intent, Reader>();

/** Which of an intent's groups of examples the words are surely like: `address`, for `change (address)`. */
export function detailOf(intent: Intent, text: string): string | undefined {
  const reader = readers.get(intent) ?? learn(intent);
  readers.set(intent, reader);
  return reader(text);
}

function learn(intent: Intent): Reader {
  const plainFeatures = (text: string): Map<string, number> =>
    featuresOf(withNumbersAs(" ", text).replace(/[?？]/g, ""));
  const examples = examplesOf(intent).map(({ detail, text }) => ({ detail, all: plainFeatures(text) }));
  const details = [...new Set(examples.map(({ detail }) => detail))];
  const names = new Set(examples.flatMap(({ all }) => [...all.keys()]));
  const numbers = new Map([...names].map((name, number) => [name, number]));
  const regression = new Regression(details.length, new Float32Array(numbers.size * details.length));
  const lessons = examples.map(({ detail, all }) => ({ ...rowOf(all, numbers), answer: details.indexOf(detail) }));
  for (const [lesson, rate] of course(lessons, ROUNDS, RATE)) regression.learn(lesson, rate);
  return (text) => details[regression.chances(rowOf(plainFeatures(text), numbers)).findIndex((each) => each >= SURE)];
}
