import { setImmediate as breathe } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { stopwords } from "@orama/stopwords/english";
import { CHINESE_WORD, synonymsOf } from "../../../policies/search/words/vocabulary.ts";
import { isHan, pairsOf, runsOf, stem } from "../../../values/tokenizer.ts";
import { EXAMPLES, GOODS_WORD, INTENTS, MARKED_GOODS, withNumbersAs } from "./examples.ts";

/** The features that a text has: where each one's weights begin, and how strongly the text has it. */
type Row = { starts: Int32Array; values: Float32Array };

const [ROUNDS, RATE] = [5, 4];
/** Smaller corrections change nothing that shows, and skipping them halves the time. */
const ERROR_MIN = 0.002;
const STEPS_BETWEEN_BREATHS = 50;
const SMALL_WORDS = new Set(stopwords);
const ORDER_WORD = "ordernumber";

/** For each feature in turn, its weight for each intent. One array takes half the memory of many. */
let weights = new Float32Array();
const startOf = new Map<string, number>();
const training = train();

/** The chance of each of `INTENTS`. If the examples are not learnt yet, that is finished first. */
export function chancesByWords(text: string): Float64Array {
  while (!training.next().done);
  return chancesOf(rowOf(featuresOf(text)));
}

/** Learns the examples a few at a time, so that nothing else waits for it. */
export async function learnInBackground(): Promise<void> {
  for (let step = 0; !training.next().done; step++) if (step % STEPS_BETWEEN_BREATHS === 0) await breathe();
}

/** Learns multinomial logistic regression. The same examples always give the same weights. */
function* train(): Generator<unknown> {
  const lessons: { row: Row; answer: number; rank: number }[] = [];
  for (const { intent, text } of EXAMPLES)
    for (const wording of new Set(["$1", ` ${GOODS_WORD} `].map((goods) => text.replace(MARKED_GOODS, goods)))) {
      const all = featuresOf(wording);
      for (const name of all.keys()) if (!startOf.has(name)) startOf.set(name, startOf.size * INTENTS.length);
      yield lessons.push({ row: rowOf(all), answer: INTENTS.indexOf(intent), rank: crc32(wording) });
    }
  weights = new Float32Array(startOf.size * INTENTS.length);
  // A shuffle that a new example leaves as it was, so that adding one sways no reading far from it.
  lessons.sort((a, b) => a.rank - b.rank);
  const steps = Array.from({ length: ROUNDS }, () => lessons).flat();
  for (const [step, { row, answer }] of steps.entries())
    yield chancesOf(row).forEach((chance, at) => {
      const error = Number(at === answer) - chance;
      if (Math.abs(error) < ERROR_MIN) return;
      const change = RATE * (1 - step / steps.length) * error;
      for (let each = 0; each < row.starts.length; each++)
        (weights[(row.starts[each] as number) + at] as number) += change * (row.values[each] as number);
    });
}

function chancesOf({ starts, values }: Row): Float64Array {
  const scores = new Float64Array(INTENTS.length);
  starts.forEach((start, each) => {
    const value = values[each] as number;
    for (let at = 0; at < scores.length; at++) (scores[at] as number) += (weights[start + at] as number) * value;
  });
  const odds = scores.map(Math.exp);
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

/** Features that no example has still count in the length, so that strange words lower the certainty. */
function rowOf(all: Map<string, number>): Row {
  const length = Math.hypot(...all.values());
  const known = [...all].filter(([name]) => startOf.has(name));
  return {
    starts: new Int32Array(known.map(([name]) => startOf.get(name) ?? 0)),
    values: new Float32Array(known.map(([, value]) => value / length)),
  };
}

/** Words, word pairs, what the glossary makes of them, and fragments of words, which let a misspelling find its neighbour. */
function featuresOf(text: string): Map<string, number> {
  const features = new Map<string, number>();
  const addConcept = (word: string): void => {
    const synonyms = synonymsOf(word);
    if (synonyms) features.set(`=${synonyms.toSorted()[0]}`, 1);
  };
  let previous = "^";
  for (const run of runsOf(withNumbersAs(` ${ORDER_WORD} `, text.replace(/\binv(?=[\W\d])/gi, "invoice $&")))) {
    const word = isHan(run) ? run : stem(run);
    if (isHan(run)) {
      for (const character of run) features.set(character, 0.8);
      for (const pair of pairsOf(`^${run}$`)) features.set(pair, 0.8);
      for (const part of run.split(CHINESE_WORD)) addConcept(part);
    } else {
      features.set(word, SMALL_WORDS.has(run) ? 0.6 : 1.2).set(`${previous} ${word}`, 0.6);
      addConcept(word);
      for (let at = 0; run !== ORDER_WORD && run !== GOODS_WORD && run.length > 3 && at < run.length; at++)
        features.set(`~${` ${run} `.slice(at, at + 3)}`, 0.35);
    }
    previous = word;
  }
  if (text.includes("?") || text.includes("？")) features.set("?", 0.4);
  return features;
}
