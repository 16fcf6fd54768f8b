import { eq } from "drizzle-orm";
import { factsOf } from "../../../core/actions/facts.ts";
import { carryOut, claimPayout, decide, recheckActions, settleByHand } from "../../../core/actions/verbs.ts";
import { advance } from "../../../core/agent/advance.ts";
import { ask } from "../../../core/agent/ask.ts";
import { actionsOnOrder, taskOf } from "../../../core/approvals/records.ts";
import { repliesOf } from "../../../core/cases/outbox/outbox.ts";
import { simulatedLedger } from "../../../core/connectors/tables.ts";
import { buttonKey, pressButton } from "../../../core/presses/presses.ts";
import { addressOf } from "../../../core/shop/addresses/addresses.ts";
import { findOrder } from "../../../core/shop/lookups.ts";
import { sum } from "../../../core/values/money.ts";
import { defaultProviders } from "../../../core/worker.ts";
import { calls, writes } from "../../support/claude.ts";
import { APPROVER, asAddress, asOrder } from "./shop.ts";

const swaps = ({ item_ids, new_item_ids }) =>
  item_ids.map((item_id, position) => ({ item_id, quantity: 1, variant_id: new_item_ids[position] }));

/** Our tool for each of the set's actions, and its input beside the order. */
const TOOLS = {
  cancel_pending_order: () => ["propose_refund", {}],
  return_delivered_order_items: ({ item_ids }) => [
    "propose_refund",
    { items: item_ids.map((item_id) => ({ item_id, quantity: 1 })) },
  ],
  modify_pending_order_address: (args) => ["propose_address_change", { address: asAddress(args) }],
  modify_pending_order_items: (args) => ["propose_item_change", { items: swaps(args) }],
  exchange_delivered_order_items: (args) => ["propose_exchange", { items: swaps(args) }],
};

/** Plays one task on its own copy of the customer and their orders, and gives the state that it leaves. */
export async function replay({ store, put, model, shop }, { id, user_id, write_actions }) {
  const [customerId, slackId] = [`${user_id}-${id}`, `UTASK${id}`];
  const copyOf = (orderId) => `T${id}-${orderId.slice(1)}`;
  const theirs = shop.users[user_id].orders;
  const copies = theirs.map((each) => asOrder({ ...shop.orders[each], order_id: copyOf(each), user_id: customerId }));
  await put("/customers", { customers: [{ id: customerId, slackIds: [slackId] }] });
  await put("/orders", { orders: copies });

  let handedOff = false;
  for (const { name, args } of write_actions) {
    const orderId = args.order_id && copyOf(args.order_id);
    const [tool, input] = TOOLS[name]?.(args) ?? ["hand_off", { reason: "cannot_help" }];
    const script = [calls(tool, { order_id: orderId, ...input })];
    model.model = () => script.shift() ?? writes("I don't have that information.");
    const text = orderId ? `${tool === "propose_refund" ? "Please refund" : "Please change"} ${orderId}` : "One thing";
    const answer = await ask(store, model.assistant, { merchantId: "retail", customerId, text });
    handedOff ||= answer.case.phase === "with_staff";
    await confirm(store, model.assistant, slackId, answer.case.id);
    if (orderId) await seeThrough(store, put, orderId);
  }
  const states = await store.within("retail", (tx) => Promise.all(copies.map((copy) => stateOf(tx, copy))));
  return { orders: Object.fromEntries(theirs.map((each, position) => [each, states[position]])), handedOff };
}

async function confirm(store, assistant, slackId, caseId) {
  await store.within("retail", async (tx) => {
    const { id, body } = (await repliesOf(tx, caseId)).at(-1);
    const button = body.buttons.find(({ kind }) => kind === "confirm" || kind === "request_refund");
    if (button) await pressButton(tx, slackId, id, buttonKey(button));
  });
  await advance(store, assistant, "retail", caseId);
}

/** Does what the warehouse, the approver and a worker would, for as long as the order's newest action waits. */
async function seeThrough(store, put, orderId) {
  const within = (work) => store.within("retail", work);
  for (let turn = 0; turn < 8; turn++) {
    const actions = await within((tx) => actionsOnOrder(tx, orderId));
    const action = actions.find(({ status }) => ["waiting_return", "pending", "approved", "paying"].includes(status));
    if (!action) return;
    if (action.status === "waiting_return") {
      await put(`/orders/${orderId}/returned`, { items: action.lines });
      await recheckActions(store, "retail", orderId);
    } else if (action.status === "pending")
      await within((tx) => decide(tx, APPROVER, action.id, { verdict: "approve" }));
    else if (action.status === "paying" && taskOf(action) === "collect") {
      await within((tx) => claimPayout(tx, APPROVER, action.id));
      await within((tx) => settleByHand(tx, APPROVER, action.id, `PAID-${action.id}`));
    } else await carryOut(store, defaultProviders(store), "retail", action.id);
  }
}

/** Money that went back is read from the provider's ledger, and not from our own records. */
async function stateOf(tx, { id, items: bought }) {
  const order = await findOrder(tx, id);
  const { line1, line2 = "", city, region, postcode, country } = await addressOf(tx, order);
  const payouts = await tx.select().from(simulatedLedger).where(eq(simulatedLedger.orderId, id));
  const unitsOf = (entries, field) => entries.flatMap((entry) => Array(entry.quantity).fill(entry[field])).sort();
  return {
    cancelled: order.status === "cancelled",
    address: [line1, line2, city, region, postcode, country],
    variants: unitsOf(order.items, "variantId"),
    // The set counts what came back for a refund, and the warehouse's total also holds what was exchanged.
    back: unitsOf(factsOf(order, "UTC").returned, "itemId"),
    refunded: sum(payouts.map(({ amountMinor }) => amountMinor)),
    charged: order.totalMinor - sum(bought.map(({ paidMinor }) => paidMinor)),
  };
}
