import { expect, test } from "vitest";
import { simulateSlack } from "../../../admin/simulation/simulation.tsx";
import { issueSignInLink } from "../../../admin/site/auth/auth.ts";
import { signedHttp } from "../../../bot/workspace/transport.ts";
import { clickInHome } from "../../../bot/workspace/visitors.ts";
import { createMerchant, currentMerchant } from "../../../core/merchants/merchants.ts";
import { listStaff, removeStaff } from "../../../core/merchants/staff.ts";
import { findDiscrepancies, unexplainedRules } from "../../../core/policies/revisions/discrepancies.ts";
import { firstPolicy } from "../../../core/policies/revisions/first-policy.ts";
import { rotateKeys } from "../../../core/privacy/key-rotation.ts";
import { CLAUDE_KEY } from "../../support/claude.ts";
import { openDesk, openStore, untilQuiet } from "../../support/desk.ts";
import { everythingStored } from "../../support/secrecy.ts";
import { enteringBy, openEmptyStore, optionsIn, serving } from "../../support/set-up.ts";
import { confirmSignIn, cookiesOf, signIn, visitor } from "../../support/site.ts";
import { buttonsOf, personIn, refusing, SIGNING_SECRET, shown } from "../../support/slack.ts";
import { withSocketMode } from "../../support/socket-mode.ts";

const TOKEN = "xoxb-simulated-qinghe";
const BUSINESS = { name: "Elm Supply", currency: "GBP", timeZone: "Europe/London", language: "en" };

const stepsOn = ({ text }) => [...text.matchAll(/<li data-state="(\w+)"/g)].map(([, state]) => state).join(" ");

function inSlack({ slack: { workspace }, owner, origin }, secret = SIGNING_SECRET) {
  if (secret) workspace.feed.connect(signedHttp(`${origin}/slack/events`, secret));
  return (id, home) => personIn(workspace, id, home, () => untilQuiet(owner, workspace));
}

test("the set-up link survives previews and restarts, admits one person, and then no link is left", async () => {
  const site = await serving(await openEmptyStore());
  const [first, second] = [await site.link(), await site.link()];
  expect(first).toContain("/admin/setup");
  expect(await everythingStored(site)).not.toContain(new URL(first).searchParams.get("token"));
  for (const link of [first, second, first]) expect((await fetch(link)).status).toBe(200);
  for (const wrong of [first.slice(0, -1), first.split("?")[0], `${first.split("?")[0]}?token=%00`])
    expect([(await fetch(wrong)).status, (await confirmSignIn(wrong)).status]).toEqual([403, 403]);
  expect((await confirmSignIn(first, "https://elsewhere.example")).status).toBe(403);
  expect((await visitor(site.origin).get("/admin/setup")).location).toBe("/admin/sign-in");

  const presses = await Promise.all([first, second, first].map((link) => confirmSignIn(link)));
  expect(presses.map(({ status }) => status).sort()).toEqual([302, 403, 403]);
  for (const link of [first, second]) expect((await fetch(link)).status).toBe(403);
  expect(await site.owner`select id from merchants`).toEqual([{ id: "shop" }]);

  // Slack cannot sign the first admin in yet, so each start offers an ordinary link.
  expect(await site.printed()).toMatch(/is not set up yet.*magic-link/s);
  expect((await (await enteringBy(await site.link())).get("/admin/setup")).status).toBe(200);
});

test("a merchant made by command ends the link, and an installation that is set up prints none", async () => {
  const site = await serving(await openEmptyStore());
  const link = await site.link();
  await site.within((tx) => createMerchant(tx, "cli", { currency: "USD", timeZone: "UTC" }), "acme");
  expect([(await confirmSignIn(link)).status, await site.printed()]).toEqual([403, ""]);
});

