import { expect, test } from "vitest";
import { issueSignInLink } from "../../admin/site/auth/auth.ts";
import { saveReply } from "../../core/cases/queue/saved-replies.ts";
import { reportOf } from "../../core/reports/period/summary.ts";
import { addDays, dayOf } from "../../core/values/dates.ts";
import { openBrowser, seriousViolations, untilDrawn } from "../support/browser.ts";
import { openDesk } from "../support/desk.ts";
import { signIn } from "../support/site.ts";
import { shown } from "../support/slack.ts";

const PHONE = { width: 390, height: 800 };

async function asJun(desk, options = {}) {
  const page = await openBrowser(options);
  await page.goto(await issueSignInLink(desk.store, { merchantId: "qinghe", slackId: "USUPPORT" }));
  await untilDrawn(page, () => page.getByRole("button").click());
  await page.goto(`${desk.origin}/admin/cases?view=open`);
  const text = (part = "main") => page.locator(part).innerText();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** A tab that comes back into sight refreshes at once. */
  const refresh = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  return {
    page,
    text,
    press,
    /** Presses keys, the last of which leads to a new page. */
    goBy: (...keys) => untilDrawn(page, () => press(...keys)),
    comesToShow: (words, part) => expect.poll(() => refresh().then(() => text(part))).toMatch(words),
    focused: () => page.evaluate(() => document.activeElement.title || document.activeElement.textContent),
  };
}

