import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_MODEL, findModel } from "../../../../core/platform/embeddings/model-files.ts";
import {
  describeSearchModel,
  embed,
  searchModel,
  stopSearchModel,
} from "../../../../core/platform/embeddings/search-model.ts";
import { tokenizerOf } from "../../../../core/platform/embeddings/tokenizer.ts";
import { similarity } from "../../../../core/platform/embeddings/vectors.ts";
import { openHub, tinyModel } from "../../../support/tiny-model.ts";

const FILES = ["config.json", "tokenizer.json", "model.safetensors"];

test("a model is fetched once, embeds texts, and then needs no hub", async () => {
  const hub = await openHub();
  expect(await embed(["warranty"])).toBeNull();
  const states = [];
  await hub.start({ onChange: (state) => states.push(state) });
  expect(states).toContainEqual({ phase: "downloading", percent: 100 });
  const [warranty, same, other] = await embed(["Warranty?", "zorblat ".repeat(5000), "invoice"]);
  expect(similarity(warranty, same)).toBeCloseTo(1);
  expect(similarity(warranty, other)).toBeCloseTo(0);

  hub.close();
  expect(await hub.start()).toMatchObject({ phase: "ready", isDefault: false });
  expect(hub.requests).toEqual(FILES);
});

test("a question passes the passages that wait to be embedded", async () => {
  await (await openHub()).start();
  const finished = [];
  const indexing = embed(Array(500).fill("invoice"), "indexing").then(() => finished.push("indexing"));
  await Promise.all([indexing, embed(["warranty"]).then(() => finished.push("question"))]);
  expect(finished).toEqual(["question", "indexing"]);
});

test("a vocabulary of scored pieces cuts words as the library's own tokenizer does", () => {
  const pieces = ["▁", "a", "b", "ab", "▁a", "ba", "aba", "茶", "茶壶", "𠮷", "𠮷a"];
  const spec = (scores) => ({
    added_tokens: [{ id: 0, content: "<unk>", special: true }],
    normalizer: null,
    pre_tokenizer: { type: "Metaspace", replacement: "▁", add_prefix_space: true },
    post_processor: null,
    decoder: null,
    model: { type: "Unigram", unk_id: 0, vocab: [["<unk>", 0], ...pieces.map((piece, at) => [piece, scores[at]])] },
  });
  const scores = fc.array(fc.integer({ min: -9, max: -1 }), { minLength: pieces.length, maxLength: pieces.length });
  const texts = fc.string({ unit: fc.constantFrom(..."ab 茶壶𠮷😀", "<unk>"), maxLength: 30, size: "max" });
  fc.assert(
    fc.property(scores.map(spec), texts, (each, text) => {
      expect(tokenizerOf(each).encode(text).ids).toEqual(new Tokenizer(each, {}).encode(text).ids);
    }),
    { numRuns: 500 },
  );
});

test("a download that stalls is given up, and the next carries on where it stopped", async () => {
  const hub = await openHub();
  hub.trouble = "stalls";
  await hub.start({ patienceMs: 2000 });
  expect(describeSearchModel("en")).toMatch(/words alone.*could not be downloaded \(ETIMEDOUT\)/);
  hub.trouble = null;
  expect((await hub.start()).phase).toBe("ready");
  expect(hub.requests).toEqual([...FILES, "model.safetensors from 1000"]);
});

test("stopping does not wait for a download", async () => {
  const hub = await openHub();
  hub.trouble = "stalls";
  const starting = hub.start({ patienceMs: 600_000 });
  await expect.poll(() => searchModel().percent).toBeGreaterThan(0);
  expect(describeSearchModel("zh")).toMatch(/正在下载搜索模型：\d+%/);
  await stopSearchModel();
  expect(await starting).toEqual({ phase: "off" });
});

test("two that share a cache download each file once", async () => {
  const hub = await openHub();
  const transfer = { signal: new AbortController().signal, patienceMs: 20_000, onProgress() {} };
  const [first, second] = await Promise.all([findModel(hub.source, transfer), findModel(hub.source, transfer)]);
  expect(first).toEqual(second);
  expect(hub.requests).toEqual(FILES);
});

test("a hub that is wrong or away leaves words alone, and the message says why", async () => {
  const hub = await openHub();
  const faultOf = async (options) => (await hub.start(options)).fault.message;
  expect(await faultOf({ model: DEFAULT_MODEL })).toMatch(/config.json does not match its checksum/);
  expect(await faultOf({ model: "../no such folder" })).toMatch(/neither a folder nor a hub name/);
  delete hub.files["model.safetensors"];
  expect(await faultOf()).toBe("test/tiny: The hub has no model.safetensors for it (HTTP 404).");
  hub.close();
  expect(await faultOf()).toMatch(/could not be downloaded/);
  expect(describeSearchModel("zh")).toMatch(/仅按关键词搜索.*无法下载/);
  expect(await embed(["warranty"])).toBeNull();
});

test("a folder is used as it is, and what is wrong with it is named", async () => {
  const hub = await openHub();
  const startWith = (changes) => {
    for (const [name, bytes] of Object.entries({ ...tinyModel(), ...changes }))
      writeFileSync(join(hub.cacheDir, name), bytes);
    return hub.start({ model: hub.cacheDir });
  };
  expect((await hub.start({ model: hub.cacheDir })).fault.message).toContain(`lacks ${FILES.join(", ")}`);
  expect((await startWith({})).phase).toBe("ready");
  for (const [changes, cause] of [
    [{ "config.json": '{"model_type": "gpt2"}' }, "does not describe a BERT model"],
    [{ "tokenizer.json": "<html>" }, "tokenizer.json is not JSON"],
    [{ "model.safetensors": "version https://git-lfs" }, "is not a safetensors file"],
    [{ "model.safetensors": tinyModel()["model.safetensors"].subarray(0, -9) }, "is cut short"],
  ])
    expect((await startWith(changes)).fault.message).toContain(cause);
  expect(hub.requests).toEqual([]);
});
