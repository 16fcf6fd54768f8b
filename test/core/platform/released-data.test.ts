import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { eq } from "drizzle-orm";
import { expect, inject, onTestFinished, test } from "vitest";
import { readRefunds } from "../../../core/approvals/records.ts";
import { proposals } from "../../../core/approvals/tables.ts";
import { customers } from "../../../core/customers/tables.ts";
import { activeInstallation } from "../../../core/merchants/installations.ts";
import { migrate } from "../../../core/platform/db/migrate.ts";
import { Store } from "../../../core/platform/db/store.ts";
import { keysFromFolder } from "../../../core/platform/keys/key-source.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { later, MINUTE_MS } from "../../../core/values/dates.ts";
import { copyOfSeed, onServer } from "../../support/postgres.ts";
import { approveAs, mismatchesOf, payOut, toldIn } from "../../support/refunds.ts";

test.each(readdirSync("test/fixtures"))(
  "the database of version %s opens whole, and its waiting refund can be paid",
  async (version) => {
    const folder = join("test/fixtures", version);
    const database = await copyOfSeed(inject("postgres"), "template0");
    await onServer(database.url, gunzipSync(readFileSync(join(folder, "demo.sql.gz"))).toString());
    await migrate(database.url);
    const [{ at }] = await onServer(database.url, "select max(at) as at from audit_log");
    const store = await Store.open(database.url, keysFromFolder(folder), () => later(at, MINUTE_MS));
    onTestFinished(() => store.close().then(database.drop));
    const shop = { store, within: (work) => store.within("qinghe", work) };

    for (const { id } of await shop.within((tx) => tx.select().from(customers)))
      await exportPerson(store, "cli", "qinghe", { customerId: id });
    expect(JSON.stringify(await exportPerson(store, "cli", "qinghe", { customerId: "lin" }))).toMatch(
      /我想退款.*SIM-/s,
    );
    expect(await shop.within(activeInstallation)).toMatchObject({ token: "xoxb-simulated-qinghe" });

    const [waiting] = await shop.within((tx) => readRefunds(tx, eq(proposals.status, "pending")));
    expect(await approveAs(shop, "UAPPROVER1", waiting)).toBe("approved");
    await payOut(shop, waiting);
    expect((await toldIn(shop, waiting)).at(-1)).toContain("has been paid");
    expect(await mismatchesOf(shop)).toEqual([]);
  },
);
