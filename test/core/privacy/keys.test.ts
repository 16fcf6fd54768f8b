import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Store } from "../../../core/platform/db/store.ts";
import { keyFileIn, keysFromEnvironment } from "../../../core/platform/keys/key-source.ts";
import { generateKey, RINGS } from "../../../core/platform/keys/keyring.ts";
import { listKeys, rotateKeys } from "../../../core/privacy/key-rotation.ts";
import { openDesk, openStore } from "../../support/desk.ts";
import { everythingDecrypted, everythingStored, leaveMarkers, MARKER } from "../../support/secrecy.ts";
import { shown } from "../../support/slack.ts";

test("keys rotate while requests are answered, after which the old ones are not needed", async () => {
  const desk = await openDesk();
  await leaveMarkers(desk);
  const old = Object.values(desk.store.keys.rings()).map(({ currentId }) => currentId);
  const [rotation, reply] = await Promise.all([rotateKeys(desk.store, "cli"), desk.sam.asks("Where is QH-2004?")]);
  expect(shown(reply)).toContain("not yet dispatched");
  for (const ring of RINGS) expect(rotation[ring].rows).toBeGreaterThan(0);
  expect(await everythingStored(desk)).not.toMatch(new RegExp(`(?:${old.join("|")}):`));
  expect(await everythingDecrypted(desk)).toContain(MARKER);
});

test("an interrupted rotation is finished by the next, under the same new key", async () => {
  const shop = await openStore();
  await shop.ask("lin", "Where is QH-1005?");
  await shop.owner`revoke update on outbox from qinghe_app`;
  await expect(rotateKeys(shop.store, "cli")).rejects.toThrow();
  const { currentId } = shop.store.keys.rings().case;
  await shop.owner`grant update on outbox to qinghe_app`;
  expect((await rotateKeys(shop.store, "cli")).case.keyId).toBe(currentId);
  expect(await listKeys(shop.store)).toHaveLength(3);
});

test("a missing or wrong key stops start-up by name, and changes nothing", async () => {
  const shop = await openStore();
  const before = await everythingStored(shop);
  const right = JSON.parse(readFileSync(keyFileIn(shop.dataDir), "utf8"));
  const open = (trace) =>
    Store.open(
      shop.url,
      keysFromEnvironment({ QINGHE_CASE_KEYS: right.case, QINGHE_TOKEN_KEYS: right.token, QINGHE_TRACE_KEYS: trace }),
    );
  await expect(open(generateKey())).rejects.toThrow(/trace key .* is missing.*QINGHE_TRACE_KEYS/);
  await expect(open(generateKey().replace(/^\w+/, right.trace.split(":")[0]))).rejects.toThrow(
    "is not the one that encrypted this database",
  );
  expect(() => open("")).toThrow("QINGHE_TRACE_KEYS must be set");
  expect(await everythingStored(shop)).toBe(before);
});
