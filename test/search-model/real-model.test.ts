import { afterAll, beforeAll, expect, test } from "vitest";
import { embed, searchModel, stopSearchModel } from "../../core/platform/embeddings/search-model.ts";
import { similarity } from "../../core/platform/embeddings/vectors.ts";
import { HELD_OUT, readShop } from "../bench/questions/shops.ts";
import { measureVerdicts, verdictOn } from "../bench/questions/verdicts.ts";
import { startRealModel } from "../support/real-model.ts";

beforeAll(startRealModel, 600_000);
afterAll(stopSearchModel);

test("the default model is the pinned one, and a translation is nearer than another question", async () => {
  expect(searchModel().isDefault).toBe(true);
  const [english, chinese, other] = await embed(["I like green tea", "我喜欢绿茶", "The parcel has not arrived"]);
  expect(similarity(english, chinese)).toBeGreaterThan(0.8);
  expect(similarity(english, other)).toBeLessThan(0.2);
});

test("a text has the same vector alone as in a batch with others", async () => {
  const texts = ["The parcel has not arrived", "我喜欢绿茶", "", "Invoices are due in thirty days."];
  const together = await embed(texts, "indexing");
  for (const [position, text] of texts.entries())
    expect(similarity((await embed([text], "indexing"))[0], together[position])).toBeCloseTo(1, 5);
});

test("a Chinese question finds an English-only section through words that no glossary holds", async () => {
  expect((await verdictOn(readShop("coffee").revisions, "可以帮忙磨粉吗")).sections[0]).toBe("grind");
});

test("shops that it was not fitted on are mostly helped and seldom misled", async () => {
  const measured = await measureVerdicts(HELD_OUT);
  expect(measured.right_or_offered).toBeGreaterThanOrEqual(75);
  expect(measured.sure_and_wrong_of_all).toBeLessThanOrEqual(5);
});
