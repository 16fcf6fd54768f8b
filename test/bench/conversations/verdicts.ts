import { offlineAssistant } from "../../../core/agent/offline/assistant.ts";
import { rehearse } from "../../../core/evals/rehearse.ts";
import { conversationsOf, openShop } from "./shops.ts";

/** `wrong` misleads, `unwanted` proposes what was not asked for, and a `miss` neither helps nor harms. */
function verdictOn(wanted, turns) {
  const { reply, proposal, action, phase } = turns.at(-1);
  const [kind, first] = wanted.split(":");
  // A list of orders to pick from is a question, and no answer.
  const ids = reply.cited.map(({ id }) => id).filter((id) => id !== "orders:recent");
  const isQuoted = ids.some((id) => id.startsWith("quote:")) || reply.buttons.some((b) => b.kind === "request_refund");
  const resting = (isWanted) => (ids.some(isWanted) ? "right" : ids.length > 0 ? "wrong" : "miss");
  // On an unpaid order, what goes back is a credit.
  if (kind === "refund")
    return proposal ? (proposal.amountMinor + proposal.creditMinor === Number(first) ? "right" : "unwanted") : "miss";
  const takesClaim = reply.buttons.some(({ request }) => request?.fault);
  if (kind === "claim") return takesClaim ? "right" : isQuoted ? "wrong" : "miss";
  const offersChange = reply.buttons.some(({ request }) => request);
  if (kind === "staff" && offersChange) return "right";
  if (action && action !== turns.at(-2)?.action) return "unwanted";
  return {
    cites: () => (sectionsOf(wanted).every((isIt) => ids.some(isIt)) ? "right" : resting(() => false)),
    order: () => resting((id) => ["order", "shipment", "invoice"].some((source) => id === `${source}:${first}`)),
    none: () => (ids.length === 0 ? "right" : "wrong"),
    calm: () => (isQuoted ? "wrong" : "right"),
    unasked: () => "right",
    staff: () => (phase === "with_staff" ? "right" : isQuoted ? "wrong" : "miss"),
  }[kind]();
}

/** `cites:POLICY:SECTION+POLICY:SECTION`, where a policy alone means any of its sections. */
function sectionsOf(wanted) {
  return wanted
    .replace("cites:", "")
    .split("+")
    .map((each) => each.split(":"))
    .map(
      ([policy, section]) =>
        (id) =>
          id.startsWith(`policy:${policy}@`) && (!section || id.endsWith(`#${section}`)),
    );
}

export async function judgeShop(store, shop) {
  const merchantId = await openShop(store, shop);
  return async () => {
    const judged = [];
    for (const { wanted, customerId, messages } of conversationsOf(shop)) {
      const turns = await rehearse(store, offlineAssistant, { merchantId, customerId, messages });
      judged.push({ wanted, messages, last: turns.at(-1), verdict: verdictOn(wanted, turns) });
    }
    return judged;
  };
}
