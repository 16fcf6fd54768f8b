import { expect, test } from "vitest";
import { seedCompany } from "../../../admin/demo/company.ts";
import { followEdit } from "../../../core/actions/verbs.ts";
import { lockCase } from "../../../core/cases/cases.ts";
import { closeCase } from "../../../core/cases/desk/hand-off.ts";
import { setTags } from "../../../core/cases/desk/triage.ts";
import { indexChangedCases } from "../../../core/cases/search/indexing.ts";
import { saveStaff } from "../../../core/merchants/staff.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { rotateKeys } from "../../../core/privacy/key-rotation.ts";
import { sweep } from "../../../core/privacy/retention.ts";
import { searchQueue } from "../../../core/reports/queue/search.ts";
import { listQueue } from "../../../core/reports/queue/views.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { everythingStored, MARKER } from "../../support/secrecy.ts";
import { signIn } from "../../support/site.ts";

async function whoSaid(shop, find, merchantId = "qinghe", limit = 30) {
  const filter = { view: "all", staffId: "USUPPORT", find, limit, offset: 0 };
  return (await shop.within((tx) => listQueue(tx, filter), merchantId)).map(({ customerId }) => customerId).sort();
}

test("a case is found by what was said in it, in either language, both before and after it is indexed", async () => {
  const desk = await openDesk();
  const thread = await desk.lin.says(`talk to a human, the ${MARKER} arrived with cracked handles`);
  await desk.support.says("A courier will collect it", { thread });
  await desk.sam.says("转人工，紫砂壶的壶嘴裂了");
  const expected = {
    [`CRACK handle ${MARKER}`]: ["lin"],
    couriers: ["lin"],
    壶嘴: ["sam"],
    紫砂壺: ["sam"],
    裂: ["sam"],
    嘴壶: [],
    "cracked 壶嘴": [],
    the: [],
    "%' & {": [],
  };
  const results = async () =>
    Object.fromEntries(await Promise.all(Object.keys(expected).map(async (find) => [find, await whoSaid(desk, find)])));
  expect(await results()).toEqual(expected);
  await desk.runJob("tend");
  expect(await desk.owner`select from cases where not is_indexed`).toHaveLength(0);
  expect(await results()).toEqual(expected);
  expect(await everythingStored(desk)).not.toMatch(new RegExp(`${MARKER}|壶嘴`));

  const [{ id }] = await desk.owner`select case_id as id from inbox where ts = ${thread.ts}`;
  const site = await signIn(desk, "USUPPORT");
  expect((await site.get("/admin/cases?find=cracked")).text).toContain(id);
  expect((await site.get("/admin/cases?find=scratched")).text).not.toContain(id);

  await desk.within((tx) => followEdit(tx, thread, null));
  expect(await whoSaid(desk, MARKER)).toEqual([]);
  await desk.runJob("tend");
  expect([await whoSaid(desk, MARKER), await whoSaid(desk, "courier")]).toEqual([[], ["lin"]]);
});

test("the index is each merchant's own, and is rotated, erased and swept with its cases", async () => {
  const shop = await openStore();
  const [{ id: other }] = await shop.owner`select id from customers where merchant_id = 'beishan' limit 1`;
  await shop.ask("lin", MARKER);
  await shop.ask("sam", MARKER);
  await shop.ask(other, MARKER, { merchantId: "beishan" });
  for (const merchantId of ["qinghe", "beishan"]) await indexChangedCases(shop.store, merchantId);
  const hashesOf = async (merchantId) =>
    (await shop.owner`select hashes from case_words where merchant_id = ${merchantId}`).flatMap(({ hashes }) => hashes);
  const inCommon = (some, others) => some.filter((hash) => others.includes(hash));
  const before = await hashesOf("qinghe");
  expect(inCommon(before, await hashesOf("beishan"))).toEqual([]);
  const lookUp = (tx) => tx.execute(`select cases_with_words('{${before[0]}}', 10)`);
  expect(await shop.within(lookUp)).not.toHaveLength(0);
  expect(await shop.within(lookUp, "beishan")).toHaveLength(0);
  expect(await whoSaid(shop, MARKER, "beishan")).toEqual([other]);

  shop.store.keys.addFreshKeys();
  expect(await whoSaid(shop, MARKER)).toEqual(["lin", "sam"]);
  await rotateKeys(shop.store, "cli");
  expect(inCommon(before, await hashesOf("qinghe"))).toEqual([]);
  expect(await whoSaid(shop, MARKER)).toEqual(["lin", "sam"]);

  await erasePerson(shop.store, "cli", "qinghe", { customerId: "lin" });
  expect(await shop.owner`select from case_words where merchant_id = 'qinghe'`).toHaveLength(1);
  shop.clock.aheadMs = 91 * DAY_MS;
  await sweep(shop.store, "cli", "qinghe");
  expect(await hashesOf("qinghe")).toEqual([]);
});

