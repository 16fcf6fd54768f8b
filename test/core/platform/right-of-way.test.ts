import { expect, test } from "vitest";
import { aheadOfJobs, giveWay } from "../../../core/platform/jobs/right-of-way.ts";
import { gate } from "../../support/desk.ts";

test("jobs wait until every event has been stored or has failed", async () => {
  const [first, second, order] = [gate(), gate(), []];
  const stored = aheadOfJobs(first.pass);
  const failed = aheadOfJobs(() => second.pass().then(() => Promise.reject(new Error("Not stored"))));
  const fetching = giveWay().then(() => order.push("jobs"));
  first.open();
  await stored;
  await new Promise(setImmediate);
  order.push("second event");
  second.open();
  await expect(failed).rejects.toThrow("Not stored");
  await new Promise(setImmediate);
  expect(order).toEqual(["second event", "jobs"]);
  await fetching;
});

test("an event that is never stored does not stop the jobs", async () => {
  const stuck = gate();
  const storing = aheadOfJobs(stuck.pass);
  await expect(giveWay()).resolves.toBeUndefined();
  stuck.open();
  await storing;
});
