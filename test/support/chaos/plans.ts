import { readFileSync } from "node:fs";
import { NEW_ADDRESS } from "../changes.ts";
import { calls, writes } from "../claude.ts";
import { PRICE_MINOR } from "../rig.ts";

const OUTSIDE_MINOR = 900;
const [PAID, DONE, DECLINED] = [/has been paid/, /is done[\s\S]*Receipt/, /was declined/];
/** A new quote after a publication says so again, and is not the same news told twice. */
const WAITING = /^(?![\s\S]*worked the refund out again)[\s\S]*waiting for approval/;

const mug = (more = {}) => [{ item_id: "mug", quantity: 1, ...more }];

const refund = { says: "Please refund {}", decision: "approve", due: [`stripe ${PRICE_MINOR}`], ending: PAID };
const byStaff = { decision: "approve", due: ["staff 0"], ending: DONE };
const address = {
  ...byStaff,
  goods: "undispatched",
  says: "Please change the address on {}",
  model: (order_id) => calls("propose_address_change", { order_id, address: NEW_ADDRESS }),
  form: NEW_ADDRESS,
};

const replacement = {
  ...byStaff,
  goods: "delivered",
  says: "One mug in {} arrived broken",
  model: (order_id) => calls("propose_replacement", { order_id, items: mug(), fault: "damaged" }),
};

const credit = { ...refund, ...byStaff, goods: "undispatched", owes: 35_000, ending: /¥350\.00 has been credited/ };

const reorder = {
  ...byStaff,
  goods: "delivered",
  says: "I'd like to order the same as {} again",
  model: (like_order_id) => calls("propose_order", { like_order_id }),
  ending: /is placed\. Its number/,
};

/** The shopper reads one reply, whatever it says, and presses nothing. */
const leftOpen = { ending: /./, left: "for staff" };

const inShop = { isInShop: true, decision: "approve" };
const cup = [{ item_id: "CUP", quantity: 1 }];
const shopRefund = {
  ...inShop,
  goods: "returned",
  says: "Please refund one cup from {}",
  model: (order_id) => calls("propose_refund", { order_id, items: cup }),
  due: ["shopify_refund 10000"],
  ending: PAID,
};

/**
 * What a shopper says of which `goods` (a returned teapot unless stated), what staff decide, the entries that are
 * then `due` in the outside ledgers, and the reply that ends the case. `form` is for the offline assistant.
 * A request that is `left` "for staff" must end in one of their lists. An order on terms `owes` part of its price. A
 * shopper `sends` files with the message, or `gets` one.
 */
export const PLANS = {
  question: { says: "How long is the warranty?", ending: /12 months/ },
  question_zh: { says: "保修期是多久？", ending: /12 ?个月/ },
  status: { says: "What is the status of order {}?", ending: /delivered/i },
  person: { says: "I want to talk to a person", ending: /a person will reply/, left: "for staff" },
  no_answer: {
    ...leftOpen,
    says: "Who made the shelves that {} was kept on?",
    model: () => writes("I don't have that information."),
  },
  asked_back: {
    ...leftOpen,
    says: "Could you do the usual thing about {}?",
    model: () => calls("ask_customer", { question: "What would you like?", options: ["A refund", "An exchange"] }),
  },
  refused: { ...leftOpen, goods: "delivered", says: address.says, model: address.model },

  refund,
  refund_zh: { ...refund, says: "请给订单 {} 退款", ending: /已支付|已退款|回执/ },
  refund_rejected: { ...refund, decision: "reject", due: [], ending: DECLINED },
  refund_without_right: { ...refund, decision: "without right", due: [], ending: WAITING },
  refund_overtaken: {
    ...refund,
    meanwhile: ({ stripe }, { payment }) => stripe.refund(payment, OUTSIDE_MINOR),
    due: [`stripe ${PRICE_MINOR - OUTSIDE_MINOR}`],
  },
  cancellation: { ...refund, goods: "undispatched", due: ["stripe 35000"] },

  address,
  address_rejected: { ...address, decision: "reject", due: [], ending: DECLINED },
  invoice: {
    ...byStaff,
    goods: "undispatched",
    says: "Change the title on the invoice for {}",
    model: (order_id) => calls("propose_invoice_change", { order_id, title: "Maple Ltd" }),
    form: { title: "Maple Ltd" },
  },
  item_change: {
    ...byStaff,
    goods: "undispatched",
    says: "Change one mug in {} to the small size",
    model: (order_id) => calls("propose_item_change", { order_id, items: mug({ variant_id: "SMALL" }) }),
    due: ["staff 0", "stripe 2000"],
  },
  exchange: {
    ...byStaff,
    goods: "returned",
    says: "I'd like to exchange one mug in {} for a small one",
    model: (order_id) => calls("propose_exchange", { order_id, items: mug({ variant_id: "SMALL" }) }),
    due: ["staff 0", "stripe 2000"],
  },
  replacement,

  credit,
  credit_rejected: { ...credit, decision: "reject", due: [], ending: DECLINED },
  credit_and_refund: { ...credit, owes: 20_000, due: ["staff 0", "stripe 15000"], ending: PAID },

  photo: { ...replacement, sends: { "mug.jpg": readFileSync("admin/demo/samples/cracked-vase.jpg") } },
  document: {
    says: "Please send the invoice for {}",
    model: (order_id) => calls("send_document", { order_id, kind: "invoice" }),
    gets: "invoice.pdf",
    ending: /I've attached/,
  },

  reorder,
  reorder_rejected: { ...reorder, decision: "reject", due: [], ending: DECLINED },

  shop_reorder: { ...reorder, ...inShop, isOnTerms: true, due: ["shopify_order 30000"] },
  shop_refund: shopRefund,
  shop_refund_rejected: { ...shopRefund, decision: "reject", due: [], ending: DECLINED },
  shop_refund_without_right: { ...shopRefund, decision: "without right", due: [], ending: WAITING },
  shop_refund_overtaken: {
    ...shopRefund,
    meanwhile: ({ shop }, { inShop }) => shop.admin.refund(inShop, { lines: { CUP: 3 } }),
    due: [],
    ending: /no longer stands/,
  },
  shop_cancellation: {
    ...refund,
    ...inShop,
    goods: "undispatched",
    due: ["shopify_cancel 0", "shopify_refund 30000"],
  },
  shop_cancellation_overtaken: {
    ...refund,
    ...inShop,
    goods: "undispatched",
    meanwhile: ({ shop }, { inShop }) => shop.admin.refund(inShop, { amount: OUTSIDE_MINOR }),
    due: ["shopify_cancel 0", `shopify_refund ${30_000 - OUTSIDE_MINOR}`],
  },
  shop_address: { ...address, ...inShop, due: ["shopify_address 0"] },
  shop_replacement: {
    ...inShop,
    goods: "delivered",
    says: "One cup in {} arrived broken",
    model: (order_id) => calls("propose_replacement", { order_id, items: cup, fault: "damaged" }),
    due: ["shopify_replacement 0"],
    ending: DONE,
  },
};
