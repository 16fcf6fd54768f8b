import { expect, onTestFinished, test } from "vitest";
import { runChaos } from "../support/chaos/run.ts";
import { filesWithout, GUARDS } from "../support/chaos/weakened-build.ts";
import { startPostgres } from "../support/postgres.ts";

test.each(Object.keys(GUARDS))("the chaos run can still take the guard %s out of the build", (guard) => {
  expect(() => filesWithout(guard)).not.toThrow();
});

test("promises 8, 11 and 14: nothing is unapproved, doubled, forgotten or dropped through kills and a restart of PostgreSQL", async () => {
  const { details, stop } = await startPostgres();
  onTestFinished(stop);
  const result = await runChaos(details, {
    cases: 80,
    kills: 6,
    mix: {
      refund: 7,
      reorder: 2,
      refund_overtaken: 2,
      refund_rejected: 2,
      credit_and_refund: 1,
      photo: 1,
      document: 1,
      refund_without_right: 1,
      exchange: 1,
      question: 2,
      asked_back: 1,
      refused: 1,
    },
    upsets: [
      ["policy_published", 0.3],
      ["postgres_restarted", 0.6],
    ],
  });
  expect(result).toMatchObject({
    died: [],
    errors: [],
    unapproved: 0,
    doubled: 0,
    forgotten: 0,
    unanswered: 0,
    dropped: 0,
    called_settled: 0,
    told_twice: 0,
    posted_twice: 0,
    wrong_files: 0,
  });
  expect(result.stripe_refunds).toBeGreaterThan(30);
}, 480_000);
