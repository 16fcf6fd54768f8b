import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { closeModal, say } from "../../bot/workspace/visitors.ts";
import { historyOf, startDraft } from "../../core/policies/revisions/drafts.ts";
import { publish } from "../../core/policies/revisions/publication.ts";
import { noteOutsideRefunds } from "../../core/shop/orders.ts";
import { MINUTE_MS } from "../../core/values/dates.ts";
import { groupBy } from "../../core/values/groups.ts";
import { openRig, PRICE_MINOR } from "./rig.ts";
import { buttonsOf, losingTheReply, personIn, rateLimited } from "./slack.ts";

const PLANS = ["approve", "approve", "approve", "approve", "approve", "reject", "reject", "ask", "ask", "change"];
const OUTSIDE_MINOR = 900;
const STALLED_MS = 6 * MINUTE_MS;

/**
 * Shoppers ask and approvers decide while workers are killed and everything else misbehaves.
 * The verdict comes from Stripe's ledger and Slack's messages alone. The seed fixes the choices, not the timing.
 */
export async function runChaos(postgres, { cases, kills, seed = 7, midway = async () => {} }) {
  const draws = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 50_000 });
  let drawn = 0;
  const draw = (below) => draws[drawn++ % draws.length] % below;
  const rig = await openRig(postgres, { size: cases, channels: Math.ceil(cases / 10) });
  const { workspace, slack, stripe } = rig;
  const shoppers = rig.shoppers.map((shopper) => ({ ...shopper, plan: PLANS[draw(PLANS.length)] }));
  const forever = Number.POSITIVE_INFINITY;
  slack.fail("chat.postMessage", rateLimited(1), { times: forever, when: () => draw(20) === 0 });
  slack.fail("chat.postMessage", losingTheReply, { times: forever, when: () => draw(20) === 0 });
  slack.fail("chat.update", rateLimited(1), { times: forever, when: () => draw(20) === 0 });
  stripe.mishaps = Array.from(
    { length: cases * 2 },
    () => ["lost reply", "lost reply", "500 paid", "conflict"][draw(25)],
  );

  try {
    const workers = await Promise.all([1, 2, 3].map(rig.startWorker));
    const deciding = decideUntilDone(rig, shoppers);
    for (const [round, wave] of groupBy(shoppers.entries(), ([position]) => Math.floor((position * kills) / cases))) {
      await Promise.all(wave.map(([, shopper]) => askAsShopper(workspace, shopper, draw(4) === 0)));
      await sleep(draw(400));
      const victim = draw(workers.length);
      await workers[victim].stop("SIGKILL");
      workers[victim] = await rig.startWorker();
      if (round % 10 === 1) await republish(rig.store);
      if (round === Math.floor(kills / 2)) await midway();
    }
    await deciding;
    // Anything sent twice has time to show.
    await sleep(5000);
    const died = rig.processes.filter(({ child }) => child.exitCode !== null).map(({ stderr }) => stderr.slice(-1500));
    return { cases, kills, stripe_refunds: stripe.refunds.length, died, ...judge(rig, shoppers) };
  } finally {
    await rig.close();
  }
}

async function askAsShopper(workspace, { user, channel, order, plan }, isDuplicated) {
  const message = await say(workspace, {
    user,
    channel,
    text: plan === "ask" ? "How long is the warranty?" : `Please refund ${order}`,
  });
  if (isDuplicated) await workspace.announce(channel, message);
}

/** The same rules again, for earlier orders too, which voids every waiting card. */
function republish(store) {
  return store.within("qinghe", async (tx) =>
    publish(tx, "cli", await startDraft(tx, "cli", "returns", (await historyOf(tx, "returns"))[1].document), {
      forEarlierOrders: true,
    }),
  );
}

function repliesByShopper({ workspace }, shoppers) {
  const replies = new Map();
  for (const channel of new Set(shoppers.map((shopper) => shopper.channel))) {
    for (const [root, ...rest] of groupBy(
      workspace.messagesFor("UQINGHE", channel),
      ({ ts, thread_ts }) => thread_ts ?? ts,
    ).values())
      replies.set(root.user, rest);
  }
  return replies;
}

const ENDINGS = { approve: /has been paid/, change: /has been paid/, reject: /was declined/, ask: /12 months/ };
const endingsOf = (replies, { user, plan }) => (replies.get(user) ?? []).filter(({ text }) => ENDINGS[plan].test(text));

async function decideUntilDone(rig, shoppers) {
  const { workspace } = rig;
  const byOrder = new Map(shoppers.map((shopper) => [shopper.order, shopper]));
  const [mei, omar] = ["UAPPROVER1", "UAPPROVER2"].map((id) => personIn(workspace, id, "CAPPROVALS"));
  const pressedAt = new Map();
  for (
    let left = shoppers.length, movedAt = Date.now();
    left > 0 && Date.now() - movedAt < STALLED_MS;
    await sleep(500)
  ) {
    for (const card of mei.fromBot().filter((each) => buttonsOf(each).includes("refund_approve"))) {
      if (Date.now() - (pressedAt.get(card.ts) ?? 0) < 15_000) continue;
      pressedAt.set(card.ts, Date.now());
      const shopper = byOrder.get(/CR-\d+/.exec(card.text)[0]);
      if (shopper.plan === "change" && !shopper.isChanged) {
        const outside = [{ reference: "shop-1", amountMinor: OUTSIDE_MINOR, at: new Date().toISOString() }];
        shopper.isChanged = await rig.store
          .within("qinghe", (tx) => noteOutsideRefunds(tx, shopper.order, outside))
          .then(
            () => true,
            () => false,
          );
        if (!shopper.isChanged) continue;
      }
      if (shopper.plan === "reject") {
        await mei.presses(card, "refund_reject");
        if (workspace.modals.has(mei.id)) await mei.submits({ reason: "used" });
        closeModal(workspace, mei.id);
      } else {
        shopper.approvedAt ??= Date.now();
        await Promise.all([mei, mei, omar].map((approver) => approver.presses(card, "refund_approve")));
      }
    }
    const replies = repliesByShopper(rig, shoppers);
    const waiting = shoppers.filter((shopper) => endingsOf(replies, shopper).length === 0).length;
    if (waiting < left) [left, movedAt] = [waiting, Date.now()];
  }
}

function judge(rig, shoppers) {
  const replies = repliesByShopper(rig, shoppers);
  const ledger = groupBy(rig.stripe.refunds, ({ payment }) => payment.slice(3));
  const paid = ({ order }) => ledger.get(order) ?? [];
  const due = ({ plan }) => ({ approve: PRICE_MINOR, change: PRICE_MINOR - OUTSIDE_MINOR })[plan];
  const count = (isSo) => shoppers.filter(isSo).length;
  return {
    unapproved: count((shopper) =>
      paid(shopper).some(
        ({ amount, created }) => amount !== due(shopper) || !(created >= Math.floor(shopper.approvedAt / 1000)),
      ),
    ),
    doubled: count((shopper) => paid(shopper).length > 1),
    forgotten: count((shopper) => due(shopper) && paid(shopper).length === 0),
    unanswered: count((shopper) => endingsOf(replies, shopper).length === 0),
    told_twice: count((shopper) => endingsOf(replies, shopper).length > 1),
  };
}
