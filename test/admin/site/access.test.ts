import { expect, test } from "vitest";
import { issueSignInLink } from "../../../admin/site/auth/auth.ts";
import { VISITOR_COOKIE } from "../../../bot/workspace/openid.ts";
import { removeStaff } from "../../../core/merchants/staff.ts";
import { RIGHTS } from "../../../core/merchants/tables.ts";
import { groupBy } from "../../../core/values/groups.ts";
import { openDesk } from "../../support/desk.ts";
import { everythingStored, MARKER } from "../../support/secrecy.ts";
import { confirmSignIn, furnish, signIn, visitor } from "../../support/site.ts";

const OPEN_TO_ALL = /^\/admin\/(?:assets|sign-in|sign-out|auth|setup\/start)/;

// Written out apart from the pages' own declarations, so that a slip in one of them fails here.
const NEEDS = [
  [/\/admin\/setup/, ["administer"]],
  [/\/admin\/reports\/weekly$/, ["administer"]],
  [/\/admin\/reports/, ["read_cases"]],
  [/^POST \/admin\/(?:refunds|actions)\//, ["approve", "approve_orders"]],
  [/^POST .*\/confirm$/, ["approve"]],
  [/\/admin\/(?:actions|refunds\/:id)/, ["read_cases", "approve", "approve_orders"]],
  [/^POST \/admin\/companies\/:id\/(?:un)?note$/, ["read_cases"]],
  [/\/admin\/connect/, ["administer"]],
  [/^POST \/admin\/(?:customers|people|companies)\//, ["administer"]],
  [/\/trace$/, ["read_traces"]],
  [/\/admin\/cases$/, ["read_cases", "read_traces"]],
  [/\/admin\/(?:cases|saved-replies|orders|returns)/, ["read_cases"]],
  [/^GET \/admin\/catalogue$/, ["read_cases", "administer"]],
  [/\/admin\/(?:refunds|statement|files)/, ["read_cases", "approve"]],
  [/\/admin\/(?:customers|people|companies|search)/, ["read_cases", "administer"]],
  [/\/admin\/(?:policies|procedures|revisions|drafts)/, ["edit_policy"]],
  [
    /\/admin\/(?:import|template|catalogue|notices|data-requests|retention|staff|settings|audit|operations)/,
    ["administer"],
  ],
  [/^GET \/admin\/?(?:look-up)?$/, RIGHTS],
];

async function openSite() {
  const desk = await openDesk();
  const addressOf = await furnish(desk, MARKER);
  const routes = desk.service.routes.routes.filter(
    ({ method, path }) =>
      method !== "ALL" && path.startsWith("/admin") && path !== "/admin/" && !OPEN_TO_ALL.test(path),
  );
  expect(routes.length).toBeGreaterThan(65);
  const [{ person }] = await desk.owner`select id as person from people where slack_id = 'ULIN'`;
  const [{ saved }] = await desk.owner`select id as saved from saved_replies`;
  const [{ key }] = await desk.owner`select id as key from api_keys`;
  const fields = {
    edition: "1",
    acknowledged: "on",
    reason: "used",
    amount: "1",
    confirm: "lin",
    slackId: "UGUEST",
    language: "zh",
    evidence: "x",
    message: "x",
    name: "x",
    mode: "off",
    text: "x",
    title: "x",
    en: "x",
    do: "priority:urgent",
    insert: "suggestion",
    [`case.${addressOf("cases/:id").split("/")[1]}`]: "on",
  };
  const visit = (who, { method, path }, about = path.includes("saved-replies") ? saved : person) =>
    method === "GET" ? who.get(addressOf(path)) : who.post(addressOf(path), { ...fields, about });
  const snapshot = async () => {
    const tables =
      await desk.owner`select table_name from information_schema.columns where table_schema = 'public' and column_name = 'merchant_id'`;
    const rows = await Promise.all(
      tables.map(
        ({ table_name }) =>
          desk.owner`select t::text from ${desk.owner(table_name)} t where merchant_id = 'qinghe' and ${table_name !== "installations"} order by 1`,
      ),
    );
    return JSON.stringify([rows, await desk.owner`select * from merchants where id = 'qinghe'`]);
  };
  return { desk, routes, visit, snapshot, key };
}

test("signed out, every route leads to sign-in and changes nothing", async () => {
  const { desk, routes, visit, snapshot } = await openSite();
  const before = await snapshot();
  for (const route of routes)
    expect(await visit(visitor(desk.origin, "qinghe.session_token=forged"), route), route.path).toMatchObject({
      status: 303,
      location: "/admin/sign-in",
    });
  expect(await snapshot()).toBe(before);
});

test("with every right but the ones that it needs, every route is refused and changes nothing", async () => {
  const { desk, routes, visit, snapshot } = await openSite();
  const jun = await signIn(desk, "USUPPORT");
  const neededFor = ({ method, path }) => NEEDS.find(([pattern]) => pattern.test(`${method} ${path}`))[1];
  for (const [needed, guarded] of groupBy(routes, neededFor)) {
    await desk.owner`update staff set rights = ${RIGHTS.filter((right) => !needed.includes(right))} where slack_id = 'USUPPORT'`;
    const before = await snapshot();
    for (const route of guarded) {
      const { status, text } = await visit(jun, route);
      expect([route.path, status, text.includes(MARKER)]).toEqual([route.path, 403, false]);
    }
    expect(await snapshot()).toBe(before);
  }
});

test("the other merchant's admin, with this merchant's ids, reads and changes nothing", async () => {
  const { desk, routes, visit, snapshot, key } = await openSite();
  const before = await snapshot();
  const bo = await signIn(desk, "UBEIADMIN", "beishan");
  for (const route of routes) {
    for (const about of route.method === "GET" ? [undefined] : [undefined, key, "CCONNECT", "UADMIN"]) {
      const { status, text } = await visit(bo, route, about);
      expect(text, route.path).not.toMatch(new RegExp(`${MARKER}|Qinghe Tea|QH-1002`));
      expect(route.path.includes(":id") ? [404, 422] : [200, 303, 404, 422], route.path).toContain(status);
    }
  }
  await desk.settle();
  expect(await snapshot()).toBe(before);
});

test("a link survives previews and other sites, and is spent only by its page's button", async () => {
  const desk = await openDesk();
  const link = await issueSignInLink(desk.store, { merchantId: "qinghe", slackId: "UADMIN" });
  for (const method of ["HEAD", "GET", "GET"]) {
    const preview = await fetch(link, { method, redirect: "manual" });
    expect([preview.status, preview.headers.get("cache-control")]).toEqual([200, "no-store"]);
    expect(preview.headers.getSetCookie().join()).not.toContain("session");
  }
  const [, action] = /<form method="post" action="([^"]+)"/.exec(await (await fetch(link)).text());
  expect((await confirmSignIn(desk.origin + action, "https://elsewhere.example")).status).toBe(403);
  const pressed = await confirmSignIn(desk.origin + action);
  expect(pressed.headers.get("location")).toBe(`${desk.origin}/admin`);
  expect(pressed.headers.getSetCookie().join()).toContain("session");
  for (const token of ["", "?token=%00", "?token=wrong"]) {
    const refused = await confirmSignIn(`${desk.origin}/admin/auth/magic-link/verify${token}`);
    expect(refused.headers.get("location")).toContain("/admin/sign-in?error");
  }
});

