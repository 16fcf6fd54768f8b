// What the set's own rules make of a task's actions. It imports nothing of Qinghe's.

const cents = (price) => Math.round(price * 100);
const total = (items) => items.reduce((sum, { price }) => sum + cents(price), 0);

const NEEDS = {
  cancel_pending_order: "pending",
  modify_pending_order_address: "pending",
  modify_pending_order_items: "pending",
  exchange_delivered_order_items: "delivered",
  return_delivered_order_items: "delivered",
};

/** A customer's saved address and an order's payment method are nothing that Qinghe holds. */
export const isBeyondQinghe = ({ name }) => !(name in NEEDS) && name !== "transfer_to_human_agents";

/** Each of the customer's orders after the task. An action that the order's status forbids changes nothing. */
export function goldState(shop, { user_id, write_actions }) {
  const orders = shop.users[user_id].orders.map((id) => ({
    ...structuredClone(shop.orders[id]),
    back: [],
    refunded: 0,
    charged: 0,
  }));
  for (const { name, args } of write_actions) {
    const order = orders.find(({ order_id }) => order_id === args.order_id);
    if (order && order.status === NEEDS[name]) apply(shop, order, name, args);
  }
  const states = orders.map(({ order_id, status, address, items, back, refunded, charged }) => [
    order_id,
    {
      cancelled: status === "cancelled",
      address: [address.address1, address.address2, address.city, address.state, address.zip, address.country],
      variants: items.map(({ item_id }) => item_id).sort(),
      back: back.sort(),
      refunded,
      charged,
    },
  ]);
  const handedOff = write_actions.some(({ name }) => name === "transfer_to_human_agents");
  return { orders: Object.fromEntries(states), handedOff };
}

function apply(shop, order, name, args) {
  if (name === "modify_pending_order_address") return void Object.assign(order, { address: args });
  if (name === "cancel_pending_order")
    return void Object.assign(order, { status: "cancelled", refunded: order.refunded + total(order.items) });
  const named = [];
  for (const id of args.item_ids) named.push(order.items.find((item) => item.item_id === id && !named.includes(item)));
  const before = total(named);
  if (name === "return_delivered_order_items")
    return void Object.assign(order, { back: [...args.item_ids], refunded: order.refunded + before });
  for (const [position, item] of named.entries())
    Object.assign(item, shop.products[item.product_id].variants[args.new_item_ids[position]]);
  const difference = total(named) - before;
  order[difference > 0 ? "charged" : "refunded"] += Math.abs(difference);
}
