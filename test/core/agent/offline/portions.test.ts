import { expect, test } from "vitest";
import { offlineAssistant } from "../../../../core/agent/offline/assistant.ts";
import { rehearse } from "../../../../core/evals/rehearse.ts";
import { openShop } from "../../../bench/conversations/shops.ts";
import { openStore } from "../../../support/desk.ts";

// HC-30412 holds 24 plates at $6, 12 soup bowls at $4 and 2 stock pots at $95. HC-30470 holds 8 chopping boards at
// $15 and 4 knives at $40. Wen's HC-30431 holds 20 wine glasses at $5 and 5 trays at $15.
async function openCaterer() {
  const { store } = await openStore();
  const merchantId = await openShop(store, "catering");
  const lastTurn = async (said) => {
    const customerId = /\p{sc=Han}/u.test(said) ? "wen" : "mara";
    return (await rehearse(store, offlineAssistant, { merchantId, customerId, messages: said.split(" ⏎ ") })).at(-1);
  };
  const expectDollars = async (rows) => {
    for (const [said, dollars] of rows)
      expect.soft((await lastTurn(said)).proposal?.amountMinor, said).toBe(dollars ? dollars * 100 : undefined);
  };
  return { lastTurn, expectDollars };
}

test("a number of goods is refunded as that number, however it is written", async () => {
  const { expectDollars } = await openCaterer();
  await expectDollars([
    ["Please refund 6 of the dinner plates on HC-30412", 36],
    ["Refund twenty-one plates from HC-30412", 126],
    ["We'd like to return a dozen plates from HC-30412 ⏎ yes", 72],
    ["Refund a plate from HC-30412 ⏎ yes", 6],
    ["Refund 2 plates and 3 bowls from HC-30412", 24],
    ["cancel 3 of the 8 in HC-30470 ⏎ yes", 45],
    ["Cancel two knives on HC-30470 ⏎ yes, cancel them", 80],
    ["We have 10 plates spare from HC-30412, please refund them ⏎ yes", 60],
    ["Refund everything in HC-30412 but the stock pots ⏎ yes", 192],
    ["HC-30431 红酒杯退十二个 ⏎ 是的", 60],
    ["HC-30431 托盘退 2 个，剩下的留着 ⏎ 是的", 30],
    ["HC-30478 餐巾取消 40 条，桌布照发 ⏎ 对", 60],
  ]);
});

test("a word that nothing accounts for is read back, and only a yes requests it", async () => {
  const { expectDollars } = await openCaterer();
  await expectDollars([
    ["Refund the oval plates from HC-30412", null],
    ["Refund the oval plates from HC-30412 ⏎ yes", 144],
    ["Refund 2 boxes of plates from HC-30412", null],
    ["Refund the stock pot from HC-30412", null],
    ["Cancel HC-30470 pending Gina's signature", null],
  ]);
});

test("what cannot be placed is asked about, and a yes then requests nothing", async () => {
  const { expectDollars, lastTurn } = await openCaterer();
  const unclear = [
    "Refund two from HC-30412",
    "Refund half of HC-30412",
    "We only need 5 boards on HC-30470, cancel the rest",
    "Refund some of the plates on HC-30412",
    "Refund the unused plates on HC-30412",
    "Refund 30 plates on HC-30412",
    "Refund 5 or 6 plates on HC-30412",
    "Refund the pans on HC-30412",
    "Refund the second item on HC-30412",
    "Refund TP-2040 from HC-30412",
    "Cancel the knives order, HC-30470",
    "The plates on HC-30412 are lovely, please refund the rest",
    "Refund 2 plates from HC-30412 and cancel HC-30470",
    "HC-30431 退一件",
    "HC-30431 红酒杯退三五个",
    "HC-30431 退一部分",
  ];
  await expectDollars(unclear.map((said) => [`${said} ⏎ ${/退/.test(said) ? "是的" : "yes"}`, null]));
  const { reply } = await lastTurn("Refund two from HC-30412");
  expect(reply.text).toMatch(/haven't requested.*Dinner plate × 24/s);
  await expectDollars([["Refund two from HC-30412 ⏎ 2 soup bowls ⏎ yes", 8]]);
});

test("a sum of money or a charge goes to staff, and no goods are refunded for it", async () => {
  const { lastTurn } = await openCaterer();
  for (const said of ["refund the shipping on HC-30470", "refund $50 on HC-30412", "HC-30431 退我五十块"])
    expect.soft(await lastTurn(said), said).toMatchObject({ proposal: undefined, phase: "with_staff" });
});

test("a correction of the number takes the place of the request", async () => {
  const { expectDollars } = await openCaterer();
  await expectDollars([
    ["Refund the plates on HC-30412 ⏎ No, only two", 12],
    ["Refund 6 plates on HC-30412 ⏎ sorry, make it 4", 24],
    ["Refund HC-30412 ⏎ just the bowls", 48],
    // Two bowls or all twelve? It asks, and the first request stands meanwhile.
    ["Refund 2 plates on HC-30412 ⏎ sorry, I meant bowls", 12],
    ["Can I return the plates on HC-30412? ⏎ only 3 ⏎ yes", 18],
    ["HC-30431 退红酒杯 ⏎ 不是全部，就 8 个 ⏎ 对", 40],
  ]);
});

test("goods that were named earlier are the ones that a bare number counts, and are read back first", async () => {
  const { expectDollars } = await openCaterer();
  await expectDollars([
    ["need to send back some plates ⏎ HC-30412 ⏎ 10 of them, still sealed ⏎ yes", 60],
    ["We overbought the bowls on HC-30412. Can I return 2? ⏎ yes", 8],
    ["The plates on HC-30412 are lovely, please refund the other 2 ⏎ yes", null],
    ["The bowls on HC-30412 are too small, I want a refund for them ⏎ yes", 48],
    ["pls cancel HC-30470, found a whole drawer of knives ⏎ yes", 298],
    ["I want to return something ⏎ HC-30412 ⏎ yes", null],
    ["I want a refund ⏎ HC-30412", null],
    ["Refund HC-30470 ⏎ sorry, I meant HC-30412", 382],
    ["Refund HC-30412, the plates and the bowls from last week ⏎ yes", null],
    ["托盘买多了想退 ⏎ HC-30431 的，退 3 个", null],
    ["托盘买多了想退 ⏎ HC-30431 的，退 3 个 ⏎ 是的", 45],
  ]);
});
