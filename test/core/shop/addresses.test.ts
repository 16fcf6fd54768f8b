import { expect, test } from "vitest";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { rotateKeys } from "../../../core/privacy/key-rotation.ts";
import { addressLine } from "../../../core/shop/addresses/address.ts";
import { addressOf, changeAddress } from "../../../core/shop/addresses/addresses.ts";
import { lockOrder, ownOrdersByKey } from "../../../core/shop/lookups.ts";
import { searchOrders } from "../../../core/shop/search.ts";
import { NEW_ADDRESS } from "../../support/changes.ts";
import { openStore } from "../../support/desk.ts";
import { importing } from "../../support/imports.ts";

const file = (street, id = "A-1", placed = "2026-01-05") =>
  `order_id,customer_id,status,placed_at,item_name,quantity,line_paid,purchase_order,address_line1,address_city
${id},lin,paid,${placed},Cup,1,10.00,po 55/3,${street},Ningbo`;

test("an address follows the shop, except back to one that an approved change replaced", async () => {
  const shop = await openStore();
  const street = async () => (await shop.within((tx) => addressOf(tx, { id: "A-1" }))).line1;
  await importing(shop, file("1 Old Street"));
  expect(await importing(shop, file("1 Old Street"))).toMatchObject({ unchanged: 1 });
  expect(await importing(shop, file("2 Old Street"))).toMatchObject({ changed: 1 });
  await shop.within(async (tx) => changeAddress(tx, await lockOrder(tx, "A-1"), NEW_ADDRESS));
  await importing(shop, file("2 OLD STREET"));
  expect(await street()).toBe(NEW_ADDRESS.line1);
  await importing(shop, file("3 Newer Street"));
  expect(await street()).toBe("3 Newer Street");

  const found = await shop.within(async (tx) => [
    (await searchOrders(tx, { find: "PO-553", limit: 9, offset: 0 })).rows,
    await ownOrdersByKey(tx, { customerId: "lin", sharedCompanyId: null }, ["PO553"]),
    await ownOrdersByKey(tx, { customerId: "sam", sharedCompanyId: null }, ["PO553"]),
  ]);
  expect(found.map((rows) => rows.map(({ id }) => id))).toEqual([["A-1"], ["A-1"], []]);
});

test("an address is encrypted, rotated, exported and erased, and no import brings it back", async () => {
  const shop = await openStore();
  const addressFor = (id) => shop.within((tx) => addressOf(tx, { id }));
  const erase = () => erasePerson(shop.store, "cli", "qinghe", { customerId: "lin" });
  await importing(shop, file("1 Old Street"));
  const { case: rotated } = await rotateKeys(shop.store, "cli");
  const stored = await shop.owner`select sealed from order_addresses`;
  expect(new Set(stored.map(({ sealed }) => sealed.split(":")[0]))).toEqual(new Set([rotated.keyId]));
  expect(JSON.stringify(await exportPerson(shop.store, "cli", "qinghe", { customerId: "lin" }))).toContain(
    "Old Street",
  );

  await shop.owner`update customers set legal_hold = true where id = 'lin'`;
  await expect(erase()).rejects.toThrow("legal hold");
  expect(await addressFor("A-1")).not.toBeNull();
  await shop.owner`update customers set legal_hold = false`;
  await erase();
  await importing(shop, file("1 Old Street"));
  await importing(shop, file("1 Old Street", "A-0"));
  await importing(shop, file("9 Later Street", "A-2", new Date(Date.now() + 60_000).toISOString()));
  expect([await addressFor("A-1"), await addressFor("A-0")]).toEqual([null, null]);
  expect((await addressFor("A-2")).line1).toBe("9 Later Street");
  expect(await addressFor("QH-2001")).not.toBeNull();
});

test.each([
  [{ line1: "9 Quay", city: "Leeds", region: "", country: "UK" }, "Lin, 9 Quay, Leeds, 200000, UK"],
  [{ line1: "南京路 1 号", city: "上海市", region: "上海", country: "中国" }, "中国上海市南京路 1 号，200000，Lin"],
  [
    { line1: "浙江省杭州市文一路 2 号", city: "杭州", region: "浙江", country: "CN" },
    "CN 浙江省杭州市文一路 2 号，200000，Lin",
  ],
])("an address is written in the order of its own script: %j", (parts, line) => {
  expect(addressLine({ name: "Lin", postcode: "200000", ...parts })).toBe(line);
});
