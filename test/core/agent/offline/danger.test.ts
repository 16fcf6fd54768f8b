import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRequest } from "../../../../core/agent/offline/hints.ts";

// Model-written and model-labelled, and kept out of the examples. Half of the calm ones use a frightening word.
const MESSAGES = readFileSync(new URL("danger.tsv", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));

const isDanger = (text) => readRequest([{ text }], undefined).intent === "human/safety";
const alarms = (wanted) => MESSAGES.filter(([label, text]) => label === wanted && isDanger(text)).length;

test("of 70 reports of danger in any words nine in ten are known, and of 70 calm messages few alarm", () => {
  expect(alarms("danger")).toBeGreaterThanOrEqual(63);
  expect(alarms("calm")).toBeLessThanOrEqual(5);
});

test("a few strange words, or word that nobody was hurt, raise no alarm", () => {
  expect(["and the battery?", "the burial cable one", "玻璃管碎了一盒，没人受伤，补发一盒吧"].filter(isDanger)).toEqual(
    [],
  );
});
