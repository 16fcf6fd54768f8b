import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { subjectOf } from "../../core/agent/offline/classifier.ts";
import { readRequest } from "../../core/agent/offline/hints.ts";
import { DIRECTIONS_FILE, meaningsOf } from "../../core/agent/offline/learning/by-meaning.ts";
import { EXAMPLES, INTENTS } from "../../core/agent/offline/learning/examples.ts";
import { course, Regression } from "../../core/agent/offline/learning/regression.ts";
import { readByMeaning } from "../../core/agent/offline/understanding.ts";
import { stopSearchModel } from "../../core/platform/embeddings/search-model.ts";
import { groupBy } from "../../core/values/groups.ts";
import { startRealModel } from "../support/real-model.ts";
import { dataFolder, percent, readJsonLines } from "./measure.ts";

const ROUNDS = 5;
const RATE = 4;

/** How often the right procedure is picked for labelled messages. `fit` writes the intents' directions instead. */
export default async function picking(_postgres, data) {
  const labelled = data === "fit" ? [] : readJsonLines(join(dataFolder(data), "utterances-bitext.jsonl"));
  const byWords = labelled.map(({ text }) => readRequest([{ text }], undefined));
  await startRealModel();
  try {
    if (data === "fit") return writeDirections(await meaningsOf(EXAMPLES.map(({ text }) => text)));
    const byMeaning = await Promise.all(byWords.map(readByMeaning));
    return { words_alone: figuresOf(labelled, byWords), with_the_model: figuresOf(labelled, byMeaning) };
  } finally {
    await stopSearchModel();
  }
}

function figuresOf(labelled, hints) {
  const readings = labelled.map(({ label }, at) => ({
    label: label.replace("refund_request", "refund").replace("shipment", "order-status").replace("_", "-"),
    reading: hints[at],
  }));
  const isRight = ({ label, reading }) => subjectOf(reading.intent) === label;
  return {
    messages: readings.length,
    right_percent: percent(readings.filter(isRight).length, readings.length),
    by_label: Object.fromEntries(
      [...groupBy(readings, ({ label }) => label)].map(([label, all]) => [
        label,
        `${all.filter(isRight).length}/${all.length}`,
      ]),
    ),
    refunds_read_into_other_messages: readings.filter(({ label, reading }) => reading.wantsRefund && label !== "refund")
      .length,
  };
}

export function writeDirections(meanings) {
  const features = [...meanings[0].keys()];
  const lessons = EXAMPLES.map(({ intent }, at) => ({
    features,
    values: meanings[at],
    answer: INTENTS.indexOf(intent),
  }));
  const regression = new Regression(INTENTS.length, new Float32Array(features.length * INTENTS.length));
  for (const [lesson, rate] of course(lessons, ROUNDS, RATE)) regression.learn(lesson, rate);
  const rowOf = (intent, at) => [
    intent,
    ...features.map((each) => regression.weights[each * INTENTS.length + at].toFixed(2)),
  ];
  writeFileSync(DIRECTIONS_FILE, INTENTS.map((intent, at) => `${rowOf(intent, at).join("\t")}\n`).join(""));
  return { examples: EXAMPLES.length, intents: INTENTS.length };
}
