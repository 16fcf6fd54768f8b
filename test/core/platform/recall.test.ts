import { expect, test } from "vitest";
import { changeCase, findCase, lockCase, openCase } from "../../../core/cases/cases.ts";
import { findPerson, findSlackUser } from "../../../core/customers/people.ts";
import { findChannel } from "../../../core/merchants/channels.ts";
import { activeInstallation } from "../../../core/merchants/installations.ts";
import { changeSettings, currentMerchant } from "../../../core/merchants/merchants.ts";
import { lockPolicies } from "../../../core/policies/revisions/drafts.ts";
import { publishedRevisions } from "../../../core/policies/revisions/in-force.ts";
import { openStore } from "../../support/desk.ts";

const idleDays = async (tx) => (await currentMerchant(tx)).settings.idleDays;

test("a merchant's set-up is kept between transactions, and a change made anywhere reaches the next one", async () => {
  const { owner, within } = await openStore();
  expect(await within(currentMerchant)).toBe(await within(currentMerchant));
  const reads = {
    "update merchants set name = 'Renamed'": currentMerchant,
    "update channels set mode = 'off'": (tx) => findChannel(tx, "CCONNECT"),
    "update installations set bot_id = 'BOTHER'": activeInstallation,
    "delete from secrets": activeInstallation,
    "update policy_revisions set retired_at = now()": publishedRevisions,
  };
  for (const [change, read] of Object.entries(reads)) {
    const before = await within(read);
    await owner.unsafe(change);
    expect(await within(read), change).not.toEqual(before);
  }
  expect(await within((tx) => findChannel(tx, "CCONNECT"), "another")).toBeUndefined();

  const usual = await within(idleDays);
  const undone = within(async (tx) => {
    await changeSettings(tx, "cli", { idleDays: usual + 1 });
    expect(await idleDays(tx)).toBe(usual + 1);
    throw new Error("Changed my mind");
  });
  await expect(undone).rejects.toThrow("Changed my mind");
  expect(await within(idleDays)).toBe(usual);

  await within(async (tx) => {
    await publishedRevisions(tx);
    await owner`update policy_revisions set retired_at = null`;
    await lockPolicies(tx);
    expect((await publishedRevisions(tx)).filter(({ retiredAt }) => retiredAt)).toEqual([]);
  });
});

test("a transaction remembers a row as it has changed it, and reads afresh once it has waited for a lock", async () => {
  const { owner, within } = await openStore();
  const remembered = await within(async (tx) => {
    const opened = await openCase(tx, (await findSlackUser(tx, "ULIN")).id);
    await changeCase(tx, opened, { claimedBy: "USUPPORT" });
    return lockCase(tx, opened.id);
  });
  expect(remembered).toEqual(await within((tx) => findCase(tx, remembered.id)));

  await within(async (tx) => {
    const { id, personId } = await findCase(tx, remembered.id);
    await findPerson(tx, personId);
    await owner`update cases set version = 7 where id = ${id}`;
    await owner`update people set customer_id = null where id = ${personId}`;
    expect(await lockCase(tx, id)).toMatchObject({ version: 7 });
    expect(await findPerson(tx, personId)).toMatchObject({ customerId: null });
  });
});
