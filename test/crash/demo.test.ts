import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { choosePayments } from "../../core/merchants/payments.ts";
import { Cluster } from "../../core/platform/local-server/cluster.ts";
import { openDemo } from "../support/demo.ts";
import { onServer, programPath } from "../support/postgres.ts";
import { openRig } from "../support/rig.ts";
import { leaveMarkers, MARKER } from "../support/secrecy.ts";
import { confirmSignIn } from "../support/site.ts";
import { personIn } from "../support/slack.ts";

test("promise 9: the demo is killed while a card waits; after a restart, two presses of Approve give one refund", async () => {
  const demo = await openDemo();
  await demo.call("messages", { user: "ULIN", channel: "CCONNECT", text: "我想退款，订单号 QH-1001" });
  await expect.poll(() => demo.fromBot("UAPPROVER1", "CAPPROVALS")).toHaveLength(1);
  await expect.poll(() => demo.fromBot("ULIN", "CCONNECT")).toHaveLength(1);
  const [{ ts }] = await demo.fromBot("UAPPROVER1", "CAPPROVALS");
  await demo.process.stop("SIGKILL");
  // The first press comes the moment that the demo says it is ready.
  const restarted = demo.start("--port", new URL(demo.origin).port);
  await expect
    .poll(async () => (await fetch(`${demo.origin}/readyz`)).status, { interval: 5, timeout: 90_000 })
    .toBe(200);

  const approve = () =>
    demo.call("clicks", { user: "UAPPROVER1", channel: "CAPPROVALS", ts, action_id: "refund_approve" });
  expect([await approve(), await approve()]).toMatchObject([{ status: 200 }, { status: 200 }]);
  await restarted;
  await expect
    .poll(async () => (await demo.fromBot("ULIN", "CCONNECT")).filter(({ text }) => text.includes("SIMULATED")))
    .toHaveLength(1);
  expect(await demo.refundsOn("QH-1001")).toMatchObject([{ status: "paid" }]);
  expect((await demo.run("verify")).code).toBe(0);

  const link = (await demo.run("login", "--merchant", "qinghe", "--user", "UADMIN")).stdout.trim();
  expect((await confirmSignIn(link)).headers.get("location")).toBe(`${demo.origin}/admin`);
  expect((await demo.run("serve", "--port", "0")).stderr).toContain("demo's keys");
});

test("the demo's database stops with it, and a reset spares a database that holds another merchant", async () => {
  const demo = await openDemo();
  const { url } = new Cluster(demo.env.QINGHE_DATA_DIR);
  await expect(onServer(url.replace(/:\w+@/, ":wrong@"), "select")).rejects.toThrow("password");
  await demo.run("merchant", "create", "real", "--currency", "EUR", "--time-zone", "Europe/Paris");
  expect(await demo.call("reset", {})).toMatchObject({ status: 409, error: expect.stringContaining('"real"') });
  expect((await demo.fromBot("ULIN", "CCONNECT")).length).toBe(0);
  await demo.process.stop();
  await expect(onServer(url, "select")).rejects.toThrow("ECONNREFUSED");
  expect((await demo.run("demo", "--reset", "--port", "0")).stderr).toContain("will not reset");
});

test("a marker that went through a refund, a rejection, a hand-off and a database error is in neither a dump nor the logs", async () => {
  const rig = await openRig(inject("postgres"), { serveArgs: [] });
  onTestFinished(rig.close);
  const settle = () =>
    expect
      .poll(
        async () =>
          (
            await onServer(
              rig.url,
              "select from pgboss.job where state <= 'active' and start_after < now() + interval '15 s'",
            )
          ).length,
      )
      .toBe(0);
  const [lin, mei, support] = [
    ["ULIN", "CCONNECT"],
    ["UAPPROVER1", "CAPPROVALS"],
    ["USUPPORT", "CTRIAGE"],
  ].map(([id, home]) => personIn(rig.workspace, id, home, settle));
  await rig.store.within("qinghe", (tx) => choosePayments(tx, "cli", { provider: "simulated" }));
  await leaveMarkers({ lin, mei, support, cards: mei.fromBot });
  await onServer(
    rig.url,
    "alter table inbox add constraint forced check (false) not valid; revoke select on orders from qinghe_app",
  );
  await lin.writes(`Where is ${MARKER}-55555? 4111111111111111 ${MARKER}`);
  await onServer(rig.url, "grant select on orders to qinghe_app");
  await expect.poll(() => rig.server.stderr).toMatch(/42501[\s\S]*23514/);
  await rig.server.stop();

  const dump = execFileSync(await programPath("pg_dump"), [rig.url], { encoding: "utf8", maxBuffer: 2 ** 28 });
  const [{ data_directory: folder }] = await onServer(rig.url, "show data_directory");
  expect(dump).toContain("SIM-");
  expect(
    [dump, rig.server.stderr, rig.server.stdout, readFileSync(join(folder, "../server.log"), "utf8")].join(),
  ).not.toMatch(new RegExp(MARKER, "i"));
});
