import { expect, test } from "vitest";
import { say } from "../../../../bot/workspace/visitors.ts";
import { offlineAssistant } from "../../../../core/agent/offline/assistant.ts";
import { evaluate } from "../../../../core/evals/scenarios.ts";
import { saveOrder } from "../../../../core/shop/saving/upsert.ts";
import { mugOrder, stockMugs } from "../../../support/changes.ts";
import { openDesk, openStore } from "../../../support/desk.ts";
import { shown } from "../../../support/slack.ts";

const last = (person) => person.fromBot().at(-1);

test("an address is typed in a form, put right by its field, read back and confirmed", async () => {
  const { lin, sam, mei, cards, workspace } = await openDesk({ rateLimits: false });
  const invitation = await lin.asks("QH-1101 帮我改一下收货地址");
  await sam.presses(invitation, "action_form");
  expect(workspace.modals.size).toBe(0);

  await lin.presses(invitation, "action_form");
  const typed = { name: "林晓雨", country: "中国", city: "宁波", line1: "柳汀街 7 号" };
  const { body } = await lin.submits(typed);
  expect(Object.keys(body.errors)).toEqual(["region", "postcode"]);
  await lin.submits({ ...typed, region: "浙江", postcode: "315000" });
  const first = last(lin);
  await lin.presses(first, "action_form");
  await lin.submits({ line1: "柳汀街 17 号" });
  const corrected = last(lin);
  await lin.presses(first, "action_confirm");
  expect(await lin.asks("好的", { thread: invitation }).then(shown)).toContain("请使用上面的按钮");
  expect(cards()).toEqual([]);

  await lin.presses(corrected, "action_confirm");
  expect(cards().map(shown)).toEqual([expect.stringContaining("中国浙江宁波柳汀街 17 号，315000，林晓雨")]);
  const status = await lin.asks("地址改好了吗", { thread: invitation });
  expect(shown(status)).toMatch(/正在等待审批[\s\S]*撤回申请/);
  await mei.presses(cards()[0], "action_approve");
  expect(await lin.asks("地址改好了吗", { thread: invitation }).then(shown)).toContain("已办妥");
});

test("a claim asks for its items and a photo, and is settled one way only", async () => {
  const { sam, cards, workspace, settle } = await openDesk({ rateLimits: false });
  const invitation = await sam.asks("QH-2102 arrived damaged");
  expect(shown(invitation)).toMatch(/Which items[\s\S]*send a photo/);
  const files = [{ name: "vase.jpg", permalink: "https://files.example/vase.jpg" }];
  for (const text of ["", "here is another picture"]) {
    await say(workspace, { user: "USAM", channel: "CCONNECT", thread_ts: invitation.thread_ts, text, files });
    await settle();
    expect(sam.lastHeard()).toContain("whoever decides your claim will see it");
  }
  await sam.presses(invitation, "action_form");
  expect((await sam.submits({})).body.errors).toEqual({ count_0: "Choose at least one item." });
  await sam.submits({ count_1: "2" });
  const offer = last(sam);
  expect(shown(offer)).not.toContain("send a photo");
  await sam.presses(offer, "action_confirm_1");
  expect(sam.lastHeard()).toMatch(/^Your refund .* is waiting for approval/);
  await sam.presses(offer, "action_confirm");
  expect(cards().map(shown)).toEqual([expect.stringMatching(/¥152.00[\s\S]*vase.jpg/)]);
  expect(shown(cards()[0]).split("In the customer's words")[1]).not.toContain("vase.jpg");
  expect(cards("CTRIAGE")).toEqual([]);
});

test("the form asks for the new quantity, and afterwards the order's total adds up with what is left", async () => {
  const { lin, mei, cards, within } = await openDesk({ rateLimits: false });
  const [mug, plate] = mugOrder("M-1").items;
  const items = [
    { ...mug, quantity: 5, paidMinor: 50_000 },
    { ...plate, quantity: 400, paidMinor: 40_000 },
  ];
  await within(stockMugs);
  await within((tx) => saveOrder(tx, { ...mugOrder("MG-3001"), items }));
  const invitation = await lin.asks("I need to change the items on MG-3001");
  await lin.presses(invitation, "action_form");
  for (const quantity_1 of ["401", "lots", "-1", "1.5"])
    expect((await lin.submits({ quantity_1 })).body.errors).toEqual({ quantity_1: "Give a number from 0 to 400." });
  await lin.submits({ quantity_0: "3", to_0: "1", count_0: "1", quantity_1: "２５０" });
  await lin.presses(last(lin), "action_confirm");
  await mei.presses(cards()[0], "action_approve");
  expect(lin.lastHeard()).toMatch(/Still on the order: Mug \(red\) × 2, Plate × 250, Mug \(blue\) × 1/);
  expect(await lin.asks("What is in order MG-3001?").then(shown)).toMatch(
    /total is ¥900\.00.*Of that, ¥350\.00 has been refunded, which leaves ¥550\.00/s,
  );
});

test("everyday words lead to the right offer, form, refusal or person", async () => {
  const { store } = await openStore();
  const confirm = { press: "confirm" };
  for (const [customer, messages, said, kind = null] of [
    ["sam", ["Change QH-2101 to the small size"], /× 3 → Floor cushion \(Grey, Small\)/, "item_change"],
    ["lin", ["can I get one of the aprons in QH-1101 in blue instead"], /× 1 → .*Blue, Medium/, "item_change"],
    ["lin", ["exchange the apron in QH-1102: the same in blue, the cheapest in stock"], /something wrong/],
    ["lin", ["QH-1102 的围裙想换成蓝色", confirm], /蓝色、中号[\s\S]*已登记/, "exchange"],
    ["lin", ["I'd like to exchange QH-1102", "the blue one please"], /Blue, Medium/, "exchange"],
    ["sam", ["QH-2102 的坐垫换成大号"], /无法[\s\S]*(?:缺货|售罄|没有货)/],
    ["sam", ["One vase in QH-2102 arrived broken"], /vase × 1: arrived damaged[\s\S]*¥76.00/, "replacement"],
    ["sam", ["The vases in QH-2102 arrived broken"], /Which items/],
    ["lin", ["QH-1102 少发了花瓶"], /花瓶 × 1：少件/, "replacement"],
    ["lin", ["my parcel came damaged", "QH-1102", "the vase"], /vase × 1: arrived damaged/, "replacement"],
    ["lin", ["I moved, please send my order to my new address", { press: "QH-1101" }], /Where should order QH-1101/],
    ["lin", ["地址写错了", "1101"], /订单 QH-1101 要改寄到哪里/],
    ["lin", ["Please change the address on QH-1005"], /already been dispatched/],
    ["lin", ["Please change the address on QH-2101"], /can't find|couldn't find/],
    ["lin", ["Change the title on the invoice for QH-1102"], /new title/],
    ["lin", ["I need to change something on QH-1101", { press: "The items" }], /has not been dispatched/],
    ["lin", ["Please add a kettle to QH-1101"], /passed this to our team/],
    ["lin", ["Do you have the apron in large?"], /Green, Large\): ¥119.00, in stock\n.*Blue, Large\).*sold out$/],
    ["lin", ["坐垫有蓝色的吗"], /蓝色、中号）：¥158.00，有货/],
  ] as const) {
    const { reply, action } = await evaluate(
      store,
      offlineAssistant,
      "qinghe",
      { id: 1, customer, messages, expect: {} },
      1,
    );
    expect.soft([messages, reply, action?.kind ?? null]).toEqual([messages, expect.stringMatching(said), kind]);
  }
});
