import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { stopSearchModel } from "../../../core/platform/embeddings/search-model.ts";
import { revisionsInForce } from "../../../core/policies/revisions/in-force.ts";
import { embedPublished } from "../../../core/policies/search/meaning/indexing.ts";
import { vectorsOf } from "../../../core/policies/search/meaning/stored-vectors.ts";
import { entriesOf } from "../../../core/policies/search/passage-index.ts";
import { searchPolicies } from "../../../core/policies/search/search.ts";
import { FITTED, readShop } from "../../bench/questions/shops.ts";
import { measureVerdicts, verdictOn } from "../../bench/questions/verdicts.ts";
import { openStore } from "../../support/desk.ts";
import { openHub } from "../../support/tiny-model.ts";

test.each([
  ["a heading's word", "cosmetics", "积分会过期吗", "points"],
  ["Traditional for Simplified", "cosmetics", "退貨運費誰負擔？", "postage"],
  ["Simplified for Traditional", "electronics", "保修多长时间", "warranty"],
  ["Chinese for English", "outdoor", "礼品卡有有效期吗", "cards"],
  ["English for Chinese", "cosmetics", "do my points expire?", "points"],
])("on words alone, %s is enough: %s, “%s”", async (_, shop, text, section) => {
  expect(await verdictOn(readShop(shop).revisions, text)).toEqual({ verdict: "sure", sections: [section] });
});

test("a question that two sections may answer is torn, and one that none does finds nothing", async () => {
  const { revisions } = readShop("coffee");
  expect(await verdictOn(revisions, "about my subscription")).toMatchObject({
    verdict: "torn",
    sections: expect.arrayContaining(["pause", "cancel"]),
  });
  for (const text of ["I forgot my password", "有折扣码吗", "", "???"])
    expect(await verdictOn(revisions, text)).toEqual({ verdict: "none", sections: [] });
});

test("on words alone, the weights still suit the shops that they were fitted on", async () => {
  const measured = await measureVerdicts(FITTED);
  expect(measured.right_or_offered).toBeGreaterThanOrEqual(55);
  expect(measured.sure_and_wrong_of_all).toBeLessThanOrEqual(5);
});

test("the model finds what shares no word with the question, from vectors that are stored once", async () => {
  const [shop, hub] = [await openStore(), await openHub()];
  // The returns policy speaks of invoices too.
  const revisions = (await shop.within((tx) => revisionsInForce(tx))).filter(({ policyId }) => policyId !== "returns");
  const found = async (among, text) =>
    (await searchPolicies(among, { text, limit: 1, timeZone: "UTC" }, shop.store))[0]?.policy;
  expect(await found(revisions, "zorblat")).toBeUndefined();

  await hub.start();
  await embedPublished(shop.store, new Set());
  const stored = () => shop.owner`select merchant_id, digest from passage_vectors order by 1, 2`;
  const before = await stored();
  expect(new Set(before.map(({ merchant_id }) => merchant_id))).toEqual(new Set(["qinghe", "beishan"]));
  expect([await found(revisions, "zorblat"), await found(revisions, "quimble")]).toEqual(["warranty", "invoices"]);
  expect(await stored()).toEqual(before);

  // A fresh index reads what is stored, and so misses once that is blanked.
  await shop.owner`update passage_vectors set vectors = decode(repeat('00', length(vectors)), 'hex')`;
  expect(await found(revisions.toSorted((a, b) => a.policyId.localeCompare(b.policyId)).map(anew), "zorblat")).not.toBe(
    "warranty",
  );
});

test("while another process embeds a merchant's passages, this one waits and takes what that one stored", async () => {
  const [shop, hub] = [await openStore(), await openHub()];
  const progress = [];
  const model = await hub.start({ onIndexed: ({ done, total }) => progress.push([done, total]) });
  const entries = (await shop.within((tx) => revisionsInForce(tx))).flatMap(entriesOf);
  await vectorsOf(entries, model, shop.store);
  expect([progress[0], progress.at(-1)]).toEqual([32, entries.length].map((done) => [done, entries.length]));

  // The other process stores blanks, by which its work can be told from ours.
  const rows = await shop.owner`delete from passage_vectors returning merchant_id, digest, length(vectors)`;
  const { waiting } = await shop.owner.begin(async (other) => {
    await other`select pg_advisory_xact_lock(hashtext('embedding qinghe'))`;
    const waiting = vectorsOf(entries, model, shop.store);
    expect(await Promise.race([waiting, sleep(1000, "still waiting")])).toBe("still waiting");
    for (const { merchant_id, digest, length } of rows)
      await other`insert into passage_vectors values (${merchant_id}, ${digest}, ${Buffer.alloc(length)})`;
    return { waiting };
  });
  expect(new Set((await waiting).flatMap(({ opening }) => [...opening]))).toEqual(new Set([0]));
});

test("stopping the model ends the wait for another process", async () => {
  const [shop, hub] = [await openStore(), await openHub()];
  const model = await hub.start();
  const entries = (await shop.within((tx) => revisionsInForce(tx))).flatMap(entriesOf);
  await shop.owner.begin(async (other) => {
    await other`select pg_advisory_xact_lock(hashtext('embedding qinghe'))`;
    const waiting = vectorsOf(entries, model, shop.store);
    await stopSearchModel();
    expect(await waiting).toBeNull();
  });
});

const anew = (revision) => ({ ...revision, edition: revision.edition + 1 });