test("the inbox is worked by keyboard, in place and with no lost place, at a desk and on a phone", async () => {
  const desk = await openDesk({ rateLimits: false });
  await desk.within((tx) => saveReply(tx, "cli", { title: "A photo", en: "A photo, please. {staff}" }));
  const thread = await desk.lin.says("I need a person");
  await desk.sam.says("转人工");
  const { page, text, press, goBy, comesToShow, focused } = await asJun(desk);
  const holders = async () => (await desk.owner`select claimed_by from cases order by opened_at`.values()).flat();
  const inHand = () => text("h1");
  const [first] = await desk.owner`select id from cases order by opened_at`;
  const ada = await signIn(desk, "UADMIN");

  // The list keeps itself fresh under a tick and a half-typed search.
  await goBy("j");
  await page.keyboard.type("xfhalf a sea");
  await desk.guest.says("I want to talk to a person");
  await ada.post(`/admin/cases/${first.id}/claim`);
  await comesToShow(/Unassigned\s+2.*1 selected.*Ada.*Not linked/s, ".case-list");
  expect(await page.locator(":focus").inputValue()).toBe("half a sea");
  await press("Escape", "?");
  expect(await page.getByRole("dialog").innerText()).toContain("Assign to me");
  expect(await seriousViolations(page)).toEqual([]);
  await press("Escape", "Escape");

  // A key that is pressed before the next case has come is for that case, and Esc leaves a verb with it too.
  await page.route("**/admin/cases/*", (route) => setTimeout(() => route.continue(), 200), { times: 1 });
  await page.keyboard.type("jm");
  await page.getByText("Assigned to you.").waitFor();
  expect([await inHand(), await holders()]).toEqual([expect.stringContaining("Sam"), ["UADMIN", "USUPPORT", null]]);
  await goBy("t", "Escape", "f", "Escape", "p", "ArrowUp", "ArrowUp", "Enter");
  expect([await text(".toasts"), await focused()]).toEqual(["Priority set to Urgent.", "Priority (P)"]);
  expect(await text(".cases > li:first-child")).toMatch(/Sam.*Urgent/s);
  // Sam's case has gone to the top, and the next is still the one that was below it.
  await goBy("j");
  expect(await inHand()).toContain("Not linked");
  await goBy("e", "ArrowDown", "Enter");
  expect([await text(".toasts"), await page.locator(".cases > li").count()]).toEqual(["Closed without a word.", 2]);
  await goBy("j");
  await goBy("j");
  await press("m");
  expect([await inHand(), await holders()]).toEqual([expect.stringContaining("Lin"), ["UADMIN", "USUPPORT", null]]);
  await goBy("2");
  expect(await text(".cases")).toMatch(/^(?!.*Lin).*Sam/s);
  await untilDrawn(page, () => page.goBack());
  await press("a");
  await untilDrawn(page, () => page.locator(".standing").getByRole("button", { name: "Jun" }).press("Enter"));
  expect(await text()).toMatch(/Waiting for a reply from Jun.*lin@example.com.*QH-1101/s);

  // What is typed outlasts a note and a look at another case, and so does what its writer had not read.
  await page.keyboard.type("rSorry, Lin.");
  await press("Escape");
  await page.keyboard.type("nA good customer");
  await goBy("Control+Enter");
  expect(await page.locator(":focus").getAttribute("placeholder")).toContain("Internal note");
  await goBy("Escape", "k");
  await desk.lin.says("The kettle from QH-1004 is dented", { thread });
  await goBy("j");
  await press("r", "Escape", "i", "Enter");
  const box = page.getByLabel("Reply to the customer as Jun");
  expect(await box.inputValue()).toBe("Sorry, Lin.\n\nA photo, please. Jun");
  expect(await text()).toMatch(
    /Only staff see this.*A good customer.*is dented.*moved on.*QH-1004\s+¥201.00\s+This case/s,
  );
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole("button", { name: "I have read it" }).press("Enter");
  await goBy("Control+Enter", "Control+Enter");
  await goBy("Escape", "k");
  await untilDrawn(page, () => page.goBack());
  expect([await inHand(), await box.inputValue()]).toEqual([expect.stringContaining("Lin"), ""]);
  await desk.settle();
  const heard = desk.lin.fromBot("CCONNECT", thread).map(shown).join("\n");
  expect([heard.match(/A photo, please/g).length, heard.includes("good customer")]).toEqual([1, false]);

  // A phone shows one pane at a time.
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  const inSight = () =>
    page.evaluate(() => [
      ...[".case-list", ".case", ".beside"].filter((pane) => document.querySelector(pane)?.checkVisibility()),
      document.documentElement.scrollWidth,
    ]);
  await desk.lin.says("It was only the box. Thanks!", { thread });
  await comesToShow("only the box", ".story");
  expect([await inSight(), await seriousViolations(page)]).toEqual([[".case", PHONE.width], []]);
  await press("o");
  expect([await text(".beside"), await seriousViolations(page)]).toEqual([expect.stringContaining("lin@example"), []]);
  await goBy("Escape", "e", "Enter");
  await desk.settle();
  await desk.lin.presses(desk.lin.fromBot("CCONNECT", thread).at(-1), "rate_helpful");
  await comesToShow("The customer was satisfied");
  await goBy("u");
  await goBy("f", ..."dented", "Enter");
  expect(await page.locator(".cases > li").allInnerTexts()).toEqual([expect.stringMatching(/Lin Xiaoyu.*Closed/s)]);
  expect([await inSight(), await seriousViolations(page)]).toEqual([[".case-list", PHONE.width], []]);

  const today = dayOf(new Date(), "Asia/Shanghai");
  const report = await desk.within((tx) => reportOf(tx, { from: addDays(today, -1), to: today }));
  expect(report).toMatchObject({ cases: 3, handedOff: 3, resolvedByAgent: 0, satisfied: 1, dissatisfied: 0 });
  expect(report.staff.find(({ key }) => key === "USUPPORT")).toMatchObject({
    satisfiedShare: 1,
    targetsMetShare: 1,
    staffReplyMedianSeconds: expect.any(Number),
    staffResolutionMedianSeconds: expect.any(Number),
  });
});

