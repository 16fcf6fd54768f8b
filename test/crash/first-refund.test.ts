import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { signedHttp } from "../../bot/workspace/transport.ts";
import { joinLocalServer } from "../../core/platform/local-server/local-server.ts";
import { DAY_MS, dayOf, later } from "../../core/values/dates.ts";
import { CLAUDE_KEY, startClaude } from "../support/claude.ts";
import { databaseUrl, onServer, programPath, temporaryFolder } from "../support/postgres.ts";
import { runQinghe, spawnQinghe } from "../support/processes.ts";
import { buttonsOf, personIn, SIGNING_SECRET, startSlack } from "../support/slack.ts";

const RETURNS = `---
policy: returns
rules: { windowDays: 14, needsReturn: false, refundsShipping: false, cancelBeforeDispatch: true }
---
# Returns

## Window

You can return goods within 14 days of delivery.
`;

// The steps of docs/running/install.md and operations.md, with the stand-ins in place of Slack and Claude.
test("from an empty database under an ordinary role to a first refund, then a second worker, a backup, a restore and new keys", async () => {
  const postgres = await joinLocalServer(temporaryFolder());
  const [slack, claude] = await Promise.all([startSlack(), startClaude()]);
  const running = [];
  const folder = temporaryFolder();
  onTestFinished(async () => {
    await Promise.all(running.map((each) => each.stop()));
    await Promise.all([slack.stop(), claude.stop(), postgres.leave()]);
    rmSync(folder, { recursive: true });
  });
  for (const statement of [
    "create role shop login createrole password 'pw'",
    "create database shop owner shop",
    "create role heir login createrole password 'pw'",
    "create database restored owner heir",
  ])
    await onServer(postgres.url, statement);
  const urlOf = (name, user = "shop") => databaseUrl(postgres.url, name).replace(/\/\/.*@/, `//${user}:pw@`);
  const env = {
    QINGHE_DATA_DIR: folder,
    SLACK_API_URL: slack.apiUrl,
    ANTHROPIC_API_KEY: CLAUDE_KEY,
    ANTHROPIC_BASE_URL: claude.url,
  };
  const attempt = (line, more = {}) => runQinghe(line.split(" "), { ...env, ...more });
  const run = async (line, more = {}) => {
    const { code, stdout, stderr } = await attempt(line, more);
    // Publishing prints the review's warnings, each after its policy's name.
    expect([line, code, stderr.replace(/^returns: “.*\n/gm, "")]).toEqual([line, 0, ""]);
    return stdout;
  };
  const start = async (line, ready) => {
    running.push(spawnQinghe(line.split(" "), env));
    return running.at(-1).until(ready);
  };

  await run("init");
  expect((await attempt("init")).stderr).toContain("already exists");
  const config = join(folder, "config.env");
  writeFileSync(
    config,
    readFileSync(config, "utf8")
      .replace("DATABASE_URL=", `$&${urlOf("shop")}`)
      .replace("SLACK_SIGNING_SECRET=", `$&${SIGNING_SECRET}`),
  );
  expect((await attempt("doctor")).stdout).toMatch(/FAIL Database.*qinghe migrate/);
  expect((await attempt("migrate", { SLACK_API_URL: "nonsense" })).stderr).toMatch(/^qinghe: SLACK_API_URL[^\n]*\n$/);
  await run("migrate");
  await run("merchant create acme --currency USD --time-zone America/New_York");
  expect((await attempt("doctor")).stdout).toMatch(/FAIL acme: Slack.*slack install[\s\S]*FAIL acme: Payment/);
  await run("staff add UADMIN --merchant acme --name Ada");
  await run("slack install --merchant acme", { SLACK_BOT_TOKEN: "xoxb-simulated-qinghe" });
  await run("slack bind CCONNECT --merchant acme");
  await run("merchant set --merchant acme --approvals-channel CAPPROVALS --triage-channel CTRIAGE --provider manual");
  writeFileSync(join(folder, "returns.md"), RETURNS);
  await run(`policy import --merchant acme --publish ${folder}/returns.md`);
  writeFileSync(
    join(folder, "orders.csv"),
    (await run("orders template")).replace(/2026-03-\d\d/g, dayOf(later(new Date(), -2 * DAY_MS), "UTC")),
  );
  await run(`orders import --merchant acme ${folder}/orders.csv`);
  await run("customer link --merchant acme --customer c-17 --user ULIN");
  expect(await run("doctor")).not.toContain("FAIL");

  const origin = /at (\S+)/.exec(await start("serve --port 0 --metrics-port 0", /serving at \S+/))[1];
  await start("worker", /is running/);
  expect(
    await Promise.all(
      ["/readyz", "/demo", "/demo/api/messages", "/metrics"].map(async (path) => (await fetch(origin + path)).status),
    ),
  ).toEqual([200, 404, 404, 404]);
  expect(await (await fetch(/http\S+metrics/.exec(running[0].stdout)[0])).text()).toContain("qinghe_job_seconds");
  slack.workspace.feed.connect(signedHttp(`${origin}/slack/events`, SIGNING_SECRET));
  const [lin, ada] = [personIn(slack.workspace, "ULIN", "CCONNECT"), personIn(slack.workspace, "UADMIN", "CAPPROVALS")];
  await lin.writes("Please refund A-1001");
  for (const action of ["refund_approve", "payout_claim", "payout_record"]) {
    await expect.poll(() => ada.fromBot().flatMap(buttonsOf)).toContain(action);
    await ada.presses(ada.fromBot()[0], action);
  }
  await ada.submits({ reference: "BANK-1" });
  await expect.poll(() => lin.lastHeard()).toContain("$187.00 for order A-1001 has been paid");

  expect((await attempt("remember --merchant acme --customer c-17 --language zh")).stderr).toContain("--consent");
  await run("remember --merchant acme --customer c-17 --language zh --consent");
  expect(JSON.parse(await run("ask --merchant acme --customer c-17 --json A-1001"))).toMatchObject({
    language: "zh",
    phase: "answered",
    proposal: null,
  });
  await run("forget --merchant acme --customer c-17");
  await run("keys rotate");
  await lin.writes("What is your return policy?");
  await expect.poll(() => lin.lastHeard()).toContain("within 14 days");
  await Promise.all(running.map((each) => each.stop()));
  expect(await Promise.all(running.map(({ exited }) => exited))).toEqual([0, 0]);

  execFileSync(await programPath("pg_dump"), ["--format=custom", `--file=${folder}/backup`, urlOf("shop")]);
  await onServer(postgres.url, "grant qinghe_app, qinghe_trace to heir");
  execFileSync(await programPath("pg_restore"), [
    "--exit-on-error",
    "--no-owner",
    `--dbname=${urlOf("restored", "heir")}`,
    `${folder}/backup`,
  ]);
  env.DATABASE_URL = urlOf("restored", "heir");
  expect(await run("verify")).toContain("1 payouts checked, 0 mismatches");
  expect(await run("customer export --merchant acme --customer c-17")).toContain("Please refund A-1001");
  await run("customer erase --merchant acme --customer c-17 --yes");
  expect(JSON.parse(await run("orders list --merchant acme --json"))).toMatchObject([
    { id: "A-1001", refunded_minor: 18_700 },
  ]);
});
