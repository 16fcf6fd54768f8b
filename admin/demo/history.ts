import { carryOut, decide } from "../../core/actions/verbs.ts";
import { type Answer, ask } from "../../core/agent/ask.ts";
import { offlineAssistant } from "../../core/agent/offline/assistant.ts";
import { lockCase } from "../../core/cases/cases.ts";
import { closeCase } from "../../core/cases/desk/hand-off.ts";
import { closeIdle } from "../../core/cases/minute-checks.ts";
import { type Case, outbox } from "../../core/cases/tables.ts";
import { saveCustomers } from "../../core/customers/customers.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { DAY_MS, later, MINUTE_MS } from "../../core/values/dates.ts";
import { defaultProviders } from "../../core/worker.ts";
import { EVERYDAY_GOODS, saveDemoOrder } from "./orders.ts";

const CUSTOMERS = {
  chen: "Chen Jing 陈静",
  wang: "Wang Lei 王磊",
  zhao: "Zhao Min 赵敏",
  ines: "Inês Duarte",
  theo: "Theo Marsh",
};

type Ending = "approve" | "reject" | "staff";

/** Days ago, what was asked about an order that had arrived some days before, and what staff did about it. */
const PAST: [
  daysAgo: number,
  customer: keyof typeof CUSTOMERS,
  text: string,
  deliveredBefore: number,
  ending?: Ending,
][] = [
  [27, "chen", "{order} 我要退款", 6, "approve"],
  [25, "ines", "How long is the warranty?", 9],
  [24, "theo", "Do you offer gift wrapping?", 4],
  [22, "wang", "{order} 收到的杯子是碎的", 1, "staff"],
  [20, "ines", "Please refund {order}", 21, "approve"],
  [19, "zhao", "可以开增值税专用发票吗？", 3],
  [17, "theo", "I want a refund for {order}", 11, "reject"],
  [15, "chen", "有实体店吗？", 8],
  [14, "wang", "请帮我退掉 {order}", 18, "approve"],
  [14, "ines", "Do you offer gift wrapping?", 2],
  [12, "zhao", "{order} 的发票开了吗？", 5],
  [10, "theo", "Please change the name on the invoice for {order}", 4, "staff"],
  [9, "chen", "运费是多少？", 7],
  [7, "zhao", "{order} 申请退款", 4, "approve"],
  [7, "wang", "{order} 我要退款", 36],
  [5, "ines", "Do you ship abroad?", 3],
  [4, "theo", "Please refund {order}", 26, "approve"],
  [3, "chen", "转人工", 2, "staff"],
  [2, "zhao", "聊天记录保存多久？", 6],
  [2, "wang", "Do you offer gift wrapping?", 5],
  [1, "ines", "Where is order {order}?", 1],
];

/** Other customers' past conversations, really run, so that the site has something to show. */
export async function seedHistory(store: Store, clock: { now: Date }, today: Date): Promise<void> {
  const within = <T>(work: (tx: Tx) => Promise<T>): Promise<T> => store.within("qinghe", work);
  await within((tx) =>
    saveCustomers(
      tx,
      Object.entries(CUSTOMERS).map(([id, name]) => ({ id, name, email: `${id}@example.com` })),
    ),
  );
  for (const [position, [daysAgo, customerId, text, delivered, ending]] of PAST.entries()) {
    clock.now = later(today, -daysAgo * DAY_MS - position * 7 * MINUTE_MS);
    const id = `QH-${3001 + position}`;
    const goods = EVERYDAY_GOODS.filter((_, index) => index === position % EVERYDAY_GOODS.length);
    await within((tx) =>
      saveDemoOrder(tx, { id, customerId, goods, delivered, returned: ending === "approve" || ending === "reject" }),
    );
    const answer = await ask(store, offlineAssistant, {
      merchantId: "qinghe",
      customerId,
      text: text.replace("{order}", id),
    });
    clock.now = later(clock.now, (12 + position * 5) * MINUTE_MS);
    if (ending) await conclude(store, answer, ending, position % 4 ? "UAPPROVER1" : "UAPPROVER2");
  }
  clock.now = today;
  await within(async (tx) => {
    await closeIdle(tx);
    // These conversations never happened in the workspace, so their cards are not posted there.
    await tx.update(outbox).set({ status: "done" });
  });
}

async function conclude(
  store: Store,
  { case: { id }, refunds: [refund] }: Answer,
  ending: Ending,
  approverId: string,
): Promise<void> {
  await store.within("qinghe", async (tx) => {
    if (refund)
      await decide(
        tx,
        approverId,
        refund.id,
        ending === "approve" ? { verdict: "approve" } : { verdict: "reject", reason: "used" },
      );
    else await closeCase(tx, "staff:USUPPORT", (await lockCase(tx, id)) as Case);
  });
  if (refund) await carryOut(store, defaultProviders(store), "qinghe", refund.id);
}