test("a reply's files outlast a change to the case and a refusal, and are sent once", async () => {
  const desk = await openDesk();
  const thread = await desk.lin.says("I need a person");
  const { page, text, goBy } = await asJun(desk);
  const chosen = () => page.getByLabel("Files").evaluate(({ files }) => [...files].map(({ name }) => name));
  const send = () => untilDrawn(page, () => page.getByRole("button", { name: "Send", exact: true }).click());
  await goBy("j");
  await page.getByTitle("Attach files").click();
  await page.getByLabel("Files").setInputFiles("admin/demo/samples/cracked-vase.jpg");
  await page.getByLabel("Reply to the customer").fill("Like this?");
  await goBy("Escape", "m");
  expect(await chosen()).toEqual(["cracked-vase.jpg"]);
  await desk.lin.says("It is the vase", { thread });
  await send();
  expect([await text(".composer"), await chosen()]).toEqual([
    expect.stringMatching(/^(?!.*files again).*Not sent/s),
    ["cracked-vase.jpg"],
  ]);
  await send();
  expect([(await text(".story")).match(/cracked-vase/g).length, await chosen()]).toEqual([1, []]);
  await page.getByLabel("Reply to the customer").fill("That is all.");
  await goBy("Control+Shift+Enter");
  expect(await text(".toasts")).toContain("Reply sent, and the case closed.");
});

test("without scripts, on a phone and in Chinese, cases are tagged together and one is answered from a draft", async () => {
  const desk = await openDesk();
  const thread = await desk.lin.says("保修期多久？");
  await desk.lin.says("转人工", { thread });
  await desk.sam.says("转人工");
  const phone = { javaScriptEnabled: false, locale: "zh", viewport: PHONE };
  const { page, text } = await asJun(desk, phone);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const press = (name) => untilDrawn(page, () => button(name).click());
  for (const box of await page.locator(".cases").getByRole("checkbox").all()) await box.check();
  await page.locator("summary", { hasText: "标签" }).click();
  await press("添加");
  expect(await text()).toContain("请先填写标签");
  await page.getByLabel("新标签").fill("保修");
  await untilDrawn(page, () => page.keyboard.press("Enter"));
  expect(await text()).toMatch(/#保修.*#保修.*已添加标签 #保修：共 2 个会话/s);
  await untilDrawn(page, () => page.getByRole("link", { name: "保修期多久？" }).click());
  await button("客户资料").click();
  expect(await text(".beside")).toContain("lin@example.com");
  await button("返回会话").click();
  await press("生成建议草稿");
  expect(await text()).toMatch(/草稿的依据\s+保修/);
  await press("发送");
  await desk.settle();
  expect(desk.lin.lastHeard()).toMatch(/Jun.*12 个月/s);
});

test("loose ends are found from the overview, and one press takes or dismisses each", async () => {
  const desk = await openDesk();
  await desk.lin.says("Please refund QH-1003");
  await desk.sam.says("Please refund QH-2002");
  await desk.owner`update cases set loose_at = opened_at`;
  const { page, text } = await asJun(desk, { javaScriptEnabled: false });
  await page.goto(`${desk.origin}/admin`);
  await untilDrawn(page, () => page.getByRole("link", { name: /2\s*Loose ends/ }).click());
  const press = (order, name) =>
    untilDrawn(page, () => page.getByRole("listitem").filter({ hasText: order }).getByRole("button", { name }).click());
  await press("QH-2002", "Dismiss");
  expect(await text()).toMatch(/^(?![\s\S]*QH-2002)[\s\S]*QH-1003[\s\S]*The agent refused/);
  await press("QH-1003", "Take");
  expect(await text()).toContain("No loose ends.");
  await untilDrawn(page, () => page.getByRole("link", { name: /^Mine/ }).click());
  expect(await text()).toMatch(/QH-1003.*Needs a reply.*A loose end that staff took up/s);
});

test("on a case with nowhere to reply, what is typed after R becomes a note and works no shortcut", async () => {
  const desk = await openDesk();
  await desk.ask("lin", "I need a person");
  const { page, goBy } = await asJun(desk);
  await goBy("j");
  await page.keyboard.type("rme, checking");
  expect(await page.locator(".for-note textarea").inputValue()).toBe("me, checking");
  expect(await desk.owner`select claimed_by from cases`.values()).toEqual([[null]]);
});