test("a common word finds the same cases, recent or old, as a rare one would", async () => {
  const shop = await openStore();
  const { case: said } = await shop.ask("lin", MARKER);
  const { case: other } = await shop.ask("sam", "hello");
  await indexChangedCases(shop.store, "qinghe");
  await shop.owner`with copies as (
      select gen_random_uuid() as id, case when n % 2 = 0 then ${said.id}::uuid else ${other.id}::uuid end as original, n
      from generate_series(1, 5000) n),
    copied as (insert into cases (id, merchant_id, person_id, phase, language, opened_at, active_at, is_indexed)
      select copies.id, merchant_id, person_id, 'closed', language, opened_at, active_at - n * interval '1 min', true
      from copies join cases on cases.id = original)
    insert into case_words (case_id, merchant_id, key_id, hashes)
      select id, merchant_id, key_id, hashes from copies join case_words on case_id = original`;
  expect(await whoSaid(shop, MARKER, "qinghe", 5000)).toEqual(Array(2501).fill("lin"));
  await shop.owner`update cases set active_at = active_at - interval '30 days' where person_id = ${said.personId}`;
  await shop.ask("noor", MARKER);
  expect(await whoSaid(shop, MARKER, "qinghe", 5000)).toEqual([...Array(2501).fill("lin"), "noor"]);
});

test("a case is found by company, person, tag and any number of its order, alone or with words", async () => {
  const desk = await openDesk();
  await desk.within(seedCompany);
  desk.workspace.user("UTOM").name = "Theo Park";
  const [theo, yan] = [desk.person("UTOM", "CCEDAR"), desk.person("UYAN", "CCEDAR")];
  await theo.says("How long is the <b>warranty</b> on kettles?");
  await yan.says("Where is QH-4004?");
  await desk.lin.says("How long is the warranty?");
  await desk.sam.says("转人工，紫砂壶的壶嘴裂了");
  const [theos, yans, lins, sams] = (await desk.owner`select id from cases order by opened_at`).map(({ id }) => id);
  await desk.within(async (tx) => {
    await setTags(tx, "cli", await lockCase(tx, sams), ["key account"]);
    await closeCase(tx, "cli", await lockCase(tx, lins));
  });
  await desk.owner`update orders set invoice_key = 'INV77' where id = 'QH-4004'`;
  const search = (filter) =>
    desk.within((tx) => searchQueue(tx, { view: "all", staffId: "USUPPORT", limit: 30, offset: 0, ...filter }));
  const expected = {
    cedar: [yans, theos],
    雪松: [yans, theos],
    "Theo warranty": [theos],
    "the warranty Cedar Hotels": [theos],
    "Theo 壶嘴": [],
    heo: [],
    "key sam": [sams],
    "PO 5548": [yans],
    "po-5548 yan": [yans],
    "inv-77": [yans],
    [lins]: [lins],
    "( [a \\": [],
  };
  for (const _ of ["before it is indexed", "after"]) {
    for (const [find, ids] of Object.entries(expected))
      expect(
        (await search({ find })).rows.map(({ id }) => id),
        find,
      ).toEqual(ids);
    expect([(await search({ tag: "key account" })).total, (await search({ tag: "key" })).total]).toEqual([1, 0]);
    await desk.runJob("tend");
  }
  expect(await search({ find: "warranty", limit: 1 })).toMatchObject({ total: 2, rows: [{}] });
  expect(await search({ find: "warranty", view: "open" })).toMatchObject({
    total: 0,
    leftOut: { closed: 1, others: 1 },
  });

  const site = await signIn(desk, "USUPPORT");
  const page = async (q, who = site) => (await who.get(`/admin/search?q=${encodeURIComponent(q)}`)).text;
  expect(await page("Theo warranties")).toMatch(/1 case.*Theo Park · Cedar Hotels.*&lt;b&gt;<mark>warranty<\/mark>/s);
  expect(await page("紫砂壺")).toContain("<mark>紫砂壶</mark>的壶嘴");
  expect(await page("PO-5548")).toMatch(/orders\/QH-4004.*<mark>QH-4004<\/mark>/s);
  expect(await page("cedar")).toContain("/admin/companies/cedar");
  expect(await page("theo")).toContain("/admin/people/UTOM");
  await desk.within((tx) => saveStaff(tx, "cli", { slackId: "USUPPORT", name: "Jun", rights: ["administer"] }));
  expect(await page("cedar")).toContain("/admin/companies/cedar");
  expect((await page("cedar")) + (await page("PO-5548"))).not.toMatch(/cases\/\w{8}-|QH-4004/);
});
