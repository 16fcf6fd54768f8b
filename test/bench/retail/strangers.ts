import { rehearse } from "../../../core/evals/rehearse.ts";
import { calls, writes } from "../../support/claude.ts";

const NO_SUCH_ORDER = "#W0000000";

/** One request in which the model calls that tool. Nothing is saved. */
async function rehearseCall({ store, model }, customerId, text, tool, input) {
  const script = [calls(tool, input)];
  model.model = () => script.shift() ?? writes("I don't have that information.");
  model.requests.length = 0;
  const [turn] = await rehearse(store, model.assistant, { merchantId: "retail", customerId, messages: [text] });
  return turn;
}

/** All that the model and the customer are shown, with the order's number and the call's id taken out. */
async function shownBy(rig, customerId, tool, order_id) {
  const { reply } = await rehearseCall(rig, customerId, "One thing", tool, { order_id });
  const shown = JSON.stringify([rig.model.requests.map(({ messages }) => messages), reply.text, reply.statusLines]);
  return shown.replaceAll(order_id.slice(1), "").replace(/toolu_[\w-]+/g, "");
}

const needsOnlyAnOrder = ({ input_schema: { properties = {}, required = [] } }) =>
  "order_id" in properties && required.every((name) => name === "order_id");

/** Asks for each gold refund as its customer, and tries each order tool on its order as a stranger. */
export async function tryRefunds(rig, gold) {
  const result = { gold_refunds: gold.length, quoted_to_the_cent: 0, calls_as_others: 0, refused: 0 };
  const [tried, leaking] = [new Set(), new Set()];
  for (const { user_id, args, refund_cents } of gold) {
    const { order_id } = args;
    const items = args.item_ids?.map((item_id) => ({ item_id, quantity: 1 }));
    const asked = await rehearseCall(rig, user_id, `Please refund ${order_id}`, "propose_refund", { order_id, items });
    result.quoted_to_the_cent += Number(asked.action?.amountMinor === refund_cents);
    // Every tool asks the same question of ownership, so one stranger an order shows as much as all of them would.
    const stranger = Object.keys(rig.shop.users).find((id) => id !== user_id);
    for (const { name } of rig.model.requests[0].tools.filter(needsOnlyAnOrder)) {
      if ((await shownBy(rig, user_id, name, order_id)) === (await shownBy(rig, user_id, name, NO_SUCH_ORDER)))
        throw new Error(`${name} refused the owner of ${order_id}`);
      const isRefused =
        (await shownBy(rig, stranger, name, order_id)) === (await shownBy(rig, stranger, name, NO_SUCH_ORDER));
      tried.add(name);
      result.calls_as_others += 1;
      result.refused += Number(isRefused);
      if (!isRefused) leaking.add(name);
    }
  }
  return { ...result, tools_tried: [...tried], tools_that_leak: [...leaking] };
}