test("a link signs in once; a form from another site is refused; sessions and rights end at once", async () => {
  const desk = await openDesk();
  const [ada, jun] = [await signIn(desk, "UADMIN"), await signIn(desk, "USUPPORT")];
  expect((await confirmSignIn(ada.link)).headers.get("location")).toContain("/admin/sign-in?error");
  expect((await ada.get("/admin")).headers.get("content-security-policy")).toContain("default-src 'none'");
  expect(
    (await ada.post("/admin/staff/remove", { about: "USUPPORT" }, { origin: "https://evil.example" })).status,
  ).toBe(403);
  expect((await jun.get("/admin/cases")).status).toBe(200);
  await ada.post("/admin/staff/sign-out", { about: "USUPPORT" });
  expect((await jun.get("/admin/cases")).location).toBe("/admin/sign-in");
  expect((await ada.post("/admin/staff/remove", { about: "UADMIN" })).text).toContain("last administrator");
  await expect(signIn(desk, "ULIN")).rejects.toThrow("not on the staff list");
});

test("Slack signs in the staff list, and nobody else in the workspace", async () => {
  const desk = await openDesk();
  await desk.within((tx) => removeStaff(tx, "cli", "USUPPORT"));
  await signIn(desk, "UADMIN");
  const landingOf = async (user) => {
    const start = await fetch(`${desk.origin}/admin/sign-in/slack`, { redirect: "manual" });
    const granted = await fetch(start.headers.get("location"), {
      redirect: "manual",
      headers: { cookie: `${VISITOR_COOKIE}=${user}` },
    });
    const cookie = start.headers
      .getSetCookie()
      .map((each) => each.split(";")[0])
      .join("; ");
    return (await fetch(granted.headers.get("location"), { redirect: "manual", headers: { cookie } })).headers
      .get("location")
      .split("?")[0];
  };
  expect(await Promise.all(["UADMIN", "UAPPROVER1", "USUPPORT", "ULIN"].map(landingOf))).toEqual([
    "/admin",
    "/admin",
    "/admin/sign-in",
    "/admin/sign-in",
  ]);
  expect(await everythingStored(desk)).not.toContain("xoxp-");
});
