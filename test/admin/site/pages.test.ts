import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { PAGES } from "../../../admin/site/site.tsx";
import { saveCustomers } from "../../../core/customers/customers.ts";
import { choosePayments } from "../../../core/merchants/payments.ts";
import { historyOf } from "../../../core/policies/revisions/drafts.ts";
import { dayOf } from "../../../core/values/dates.ts";
import { LANGUAGES } from "../../../core/values/language.ts";
import { openDesk } from "../../support/desk.ts";
import { furnish, signIn } from "../../support/site.ts";
import { refusing, shown } from "../../support/slack.ts";

test("markup in a policy, a name or a message shows as text on every page, in both languages", async () => {
  const desk = await openDesk();
  const addressOf = await furnish(desk, `"><img src=x onerror=alert(1)></textarea>`);
  const ada = await signIn(desk, "UADMIN");
  let pagesShowingIt = 0;
  for (const path of [
    ...PAGES.map((page) => addressOf(`/admin${page.path}`.replace(/\/$/, ""))),
    "/admin/policies/returns",
  ]) {
    for (const lang of LANGUAGES) {
      const { status, text, headers } = await ada.get(
        `${path}?lang=${lang}&from=2&to=4&month=2026-03&find=${encodeURIComponent("<img src=x")}`,
      );
      // A customer's file comes back as it is, as a download that no browser renders.
      const isDownload =
        headers.get("content-type") === "application/octet-stream" &&
        headers.get("content-disposition").startsWith("attachment") &&
        headers.get("x-content-type-options") === "nosniff";
      expect([path, status, !isDownload && text.includes("<img src=x")]).toEqual([path, 200, false]);
      pagesShowingIt += Number(lang === "en" && text.includes("&lt;img src=x"));
    }
  }
  expect(pagesShowingIt).toBeGreaterThan(11);
});

test("a refund decided on the site is paid, its Slack card follows, and the statement opens safely in Excel", async () => {
  const desk = await openDesk();
  const addressOf = await furnish(desk);
  await desk.within(async (tx) => [await saveCustomers(tx, [{ id: "lin", name: '=HYPERLINK("x") 林' }])]);
  const mei = await signIn(desk, "UAPPROVER1");
  await mei.post(addressOf("/admin/refunds/:id/approve"));
  await desk.settle();
  expect(shown(desk.cards()[1])).toContain("Paid");
  expect(await mei.post(addressOf("/admin/refunds/:id/approve"))).toMatchObject({
    status: 422,
    text: expect.stringContaining("no longer waiting"),
  });

  await desk.within((tx) => choosePayments(tx, "cli", { provider: "manual" }));
  await desk.sam.says("Please refund QH-2001");
  await desk.mei.presses(desk.cards()[2], "refund_approve");
  const { text } = await mei.get(`/admin/statement?month=${dayOf(new Date(), "Asia/Shanghai").slice(0, 7)}`);
  expect(text[0]).toBe("\ufeff");
  expect(parse(text, { bom: true, columns: true })).toMatchObject([
    {
      list: "paid",
      customer_name: '\'=HYPERLINK("x") 林',
      order: "QH-1001",
      invoice: "DEMO-INV-1001",
      amount: "129.00",
      approvers: "Mei Fine",
      simulated: "true",
    },
    { list: "paid", order: "QH-1002" },
    { list: "approved_unpaid", amount: "80.00", paid_date: "", simulated: "false" },
  ]);
});

test("opening a case shows its story and what the agent was given, and is audited", async () => {
  const desk = await openDesk();
  const addressOf = await furnish(desk);
  const { text } = await (await signIn(desk, "USUPPORT")).get(addressOf("/admin/cases/:id"));
  expect(text).toMatch(
    /by-customer.*Lin Fine.*Please refund QH-1001.*was proposed.*facts and passages that it was given.*Mei Fine approved ¥129.00.*Receipt SIM-/s,
  );
  expect(text).toMatch(/Tools used: [^<_]*Request a refund/);
  expect([...(await desk.owner`select actor from audit_log where action = 'case.opened_by_staff'`)]).toEqual([
    { actor: "staff:USUPPORT" },
  ]);
});

test("two editors cannot overwrite each other, and the second keeps what they typed", async () => {
  const desk = await openDesk();
  const addressOf = await furnish(desk);
  const ada = await signIn(desk, "UADMIN");
  const save = (text) =>
    ada.post(addressOf("/admin/drafts/:id/save"), {
      edition: "1",
      "title.en": "Returns",
      "id.0": "window",
      "text.en.0": text,
    });
  expect((await save("The first editor's words")).status).toBe(303);
  expect(await save("The second editor was slower")).toMatchObject({
    status: 422,
    text: expect.stringMatching(/Someone else changed.*The second editor was slower/s),
  });
  expect((await desk.within((tx) => historyOf(tx, "returns"))).at(-1).document.sections).toMatchObject([
    { en: { text: "The first editor's words" } },
  ]);
});

test("trying a draft cites it and leaves nothing behind; an uncovered question leads to a draft", async () => {
  const desk = await openDesk();
  const addressOf = await furnish(desk);
  const ada = await signIn(desk, "UADMIN");
  const counts = async () => [
    ...(await desk.owner`select (select count(*) from cases) cases, (select count(*) from quotes) quotes, (select count(*) from outbox) outbox`),
  ];
  const before = await counts();
  expect(
    (await ada.post(addressOf("/admin/drafts/:id/review/try"), { customer: "sam", message: "Please refund QH-2001" }))
      .text,
  ).toMatch(/¥80.00.*revision 4/s);
  expect(await counts()).toEqual(before);

  expect((await ada.get("/admin")).text).toContain("Do you offer gift wrapping?");
  const { location } = await ada.post("/admin/policies/answer", { question: "Do you offer gift wrapping?" });
  expect((await ada.get(location)).text).toContain('value="Do you offer gift wrapping?"');
});

test("an oversize or broken upload gets a message that names the cause", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const upload = async (name, content) =>
    (await ada.post("/admin/policies/import", { file: new File([content], name) })).text;
  expect(await upload("big.txt", "a ".repeat(3_000_000))).toContain("limit of 5 MB");
  expect(await upload("terms.docx", "not a zip")).toContain("damaged, password-protected");
  expect(await upload("terms.txt", Buffer.from([0xcd, 0xcb, 0xbb, 0xf5]))).toContain("not utf-8 text");
  expect(
    (await ada.post("/admin/import/preview", { file: new File(["a".repeat(21 * 1024 * 1024)], "orders.csv") })).text,
  ).toContain("limit of 20 MB");
});

test("failed posts and jobs are listed, and can be retried", async () => {
  const desk = await openDesk();
  desk.slack.fail("chat.postMessage", refusing("not_in_channel"));
  await desk.lin.says("How long is the warranty?");
  await desk.owner`insert into pgboss.job (name, state, output, data) select 'slow', 'failed', '{"code": "08006"}',
    jsonb_build_object('kind', 'advance', 'merchantId', merchant_id, 'id', id) from cases`;
  const ada = await signIn(desk, "UADMIN");
  const { text } = await ada.get("/admin/operations");
  expect(text).toMatch(/Invite the bot.*08006/s);
  for (const [, action, about] of text.matchAll(
    /action="(\/admin\/operations\/\w+)"[^>]*><input type="hidden" name="about" value="([^"]+)"/g,
  ))
    await ada.post(action, { about });
  await desk.settle();
  expect(desk.lin.fromBot()).toHaveLength(1);
  expect((await ada.get("/admin/operations")).text).not.toContain("Retry");
});
