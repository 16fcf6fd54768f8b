import { readFileSync } from "node:fs";
import { embed, searchModel } from "../../../platform/embeddings/search-model.ts";
import { similarity, type Vector } from "../../../platform/embeddings/vectors.ts";
import { packageFile } from "../../../platform/package-files.ts";
import { simplified } from "../../../policies/search/words/tokenizer.ts";
import { sum } from "../../../values/money.ts";
import { INTENTS, withNumbersAs } from "./examples.ts";

/**
 * For each intent, the direction that its examples take in the default search model. Embedding them all takes most of
 * a minute, so `npm run bench -- procedures fit` does it once and writes this file.
 */
export const DIRECTIONS_FILE = packageFile("policies/procedures/directions.tsv");

let directions: Map<string, Vector> | undefined;

/** Null without the default model, since the directions mean nothing in another. */
export async function meaningsOf(texts: string[]): Promise<Vector[] | null> {
  const model = searchModel();
  if (model.phase !== "ready" || !model.isDefault) return null;
  return embed(texts.map((text) => simplified(withNumbersAs("#1", text)).toLowerCase()));
}

/** The chance of each of `INTENTS`, or nothing for one whose examples came after the last fitting. */
export function chancesByMeaning(meaning: Vector): (number | undefined)[] {
  directions ??= new Map(
    readFileSync(DIRECTIONS_FILE, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split("\t"))
      .map(([intent = "", ...numbers]) => [intent, Float32Array.from(numbers, Number)]),
  );
  const odds = INTENTS.map((intent) => {
    const direction = directions?.get(intent);
    return direction && Math.exp(similarity(meaning, direction));
  });
  const total = sum(odds.map((each) => each ?? 0));
  return odds.map((each) => each && each / total);
}
