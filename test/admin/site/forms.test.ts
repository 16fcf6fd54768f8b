import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";

test("one form sent at once, twice over, is acted on once, and both answers hold the one key", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const issue = async (name, _once) =>
    (await ada.post("/admin/settings/key", { name, _once })).text.match(/qh_\w+/)?.[0];
  const [first, second] = await Promise.all([issue("Warehouse", "a"), issue("Warehouse", "a")]);
  expect([first, second]).toEqual([expect.stringMatching(/^qh_qinghe_/), first]);
  expect(await desk.owner`select from api_keys`).toHaveLength(1);

  await issue("Edited after going back", "a");
  await issue("Sent by a program", "");
  expect(await desk.owner`select from api_keys`).toHaveLength(3);
});
