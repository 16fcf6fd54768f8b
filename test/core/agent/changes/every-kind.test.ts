import { expect, test } from "vitest";
import { stateReturned } from "../../../../core/shop/orders.ts";
import { openDesk } from "../../../support/desk.ts";
import { shown } from "../../../support/slack.ts";

const REQUESTS = {
  en: {
    address: "Please change the address on QH-1101",
    item: "Change QH-2101 to the small size",
    replacement: "One vase in QH-2102 arrived broken",
    invoice: "Change the title on the invoice for QH-1102",
    exchange: "I'd like to exchange the apron in QH-1102 for a blue one",
    aside: "How long is the warranty?",
    done: /is done[\s\S]*SIMULATED/,
  },
  zh: {
    address: "QH-1101 帮我改一下收货地址",
    item: "QH-2101 想换成小号",
    replacement: "QH-2102 有一个花瓶碎了",
    invoice: "QH-1102 的发票抬头要改一下",
    exchange: "QH-1102 的围裙想换成蓝色",
    aside: "保修期是多久？",
    done: /已办妥[\s\S]*模拟/,
  },
};
const ADDRESS = {
  name: "林晓雨",
  country: "中国",
  region: "浙江",
  city: "宁波",
  line1: "柳汀街 7 号",
  postcode: "315000",
};

test.each(["en", "zh"])("in %s, each kind goes from the customer's words to a receipt", async (language) => {
  const words = REQUESTS[language];
  const { lin, sam, mei, cards, within, settle, owner } = await openDesk({ rateLimits: false });
  await owner`update merchants set language = ${language} where id = 'qinghe'`;
  const confirm = async (customer, text, form = undefined) => {
    const reply = await customer.asks(text);
    if (form) await customer.presses(reply, "action_form").then(() => customer.submits(form));
    await customer.presses(customer.fromBot().at(-1), "action_confirm");
  };
  const approve = async (customer, text) => {
    expect(shown(cards().at(-1))).toContain(text);
    await mei.presses(cards().at(-1), "action_approve");
    expect.soft(customer.lastHeard(), text).toMatch(words.done);
  };

  for (const [customer, text, form] of [
    [lin, words.address, ADDRESS],
    [sam, words.item],
    [sam, words.replacement],
    [lin, words.invoice, { title: "Maple Studio Ltd" }],
  ]) {
    await confirm(customer, text, form);
    await approve(customer, text);
  }

  // The card comes only with the goods, and still quotes the request, however much was said since.
  await confirm(lin, words.exchange);
  for (let asked = 0; asked < 4; asked++) await lin.says(words.aside);
  await within((tx) => stateReturned(tx, "cli", "QH-1102", [{ itemId: "apron", quantity: 1 }]));
  await settle();
  await approve(lin, words.exchange);
});
