import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { closeModal } from "../../bot/workspace/visitors.ts";
import { assess } from "../../core/actions/refund/quoting/assessment.ts";
import { commitPlan, planRequest } from "../../core/actions/refund/request.ts";
import { changeSettings, currentMerchant } from "../../core/merchants/merchants.ts";
import { lockOrder } from "../../core/shop/lookups.ts";
import { receiveReturn } from "../../core/shop/orders.ts";
import { saveOrder } from "../../core/shop/saving/upsert.ts";
import { MINUTE_MS } from "../../core/values/dates.ts";
import { confirm, mugOrder, mugs, NEW_ADDRESS, stockMugs } from "./changes.ts";
import { deathsIn } from "./chaos/judge.ts";
import { onServer } from "./postgres.ts";
import { openRig } from "./rig.ts";
import { buttonsOf, personIn } from "./slack.ts";

const STALLED_MS = 6 * MINUTE_MS;

/** Each request, with the entries that it must leave in the shop's ledger and the bank's. */
const BEFORE_DISPATCH = [
  [{ kind: "address_change", address: NEW_ADDRESS }, ["address_change 0"]],
  [{ kind: "invoice_change", title: "Maple Ltd" }, ["invoice_change 0"]],
  [{ kind: "item_change", items: mugs(1, "SMALL") }, ["item_change 1", "money 2000"]],
  [{ kind: "item_change", items: mugs(2, null) }, ["item_change 2", "money 20000"]],
];
/** All want the same three mugs. */
const AFTER_DELIVERY = [
  [{ kind: "exchange", items: mugs(3, "SMALL") }, ["exchange 3", "money 6000"]],
  [{ kind: "replacement", items: mugs(3), fault: "damaged" }, ["replacement 3"]],
  [{ kind: "claim_refund", items: mugs(3), fault: "wrong" }, ["money 30000"]],
  [{ kind: "refund", items: [{ itemId: "mug", quantity: 3 }] }, ["money 30000"]],
];

/** A rig whose bank and shop are the simulated ones, with that many orders, every other one delivered and returned. */
export async function openMugRig(postgres, size) {
  const rig = await openRig(postgres);
  const ids = Array.from({ length: size }, (_, n) => `MX-${1000 + n}`);
  await rig.store.within("qinghe", async (tx) => {
    await changeSettings(tx, "cli", { provider: "simulated" });
    await stockMugs(tx);
    for (const [n, id] of ids.entries()) {
      await saveOrder(tx, mugOrder(id, n % 2 ? 2 : undefined));
      if (n % 2) await receiveReturn(tx, "cli", id, mugs(3));
    }
  });
  return { ...rig, ids, within: (work) => rig.store.within("qinghe", work) };
}

/** All that the simulated shop and bank have done to these orders. */
export function ledgerEntries({ url }) {
  return onServer(
    url,
    `select order_id, kind || ' ' || coalesce(units->0->>'quantity', '0') as entry, at from simulated_shop_ledger
     where order_id like 'MX-%'
     union all select order_id, 'money ' || amount_minor, at from simulated_ledger where order_id like 'MX-%'`,
  );
}

/**
 * Conflicting requests of every kind race on each order, and the losers ask again once the winners are done, while
 * workers are killed. The verdict comes from the two ledgers, held against what was accepted and what was pressed.
 */
