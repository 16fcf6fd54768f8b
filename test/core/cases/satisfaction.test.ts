import { expect, test } from "vitest";
import { DAY_MS } from "../../../core/values/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { buttonsOf, shown } from "../../support/slack.ts";

const RATINGS = ["rate_helpful", "rate_unhelpful"];

test("a case that staff close asks how it went, once a week, and only its person can answer", async () => {
  const desk = await openDesk({ rateLimits: false });
  const askAndClose = async (text) => {
    await desk.lin.says(text);
    await desk.support.presses(desk.cards("CTRIAGE").at(-1), "case_close");
    return desk.lin.fromBot().at(-1);
  };
  const ratings = async () =>
    (await desk.owner`select satisfied from cases order by opened_at`).map((c) => c.satisfied);

  const farewell = await askAndClose("I want to talk to a person");
  expect([shown(farewell), buttonsOf(farewell)]).toEqual([
    expect.stringMatching(/closed[\s\S]*How did we do/),
    RATINGS,
  ]);
  await desk.sam.presses(farewell, "rate_unhelpful");
  await desk.person("USUPPORT", "CCONNECT").presses(farewell, "rate_unhelpful");
  expect(await ratings()).toEqual([null]);
  await desk.lin.presses(farewell, "rate_helpful");
  expect(await ratings()).toEqual([true]);
  expect(desk.lin.lastHeard()).toContain("Thanks for the feedback.");

  desk.clock.aheadMs = 6 * DAY_MS;
  expect(buttonsOf(await askAndClose("转人工"))).toEqual([]);
  desk.clock.aheadMs = 7 * DAY_MS;
  const again = await askAndClose("转人工");
  expect(shown(again)).toContain("有帮助吗");
  await desk.lin.presses(again, "rate_unhelpful");
  expect(await ratings()).toEqual([true, null, false]);
  expect(buttonsOf(desk.lin.fromBot().at(-1))).toEqual(["reply_human"]);
});

test("a case that falls idle asks too, unless its last answer was rated or it came from the terminal", async () => {
  const desk = await openDesk({ rateLimits: false });
  await desk.lin.says("How long is the warranty?");
  await desk.sam.presses(await desk.sam.asks("How much is shipping?"), "rate_helpful");
  await desk.ask("noor", "How much is shipping?");
  desk.clock.aheadMs = 7 * DAY_MS;
  await desk.runJob("tend");
  await desk.runJob("tend");
  const asked = desk.lin.fromBot().filter((message) => shown(message).includes("How did we do"));
  expect(asked.map(({ thread_ts }) => thread_ts)).toEqual([desk.lin.fromBot()[0].thread_ts]);
  expect(await desk.owner`select from outbox where type = 'reply'`).toHaveLength(4);
});
