import { expect, inject, test } from "vitest";
import { runSequences, seedsFrom } from "../../../support/ledger/run.ts";

const EVERYTHING = [
  ...["cancellation", "return", "claim", "replacement", "exchange", "item_change", "exception"],
  ...["address_change", "invoice_change", "overrulings", "reversals", "second_deliveries"],
  ...["paid_by_bank", "pay_by_staff", "credit_by_staff", "collect_by_staff", "bank_mishaps", "staff_failures"],
  ...["receipts", "part_shipments", "shop_refunds", "shop_credits", "shop_collects", "confirmations"],
  ...["imports_with_ours", "imports_without_ours", "old_imports", "prepaid", "partly_paid", "unpaid", "taxed"],
];

/** Rare orders of events that once showed a fault. */
const ONCE_FAULTY = [
  1117, 1174, 1675, 1778, 4875, 5137, 5511, 7235, 7660, 7754, 10_076, 10_138, 10_372, 15_270, 15_545, 16_921, 19_420,
];

// Only a hang should end this by time: it takes many times as long on a busy machine.
const HANG_MS = 3_600_000;

test(
  "promise 13: whatever the order of requests and imports, an order gives what it owes and no more",
  async () => {
    const { stories, mismatches, counts } = await runSequences(inject("postgres"), [
      ...seedsFrom(1, 200),
      ...ONCE_FAULTY,
    ]);

    expect(stories.join("\n")).toBe("");
    expect(mismatches).toEqual([]);
    expect(Object.keys(counts)).toEqual(expect.arrayContaining(EVERYTHING));
  },
  HANG_MS,
);