export async function runMixedChaos(postgres, { orders: size, kills, seed = 7 }) {
  const rig = await openMugRig(postgres, size);
  const orders = rig.ids.map((id, n) => {
    const all = n % 2 ? AFTER_DELIVERY : BEFORE_DISPATCH;
    const first = Math.floor(n / 2) % all.length;
    const asks = [...all.slice(first), ...all.slice(0, first)];
    return { id, asks, isContested: n % 2 === 1, isRejected: n % 5 === 4, hasHeadStart: n < 8, accepted: [] };
  });
  const pauses = fc.sample(fc.noBias(fc.nat(600)), { seed, numRuns: kills });
  try {
    const workers = await Promise.all([1, 2].map(rig.startWorker));
    const killAnother = async () => {
      if (pauses.length === 0) return;
      await sleep(pauses.pop());
      await workers.shift().stop("SIGKILL");
      workers.push(await rig.startWorker());
    };
    for (const killsLeft of [Math.floor(kills / 2), 0]) {
      for (const order of orders) await askAtOnce(rig, order);
      await decideAll(rig, orders, () => pauses.length > killsLeft && killAnother());
    }
    const entries = await ledgerEntries(rig);
    const kinds = [...new Set(entries.map(({ entry }) => entry.split(" ")[0]))].sort();
    return {
      orders: size,
      kills: kills - pauses.length,
      entries: entries.length,
      kinds,
      died: deathsIn(rig),
      ...judge(orders, entries),
    };
  } finally {
    await rig.close();
  }
}

/** On the first few orders one request goes ahead of the race, so that each kind is sure to win somewhere. */
async function askAtOnce(rig, order) {
  const send = async (ask) => {
    const request = { ...ask[0], orderId: order.id };
    const { proposal } = await (request.kind === "refund" ? askForRefund(rig, request) : confirm(rig, request));
    if (proposal) order.accepted.push(ask);
  };
  const asking = order.asks.filter((ask) => !order.accepted.includes(ask));
  if (order.hasHeadStart && order.accepted.length === 0) await send(asking.shift());
  await Promise.all(asking.map(send));
}

function askForRefund({ within }, { orderId, items }) {
  return within(async (tx) => {
    const assessment = await assess(tx, await lockOrder(tx, orderId), { wanted: items, at: tx.now });
    const plan = planRequest(await currentMerchant(tx), assessment, null, tx.now);
    await commitPlan(tx, "agent", null, plan);
    return plan;
  });
}

async function decideAll(rig, orders, disturb) {
  const { workspace } = rig;
  const [mei, omar] = ["UAPPROVER1", "UAPPROVER2"].map((id) => personIn(workspace, id, "CAPPROVALS"));
  const pressedAt = new Map();
  const live = `select from proposals where order_id like 'MX-%' and status in ('pending', 'approved', 'paying')`;
  for (const since = Date.now(); Date.now() - since < STALLED_MS; await sleep(1000)) {
    let disturbing = null;
    for (const card of mei.fromBot()) {
      const approve = buttonsOf(card).find((id) => id.endsWith("_approve"));
      const order = approve && orders.find(({ id }) => card.text.includes(id));
      if (!order || Date.now() - (pressedAt.get(card.ts) ?? 0) < 15_000) continue;
      pressedAt.set(card.ts, Date.now());
      if (order.isRejected) {
        await mei.presses(card, approve.replace("approve", "reject"));
        if (workspace.modals.has(mei.id)) await mei.submits({ reason: "not_verified" });
        closeModal(workspace, mei.id);
      } else {
        order.approvedAt ??= Date.now();
        await Promise.all([mei, mei, omar].map((approver) => approver.presses(card, approve)));
        disturbing ??= disturb();
      }
    }
    await disturbing;
    if ((await onServer(rig.url, live)).length === 0) return;
  }
}

function judge(orders, entries) {
  const verdict = { unapproved: 0, doubled: 0, forgotten: 0 };
  for (const { id, accepted, isContested, isRejected, approvedAt } of orders) {
    const found = entries.filter(({ order_id }) => order_id === id);
    const names = found.map(({ entry }) => entry);
    const due = isRejected ? [] : accepted.flatMap(([, leaves]) => leaves);
    if (found.some(({ entry, at }) => !due.includes(entry) || !(Number(at) >= approvedAt))) verdict.unapproved += 1;
    if (new Set(names).size < names.length || (isContested && !isRejected && accepted.length > 1)) verdict.doubled += 1;
    if (accepted.length === 0 || due.some((entry) => !names.includes(entry))) verdict.forgotten += 1;
  }
  return verdict;
}
