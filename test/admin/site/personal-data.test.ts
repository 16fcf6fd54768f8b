import { expect, onTestFinished, test, vi } from "vitest";
import { printExport } from "../../../admin/cli/commands/privacy.ts";
import { lockCase } from "../../../core/cases/cases.ts";
import { recordDataRequest } from "../../../core/cases/desk/data-requests.ts";
import { closeCase } from "../../../core/cases/desk/hand-off.ts";
import { saveCustomers } from "../../../core/customers/customers.ts";
import { findSlackUser } from "../../../core/customers/people.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";

test("an export is a document in the person's language, and holds internal notes only when asked to", async () => {
  const desk = await openDesk();
  const [ada, mei] = [await signIn(desk, "UADMIN"), await signIn(desk, "UAPPROVER1")];
  await desk.lin.says("我想退款，订单 QH-1001");
  await desk.lin.says("保修期多久？<b>谢谢");
  const [{ id }] = await desk.refunds();
  await mei.post(`/admin/refunds/${id}/reject`, { typed: "Opened already", note: "Serial returner" });
  await desk.settle();
  const exported = async (fields) => (await ada.post("/admin/customers/lin/export?lang=en", fields)).text;

  const document = await exported({ format: "html" });
  expect(document).toMatch(
    /^<!doctype html><html lang="zh">.*青瓷茶壶.*退款 · ¥129.00.*&lt;b&gt;谢谢.*Opened already/s,
  );
  expect(document).not.toMatch(/Serial returner|<b>|[\da-f]{8}-[\da-f]{4}-/);
  expect(await exported({ format: "html", notes: "on", documentLanguage: "en" })).toMatch(/Internal note.*Serial/s);
  expect(await exported({ format: "json" })).not.toContain("Serial returner");
  expect(JSON.parse(await exported({})).people[0].cases[0].notes).toContainEqual(
    expect.objectContaining({ text: "Serial returner" }),
  );

  vi.stubEnv("DATABASE_URL", desk.url).stubEnv("QINGHE_DATA_DIR", desk.dataDir);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => {
    vi.unstubAllEnvs().restoreAllMocks();
  });
  for (const [options, begins, hasNote] of [
    [{ format: "json" }, "{", true],
    [{ format: "json", internalNotes: false }, "{", false],
    [{ format: "html" }, "<", false],
    [{ format: "html", internalNotes: true }, "<", true],
  ]) {
    await printExport({ merchant: "qinghe", customer: "lin", ...options });
    const [printed] = log.mock.lastCall;
    expect([options, printed[0], printed.includes("Serial returner")]).toEqual([options, begins, hasNote]);
  }
});

test("a request made in chat shows its age, outlasts its case's closing, and goes when it is dealt with", async () => {
  const desk = await openDesk();
  const { caseId } = (await desk.ask("lin", "Please refund QH-1001")).refunds[0];
  await desk.within(async (tx) => {
    for (const kind of ["export", "erase", "erase"]) await recordDataRequest(tx, caseId, kind);
    await closeCase(tx, "cli", await lockCase(tx, caseId));
  });
  desk.clock.aheadMs = 2 * DAY_MS;
  const ada = await signIn(desk, "UADMIN");
  const listed = async () => (await ada.get("/admin/data-requests?lang=en")).text.match(/\d+ days|\w+ their data/g);
  expect(await listed()).toEqual(["2 days", "Export their data", "2 days", "Erase their data"]);
  await ada.post("/admin/data-requests/settle", { about: `export/${caseId}` });
  expect(await listed()).toEqual(["2 days", "Erase their data"]);
  await ada.post("/admin/customers/lin/erase", { confirm: "lin" });
  expect(await listed()).toBeNull();
});

test("linking finds a customer by name or address, and asks before it moves someone", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  await desk.within((tx) =>
    saveCustomers(tx, [
      { id: "c-1", name: "王芳", email: "fang@pine.example" },
      { id: "c-2", name: "王芳" },
    ]),
  );
  const customerOf = async (slackId) => (await desk.within((tx) => findSlackUser(tx, slackId))).customerId;
  const link = async (path, fields) => (await ada.post(`/admin/${path}/link?lang=en`, fields)).text;

  expect(await link("customers/sam", { slackId: " ulin" })).toContain("Nothing has changed yet");
  expect(await link("people/ULIN", { customer: "王芳" })).toContain("王芳 (c-1), 王芳 (c-2)");
  expect(await link("people/ULIN", { customer: "pine" })).toContain("王芳 (c-1)");
  expect(await link("people/ULIN", { customer: "Fang@Pine.example" })).toContain("Move them to 王芳");
  expect(await link("people/ULIN", { about: "move", customer: "c-1", leaving: "sam" })).toContain("nobody was moved");
  expect(await customerOf("ULIN")).toBe("lin");
  await link("people/ULIN", { about: "move", customer: "c-1", leaving: "lin" });
  await link("customers/c-2", { slackId: "UNEWCOMER" });
  expect([await customerOf("ULIN"), await customerOf("UNEWCOMER")]).toEqual(["c-1", "c-2"]);
});
