import { expect, test } from "vitest";
import { dayIn, wholeNumberIn } from "../../../admin/site/ui/forms.tsx";
import { listChannels } from "../../../core/merchants/channels.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { findStaff, listStaff } from "../../../core/merchants/staff.ts";
import { openDesk } from "../../support/desk.ts";
import { signIn } from "../../support/site.ts";
import { refusing } from "../../support/slack.ts";

test("adding never overwrites, and staff channels are private; each refusal stands by its field", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  await ada.post("/admin/settings/key", { name: "Warehouse" });
  await desk.owner`delete from channels where id in ('CCONNECT', 'CCOMMUNITY')`;
  const stored = () => desk.within((tx) => Promise.all([listStaff(tx), listChannels(tx), currentMerchant(tx)]));
  const refuses = async (path, fields, field, words) => {
    const before = await stored();
    const { status, text } = await ada.post(`/admin/${path}`, fields);
    const [, name, said] =
      /name="([^"]+)"[^>]*aria-invalid[^>]*>(?:<option.*?<\/select>)?<small[^>]*>([^<]+)/.exec(text) ?? [];
    expect([status, name, said]).toEqual([422, field, expect.stringContaining(words)]);
    expect(await stored()).toEqual(before);
  };
  await refuses("settings/staff-channels", { approvals: "CCONNECT" }, "approvals", "is shared");
  await refuses("settings/staff-channels", { approvals: "CAPPROVALS", triage: "CCONNECT" }, "triage", "is shared");
  await ada.post("/admin/settings/bind", { id: "CCONNECT", mode: "all" });
  await refuses("settings/bind", { id: "CCONNECT", mode: "off" }, "id", "already bound");
  await refuses("settings/bind", { id: "CTRIAGE", mode: "all" }, "id", "staff channel");
  await refuses("settings/key", { name: "Warehouse" }, "name", "already has this name");
  await refuses("staff/save", { slackId: "UAPPROVER1", name: "Other" }, "slackId", "already on the list");
  await refuses("staff/save?lang=zh", { slackId: "mei", name: "Mei" }, "slackId", "这不是 Slack 用户编号");
  await refuses("staff/save?lang=zh", { slackId: "UNEW", name: "长".repeat(101) }, "name", "最多 100 个字符");
  await refuses("staff/save", { slackId: "UNEW", name: "Rui", limit: "$88" }, "limit", "not an amount of CNY");
  await refuses("settings/hours?lang=zh", { "day.1": "on", opens: "09:00" }, "closes", "请填写时间");
  await refuses("settings/payments?lang=zh", { provider: "stripe", stripeKey: "pk_1" }, "stripeKey", "以 sk_");

  await ada.post("/admin/staff/save", { slackId: "UNEW", name: "Rui", limit: "１，２９０.５０元" });
  expect((await desk.within((tx) => findStaff(tx, "UNEW"))).limitMinor).toBe(129_050);
  const usual = { "day.1": "on", opens: "09:00", closes: "18:00" };
  const saturday = { "opens.6": "9:00", "closes.6": "12:00" };
  await refuses(
    "settings/hours?lang=en",
    { ...usual, pauseFrom: "17:30", pauseTo: "19:00" },
    "pauseFrom",
    "within the working",
  );
  await refuses("settings/hours", { ...usual, ...saturday }, "opens.6", "Tick this day");
  await ada.post("/admin/settings/hours", {
    ...usual,
    ...saturday,
    "day.6": "on",
    pauseFrom: "12:00",
    pauseTo: "13:00",
  });
  expect((await ada.get("/admin/settings/targets")).text).toContain(
    "Mon 09:00–18:00, Sat 09:00–12:00, break 12:00–13:00",
  );
  await ada.post("/admin/settings/hours", { "day.1": "on", opens: "9:00", closes: "24:00" });
  expect((await desk.within(currentMerchant)).settings.businessHours).toMatchObject({
    opens: "09:00",
    closes: "00:00",
  });
  await ada.post("/admin/settings/language", { language: "zh" });
  expect(await desk.support.opensHome()).toContain("我的会话");
});

test("channels and people are picked by name, and a saved channel stays when it is lost or Slack is silent", async () => {
  const desk = await openDesk();
  const ada = await signIn(desk, "UADMIN");
  const choices = async (path, name) => {
    const [select = ""] =
      new RegExp(`<select name="${name}".*?</select>`).exec((await ada.get(`/admin/${path}`)).text) ?? [];
    return [...select.matchAll(/<option value="[^"]+"( selected)?[^>]*>([^<]+)/g)].map(([, chosen, label]) =>
      chosen ? `[${label}]` : label,
    );
  };
  await desk.guest.says("How long is the warranty?");
  expect(await choices("settings", "approvals")).toEqual(["[#approvals]", "#triage"]);
  expect(await choices("settings/routing", "channel.finance")).toEqual(["#approvals", "#triage"]);
  await ada.post("/admin/settings/unbind", { about: "CCONNECT" });
  const unbound = await choices("settings/channels", "id");
  expect([unbound.includes("#maple-support"), unbound.includes("#triage"), unbound.includes("#community")]).toEqual([
    true,
    false,
    false,
  ]);

  await ada.post("/admin/staff/remove", { about: "UAPPROVER1" });
  expect(await choices("staff", "colleague")).toEqual(["Mei"]);
  expect((await ada.post("/admin/staff/add", { colleague: "ULIN" })).text).toContain("from your Slack workspace");
  await ada.post("/admin/staff/add", { colleague: "UAPPROVER1", approve: "on", limit: "50" });
  expect(await desk.within((tx) => findStaff(tx, "UAPPROVER1"))).toMatchObject({
    name: "Mei",
    rights: ["approve"],
    limitMinor: 5000,
  });

  expect(await choices("customers/lin", "slackId")).toContainEqual(expect.stringMatching(/^Guest · .* · UGUEST$/));
  await ada.post("/admin/customers/lin/link", { about: "newcomer", slackId: "UGUEST" });
  expect((await choices("customers/sam", "slackId")).join()).not.toContain("UGUEST");

  await ada.post("/admin/settings/staff-channels", { approvals: "CNOTINVITED", triage: "CTRIAGE" });
  expect(await choices("settings", "approvals")).toContain("[The saved channel]");
  expect((await ada.get("/admin/settings")).text).toContain("Qinghe is not in this channel");
  desk.slack.fail("users.conversations", refusing("service_unavailable"), { times: Infinity });
  expect(await choices("settings", "triage")).toEqual(["[The saved channel]"]);
  const { text } = await ada.get("/admin/settings");
  expect([text.includes("Slack did not answer"), text.includes("not in this channel")]).toEqual([true, false]);
});

test("dates and whole numbers are read as people type them, unless they could mean two things", () => {
  const days = [
    "2026-3-1",
    "2026/03/01",
    "２０２６年３月１日",
    "2026.3.1",
    "20260301",
    "1 March 2026",
    "Mar 1st, 2026",
  ];
  expect(days.map((day) => dayIn(day))).toEqual(days.map(() => "2026-03-01"));
  for (const day of ["01/03/2026", "2026-02-30", "0026-03-01", ""])
    expect(() => dayIn(day)).toThrow("not a clear date");
  const read = (written) => wholeNumberIn(written, "Tokens", 1, 100_000);
  expect(["60,000", "６０，０００", "60 000"].map(read)).toEqual([60_000, 60_000, 60_000]);
  for (const written of ["6,5", "1.5", "many", undefined]) expect(() => read(written)).toThrow("Tokens: give a whole");
});
