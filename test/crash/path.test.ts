import { expect, inject, test } from "vitest";
import { countRefunds } from "../support/counted-refund.ts";

// `npm run bench -- path show` lists what is asked. Raise a ceiling only for work that every refund needs.
const CEILINGS = { transactions: 18, statements: 190, round_trips: 80, jobs: 6 };

test("one refund, from Slack's event to the posted receipt, asks no more of PostgreSQL than it did", async () => {
  const { counts } = await countRefunds(inject("postgres"), 6);
  for (const [name, ceiling] of Object.entries(CEILINGS)) {
    expect(counts[name], name).toBeLessThanOrEqual(ceiling);
    expect(counts[name], name).toBeGreaterThan(0);
  }
});
