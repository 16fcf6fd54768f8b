import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { cookiesOf, furnish, signIn, visitor } from "../../support/site.ts";

/** Every page of 0.1 and 0.2, with the group that now holds it. */
const RELEASED = {
  Overview: "/",
  Inbox: "/cases /cases/:id /cases/:id/trace /saved-replies",
  Requests: "/actions /actions/:id /refunds /refunds/:id /returns /statement",
  Accounts: "/companies /companies/:id /customers /customers/:id /people/:id /data-requests",
  Orders: "/orders /orders/:id /catalogue /import",
  Policies:
    "/policies /policies/:id /revisions/:id /drafts/:id /drafts/:id/review /procedures /procedures/:id /look-up",
  Reports: "/reports /reports/answers /reports/cases",
  Settings: "/settings /settings/shopify /settings/targets /settings/webhooks /staff /retention /audit /operations",
};

const groupsIn = (text) => /<nav class="groups".*?<\/nav>/s.exec(text)[0];
const wordsOf = (html) =>
  html
    .replace(/<[^>]+>/g, " ")
    .replace(/\s+/g, " ")
    .trim();
const linksIn = (text) =>
  [...text.matchAll(/<nav class="(?:groups|tabs).*?<\/nav>/gs)].flatMap(([nav]) => nav.match(/(?<=href=")[^"]+/g));

test("every released address opens its page, in its group", async () => {
  const desk = await openDesk();
  const addressOf = await furnish(desk);
  const ada = await signIn(desk, "UADMIN");
  for (const [group, routes] of Object.entries(RELEASED))
    for (const route of routes.split(" ")) {
      const { status, text } = await ada.get(`/admin${addressOf(route)}`.replace(/\/$/, ""));
      const current = /aria-current="true">.*?<\/svg>(\w+)/.exec(groupsIn(text))?.[1];
      expect([route, status, current]).toEqual([route, 200, group]);
    }
  for (const file of ["template", "catalogue/template", "reports/scenarios"])
    expect((await ada.get(`/admin/${file}`)).headers.get("content-disposition")).toContain("attachment");
  const { text } = await ada.get("/admin/refunds?status=pending");
  expect(text).toMatch(/<option value="refund" selected.*QH-1002/s);
  expect(text).not.toContain("QH-1001");
});

test("the menu counts what waits, and with any one right offers only pages that open", async () => {
  const desk = await openDesk();
  await desk.lin.says("Please refund QH-1001");
  for (const customer of [desk.sam, desk.guest]) await customer.says("转人工");
  const jun = await signIn(desk, "USUPPORT");
  expect(wordsOf(groupsIn((await jun.get("/admin")).text))).toBe(
    "Overview Inbox 2 Requests 1 Accounts Orders Policies Reports",
  );

  for (const right of ["read_cases", "read_traces", "edit_policy", "approve", "approve_orders", "administer"]) {
    await desk.owner`update staff set rights = ${[right]} where slack_id = 'USUPPORT'`;
    const offered = new Set(["/admin"]);
    for (const link of offered) {
      const { status, text } = await jun.get(link);
      expect([right, link, status]).toEqual([right, link, 200]);
      const tabs = linksIn(text.replace(groupsIn(text), ""));
      expect(tabs).toEqual([...new Set(tabs)]);
      for (const further of linksIn(text)) offered.add(further);
    }
    expect(offered.size).toBeGreaterThan(1);
  }
});

test("a browser keeps the site's scripts and font only for as long as they are current", async () => {
  const anyone = visitor((await openDesk()).origin);
  for (const file of ["turbo.js", "inter.woff2", "tokens.css"]) {
    const { status, headers } = await anyone.get(`/admin/assets/${file}`);
    const again = await anyone.get(`/admin/assets/${file}`, { "if-none-match": headers.get("etag") });
    expect([file, status, headers.get("cache-control"), again.status]).toEqual([file, 200, "no-cache", 304]);
  }
});

test("a change says what it did, once and as text, and no link can make a page say anything", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const added = await ada.post("/admin/staff/save", { slackId: "UNEW", name: "<b>瑞</b>" });
  expect(added).toMatchObject({ location: "/admin/staff", said: "Added <b>瑞</b>." });
  const next = visitor(desk.origin, `${ada.cookie}; ${cookiesOf(added)}`);
  expect((await next.get("/admin/cases", { "x-edition": "" })).text).not.toContain("Added");
  const shown = await next.get(added.location);
  expect([shown.text.includes("Added &lt;b&gt;瑞&lt;/b&gt;."), cookiesOf(shown)]).toEqual([
    true,
    expect.stringMatching(/qinghe\.said=(?:;|$)/),
  ]);
  expect((await ada.get("/admin/staff?done=1&said=Paid")).text).not.toContain('class="toast"');
});