test("from the link to an answer in Slack, each step refusing what is wrong and keeping what is right", async () => {
  const site = await serving(await openEmptyStore());
  const admin = await enteringBy(await site.link());
  const post = (action, fields) => admin.post(`/admin/setup/${action}`, fields);
  const page = async (step) => (await admin.get(`/admin/setup/${step}`)).text;
  expect(stepsOn(await admin.get("/admin"))).toBe(Array(9).fill("open").join(" "));

  expect((await post("business/save", { ...BUSINESS, timeZone: "London" })).text).toContain("IANA");
  expect((await post("business/save", BUSINESS)).location).toBe("/admin/setup/slack");
  expect(await site.within(currentMerchant)).toMatchObject(BUSINESS);
  expect(await page("staff")).toContain("Connect Slack first");

  expect(await page("slack")).toContain(`Slack cannot reach ${site.origin}`);
  const [, manifest] = /apps\?new_app=1&amp;manifest_json=([^"]+)/.exec(await page("slack"));
  expect(JSON.parse(decodeURIComponent(manifest)).settings.socket_mode_enabled).toBe(true);
  for (const [fields, fault] of [
    [{ signingSecret: SIGNING_SECRET }, "Paste the bot token"],
    [{ token: SIGNING_SECRET, signingSecret: TOKEN }, "starts with xoxb-"],
    [{ token: "xoxb-wrong", signingSecret: SIGNING_SECRET }, "invalid_auth"],
    [{ token: TOKEN }, "Paste one of the two"],
    [{ token: TOKEN, signingSecret: TOKEN }, "not the signing secret"],
    [{ token: TOKEN, appToken: "xapp-1-wrong" }, "did not accept"],
  ]) {
    const { status, text } = await post("slack/connect", fields);
    expect([status, text.includes(fault), text.includes(TOKEN)], fault).toEqual([422, true, false]);
  }
  expect(await site.owner`select from secrets`).toHaveLength(0);
  await post("slack/connect", { token: TOKEN, signingSecret: SIGNING_SECRET });
  expect(await page("slack")).toMatch(/Connected to Qinghe Tea.*no message arrives/s);

  expect((await post("claude/key", { key: "sk-ant-wrong" })).text).toContain("Claude refuses this key");
  expect((await post("claude/skip")).location).toBe("/admin/setup/staff");
  expect(stepsOn(await admin.get("/admin/setup"))).toMatch(/^done done skipped open/);

  expect(Object.keys(optionsIn(await page("staff"), "me"))).toEqual(["Ada", "Jun", "Mei", "Omar"]);
  expect(optionsIn(await page("staff"), "approvals")).toEqual({ "#approvals": "CAPPROVALS", "#triage": "CTRIAGE" });
  expect((await post("staff/me", { me: "ULIN" })).text).toContain("Pick someone from your Slack workspace");
  expect((await post("staff/me", { me: "UADMIN" })).said).toBe("You are now signed in as Ada.");
  expect((await post("staff/me", { me: "UAPPROVER1" })).text).toContain("already signed in as Ada");
  await post("staff/add", { slackId: "USUPPORT", role: "support" });
  expect(await site.within(listStaff)).toMatchObject([{ name: "Ada" }, { name: "Jun", rights: ["read_cases"] }]);
  expect(await site.printed()).toBe("");
  expect((await post("staff/channels", { approvals: "CCONNECT" })).text).toContain("shared with people outside");
  await post("staff/channels", { approvals: "CAPPROVALS", triage: "CTRIAGE" });

  expect((await post("policies/write", { windowDays: "a month" })).status).toBe(422);
  await post("policies/write", { windowDays: "30" });
  await post("policies/write", { windowDays: "21", needsReturn: "on", paymentDays: "45" });
  const [draft] = await site.owner`select id, edition from policy_revisions`;
  expect(await page("policies")).toMatch(/within 21 days of delivery.*45 days/s);
  await post("policies/publish", { about: draft.id, edition: String(draft.edition) });

  const template = new File([(await admin.get("/admin/template")).text], "orders.csv");
  const content = Buffer.from(await template.arrayBuffer()).toString("base64");
  await admin.post("/admin/import/save", { name: template.name, content });
  expect((await admin.get("/admin/import")).text).toContain("Back to the set-up");
  await post("orders/manual");
  expect(await page("orders")).toContain("Last updated from a file 1 minute ago");
  expect((await post("business/save", { ...BUSINESS, currency: "EUR" })).text).toContain("the currency stays GBP");
  await post("accounts/skip");

  const trial = await post("trial/try", { message: "How long do I have to return goods?" });
  expect([trial.text.includes("within 21 days"), stepsOn(trial)]).toEqual([true, expect.stringMatching(/done open$/)]);

  expect((await post("live/shadow", { "channel.CAPPROVALS": "on" })).text).toContain("Tick at least one");
  await post("live/shadow", { "channel.CCONNECT": "on" });
  const person = inSlack(site);
  const [lin, jun] = [person("ULIN", "CCONNECT"), person("USUPPORT", "CTRIAGE")];
  expect(await lin.asks("How long do I have to return goods?")).toBeUndefined();
  await jun.presses(
    jun.fromBot().find((card) => buttonsOf(card).includes("draft_send")),
    "draft_send",
  );
  expect(lin.lastHeard()).toMatch(/within 21 days.*Offline assistant/s);
  expect(await page("slack")).toContain("Messages from Slack reach Qinghe");

  await post("live/answer", { "channel.CCONNECT": "on" });
  await post("claude/key", { key: CLAUDE_KEY });
  await rotateKeys(site.store, "cli");
  const asked = site.claude.requests.length;
  expect(shown(await lin.asks("When is payment of an invoice due?"))).not.toContain("Offline assistant");
  expect(site.claude.requests.length).toBeGreaterThan(asked);
  expect(stepsOn(await admin.get("/admin/setup"))).toBe("done done done done done done skipped done done");
  expect((await admin.get("/admin")).text).not.toContain("steps done");
  const everything = [await everythingStored(site), await page("slack"), await page("claude")].join();
  for (const secret of [TOKEN, SIGNING_SECRET, CLAUDE_KEY]) expect(everything).not.toContain(secret);
});

test("whatever the short form is told, its policy has nothing to warn of", () => {
  for (const days of [1, 2, 14, 30])
    for (const yes of [true, false]) {
      const more = yes ? { claimDays: days, dispatchDays: days, paymentDays: days } : {};
      const flags = { needsReturn: yes, refundsShipping: yes, cancelBeforeDispatch: yes };
      const policy = firstPolicy({ windowDays: days, ...flags, ...more });
      expect([findDiscrepancies(policy), unexplainedRules(policy)]).toEqual([[], []]);
    }
});

test("at an https address the manifest is for events over HTTP", async () => {
  const site = await serving(await openStore(), { publicUrl: "https://help.example.com" });
  const link = await issueSignInLink(site.store, { merchantId: "qinghe", slackId: "UADMIN" }, site.origin);
  const ada = visitor(site.origin, cookiesOf(await confirmSignIn(link, "https://help.example.com")));
  const { text } = await ada.get("/admin/setup/slack");
  expect(text).toContain(encodeURIComponent('"request_url":"https://help.example.com/slack/events"'));
  expect(text).not.toContain("Slack cannot reach");
});

test("a merchant's Slack app and Claude key serve that merchant alone", async () => {
  const site = await serving(await openStore());
  const [ada, bo] = [await signIn(site, "UADMIN"), await signIn(site, "UBEIADMIN", "beishan")];
  const BEISHANS = "beishans-own-signing-secret";
  await ada.post("/admin/setup/slack/connect", { signingSecret: SIGNING_SECRET });
  const connect = async (fields) => (await bo.post("/admin/setup/slack/connect", fields)).text;
  expect(await connect({ signingSecret: SIGNING_SECRET })).toContain("already serves another merchant");
  expect(await connect({ token: TOKEN, signingSecret: BEISHANS })).toContain("but your staff and channels are in");
  await connect({ signingSecret: BEISHANS });
  await bo.post("/admin/setup/claude/key", { key: CLAUDE_KEY });
  const asked = site.claude.requests.length;

  const person = inSlack(site);
  const [lin, mei, kai] = [person("ULIN", "CCONNECT"), person("UAPPROVER1", "CAPPROVALS"), person("UKAI", "CBEISHAN")];
  expect(shown(await lin.asks("Please refund QH-1001"))).toContain("129.00");
  expect(site.claude.requests).toHaveLength(asked);
  await mei.opensHome();

  inSlack(site, BEISHANS);
  expect(await lin.asks("Please refund QH-1002")).toBeUndefined();
  expect(await mei.presses(mei.fromBot()[0], "refund_approve")).toMatchObject({ ok: false });
  expect(await mei.pressesInHome("Sign in to the site")).toMatchObject({ ok: false });
  expect([await site.refunds(), mei.form()]).toMatchObject([[{ status: "pending" }], undefined]);
  expect(shown(await kai.asks("What is your return window?"))).toContain("14 days");
  expect(site.claude.requests.length).toBeGreaterThan(asked);

  await bo.post("/admin/setup/slack/connect", { signingSecret: "beishans-next-signing-secret" });
  expect(await signedHttp(`${site.origin}/slack/events`, BEISHANS)("event", { type: "url_verification" })).toEqual({
    ok: false,
  });
});

test("a second server hears with a secret that was saved on the first", async () => {
  const shop = await openStore();
  const [other, site] = [await serving(shop), await serving(shop)];
  await (await signIn(site, "UADMIN")).post("/admin/setup/slack/connect", { signingSecret: SIGNING_SECRET });
  const challenge = { type: "url_verification", challenge: "hello" };
  expect(await signedHttp(`${other.origin}/slack/events`, SIGNING_SECRET)("event", challenge)).toEqual({
    ok: true,
    body: { challenge: "hello" },
  });
});

test("a pasted app-level token opens Socket Mode at once, and again when Slack closes it", async () => {
  const site = await serving(await openStore());
  const { sockets } = await withSocketMode(site.slack);
  const ada = await signIn(site, "UADMIN");
  const page = async () => (await ada.get("/admin/setup/slack")).text;
  await ada.post("/admin/setup/slack/connect", { appToken: "xapp-1-qinghe" });
  expect(await page()).toContain("Messages from Slack reach Qinghe");
  const [first] = sockets;
  first.send(JSON.stringify({ type: "disconnect", reason: "refresh_requested" }));
  await expect.poll(() => [...sockets].some((socket) => socket !== first)).toBe(true);
  const lin = inSlack(site, null)("ULIN", "CCONNECT");
  expect(shown(await lin.asks("Where is QH-1005?"))).toContain("DEMO-735102");

  site.slack.mend();
  site.slack.fail("apps.connections.open", refusing("token_revoked"), { times: 100 });
  for (const socket of sockets) socket.close();
  await expect.poll(page).toContain("The line to Slack is not open");
});

test("the environment's Slack app and Claude key win, and the pages do not take others", async () => {
  const desk = await openDesk({ model: () => new Response("", { status: 500 }) });
  const ada = await signIn(desk, "UADMIN");
  expect((await ada.get("/admin/setup/slack")).text).not.toContain('name="signingSecret"');
  expect((await ada.post("/admin/setup/slack/connect", { signingSecret: "another-signing-secret" })).status).toBe(422);
  expect((await ada.post("/admin/setup/claude/key", { key: CLAUDE_KEY })).text).toContain("cannot be changed here");
  expect(await desk.owner`select distinct id from secrets`).toEqual([{ id: "slack_bot_token" }]);
});

test("staff sign in from App Home, each as themselves, and nobody else does", async () => {
  const desk = await openDesk();
  await desk.support.opensHome();
  await desk.support.pressesInHome("Sign in to the site");
  const [link] = /http[^|]+/.exec(shown(desk.support.form()).replaceAll("&amp;", "&"));
  const jun = await enteringBy(link);
  expect([(await jun.get("/admin/cases")).status, (await jun.get("/admin/setup")).status]).toEqual([200, 403]);
  expect((await confirmSignIn(link)).headers.get("location")).toContain("/admin/sign-in?error");

  await desk.within((tx) => removeStaff(tx, "cli", "USUPPORT"));
  await clickInHome(desk.workspace, { user: "USUPPORT", action_id: "site_sign_in" });
  expect(shown(desk.support.form())).toBe("You are not on the staff list. An admin can add you.");
  expect(await desk.support.opensHome()).not.toContain("Sign in");
});

test("the simulated Slack gives way to a real one: its people and cases go, and the merchant's own work stays", async () => {
  const shop = await openEmptyStore();
  const trial = await serving(shop, { simulates: true });
  const call = async (path, body) =>
    (await fetch(`${trial.origin}/demo/api/${path}`, body && { method: "POST", body: JSON.stringify(body) })).json();
  let admin = await enteringBy(await trial.link());
  const post = (action, fields) => admin.post(`/admin/setup/${action}`, fields);
  const secrets = (await (await fetch(`${trial.origin}/demo/app`)).text()).matchAll(/<input[^>]* value="([^"]+)"/g);
  const [token, signingSecret] = [...secrets].map(([, value]) => value);
  expect((await post("slack/connect", { token: "xoxb-1-real", signingSecret })).text).toContain("--simulate-slack");
  expect((await post("slack/connect", { token, signingSecret: "0".repeat(32) })).status).toBe(422);
  await post("slack/connect", { token, signingSecret });
  await post("staff/me", { me: "USIMULATEDSTAFF0" });
  await post("staff/channels", { approvals: "CSIMULATEDAPPROVALS" });
  await post("policies/write", { windowDays: "21" });
  const [draft] = await shop.owner`select id from policy_revisions`;
  await post("policies/publish", { about: draft.id, edition: "1" });
  expect((await admin.get("/admin/connect")).text).toMatch(/ext-alder-cafes.*Alder Cafés.*Birch Hotels/s);
  await admin.post("/admin/connect/bind", {
    mode: "shadow",
    "bind.CSIMULATED0": "on",
    "team.CSIMULATED0": "TSIMULATED0",
    "account.CSIMULATED0": "new:Alder Cafés",
  });
  expect(stepsOn(await admin.get("/admin/setup"))).toMatch(/done open open$/);
  await post("live/finish");
  expect((await admin.get("/admin/orders")).text).not.toContain("Back to the set-up");
  await post("live/answer", { "channel.CSIMULATED0": "on" });
  await call("messages", { user: "USIMULATEDBUYER0", channel: "CSIMULATED0", text: "What is your return window?" });
  await expect
    .poll(async () => shown((await call("messages?user=USIMULATEDBUYER0&channel=CSIMULATED0")).messages.at(-1)))
    .toContain("21 days");
  expect([await trial.printed(), trial.slack.calls]).toEqual(["", []]);
  await trial.stop();

  const real = await serving(shop);
  expect(await real.printed()).toContain("simulated Slack, which is not running");
  admin = await enteringBy(await real.link());
  expect((await admin.get("/admin/setup/slack")).text).toContain("Connecting real Slack removes");
  await post("slack/connect", { token: TOKEN, signingSecret: SIGNING_SECRET });
  expect(stepsOn(await admin.get("/admin/setup"))).toMatch(/^open done open open done /);
  await post("staff/me", { me: "UADMIN" });
  const left = await Promise.all(
    ["staff", "channels", "people", "cases", "slack_organisations", "company_channels", "installations"].map(
      (table) => shop.owner`select * from ${shop.owner(table)}`,
    ),
  );
  expect(left).toMatchObject([[{ slack_id: "UADMIN" }], [], [], [], [], [], [{ team_id: "TQINGHE" }]]);
  expect(real.slack.calls.filter((each) => each.token.includes(token))).toEqual([]);
  await real.stop();
  await expect(simulateSlack(shop.store, { dataDir: shop.dataDir, origin: real.origin, accounts: 1 })).rejects.toThrow(
    "is connected to real Slack",
  );
});
