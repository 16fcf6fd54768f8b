import { expect, onTestFinished, test, vi } from "vitest";
import { issueSignInLink } from "../../../admin/site/auth/auth.ts";
import { VISITOR_COOKIE } from "../../../bot/workspace/openid.ts";
import { historyOf, startDraft } from "../../../core/policies/revisions/drafts.ts";
import { addDays, dayOf, HOUR_MS, MINUTE_MS, startOfDay } from "../../../core/values/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { confirmSignIn, cookiesOf, signIn, visitor } from "../../support/site.ts";
import { shown } from "../../support/slack.ts";

/** better-auth reads the process's clock, not the store's. */
function passTime(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

test("a link lasts 15 minutes, a half-finished sign-in with Slack lapses, and a sign-in lasts 12 hours", async () => {
  const desk = await openDesk();
  const newLink = () => issueSignInLink(desk.store, { merchantId: "qinghe", slackId: "UADMIN" });
  const startWithSlack = async () => {
    const start = await visitor(desk.origin).get("/admin/sign-in/slack");
    const granted = await visitor("", `${VISITOR_COOKIE}=UADMIN`).get(start.location);
    return () => visitor("", cookiesOf(start)).get(granted.location);
  };
  const [prompt, late, finishLate] = [await newLink(), await newLink(), await startWithSlack()];
  const withSlack = visitor(desk.origin, cookiesOf(await (await startWithSlack())()));

  passTime(14 * MINUTE_MS);
  const withLink = visitor(desk.origin, cookiesOf(await confirmSignIn(prompt)));
  passTime(2 * MINUTE_MS);
  expect((await confirmSignIn(late)).headers.get("location")).toContain("/admin/sign-in?error");
  expect((await finishLate()).location).toContain("/admin/sign-in?error");

  const statuses = () => Promise.all([withSlack, withLink].map(async (who) => (await who.get("/admin/staff")).status));
  passTime(11.5 * HOUR_MS);
  expect(await statuses()).toEqual([200, 200]);
  passTime(20 * MINUTE_MS);
  expect(await statuses()).toEqual([303, 200]);
  passTime(20 * MINUTE_MS);
  expect(await statuses()).toEqual([303, 303]);
});

test("signing in leads on to the page that was asked for, once, and never off the site", async () => {
  const desk = await openDesk();
  const wanted = cookiesOf(await visitor(desk.origin).get("/admin/orders/QH-1001?lang=en"));
  const link = await issueSignInLink(desk.store, { merchantId: "qinghe", slackId: "UADMIN" });
  const session = cookiesOf(await confirmSignIn(link));
  const landing = await visitor(desk.origin, `${session}; ${wanted}`).get("/admin");
  expect([landing.location, cookiesOf(landing)]).toEqual([
    "/admin/orders/QH-1001",
    expect.stringMatching(/qinghe\.wanted=(?:;|$)/),
  ]);
  const misled = await visitor(desk.origin, `${session}; qinghe.wanted=//elsewhere.example`).get("/admin");
  expect(misled.status).toBe(200);
});

test("the Add to Slack link leads to Slack's consent page for 30 minutes", async () => {
  const desk = await openDesk();
  await desk.owner`update merchants set demo = false`;
  const ada = await signIn(desk, "UADMIN");
  const [link] = /\/slack\/install\?ticket=[\w-]+/.exec((await ada.get("/admin/settings")).text);
  desk.clock.aheadMs = 29 * MINUTE_MS;
  expect((await ada.get(link)).location).toContain("/oauth/v2/authorize");
  desk.clock.aheadMs = 31 * MINUTE_MS;
  expect(await ada.get(link)).toMatchObject({ status: 403, text: expect.stringContaining("expired") });
});

test("a revision scheduled on the site answers in Slack from midnight, and an expired proposal is not paid", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  await desk.sam.says("Please refund QH-2001");
  const draft = await desk.within(async (tx) =>
    startDraft(tx, "cli", "warranty", (await historyOf(tx, "warranty"))[0].document),
  );
  const day = addDays(dayOf(new Date(), "Asia/Shanghai"), 2);
  const fields = { edition: String(draft.edition), on: day, acknowledged: "on" };
  expect((await ada.post(`/admin/drafts/${draft.id}/review/publish`, fields)).status).toBe(303);
  const citedAt = async (msFromMidnight) => {
    desk.clock.aheadMs = startOfDay(day, "Asia/Shanghai") - Date.now() + msFromMidnight;
    return shown(await desk.lin.asks("How long is the warranty?"));
  };
  expect(await citedAt(-MINUTE_MS)).toContain("revision 1");
  expect(await citedAt(0)).toContain("revision 2");

  const [refund] = await desk.refunds();
  desk.clock.aheadMs = 72 * HOUR_MS + MINUTE_MS;
  const mei = await signIn(desk, "UAPPROVER1");
  expect((await mei.post(`/admin/refunds/${refund.id}/approve`)).status).toBe(422);
  await desk.runJob("tend");
  expect([(await desk.refunds())[0].status, await desk.ledger()]).toEqual(["expired", []]);
});
