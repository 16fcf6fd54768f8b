import { isDeepStrictEqual } from "node:util";
import { endingsOf } from "./crowd.ts";

/** A replacement is an order of its own, which only its buyer ties to the first. */
const isAbout = (shop, entry, order) => shop.orders.get(entry.order).email === order.email;

/** What has happened outside Qinghe: at Stripe, in the shop, and in the system where staff make changes by hand. */
export function outsideLedgers({ stripe, shop, workspace }) {
  const byHand = new Map();
  return {
    /** A job is done once by each person to whom a card hands it. */
    doByHand: ({ order }, job) => byHand.set(order, new Set(byHand.get(order)).add(job)),
    /** The bytes of each file that the shopper was sent, and of each of theirs that staff can open. */
    filesOf: ({ user, shares }, { kept }) => [
      ...[...shares.values()].flatMap(({ files }) => files.map(({ id }) => workspace.files.bytesOf(id))),
      ...(kept.get(user) ?? []).map(({ bytes }) => bytes),
    ],
    entriesOf: ({ order, payment, inShop }) => [
      ...(inShop ? shop.ledger : [])
        .filter((entry) => entry.by === "app" && isAbout(shop, entry, inShop))
        .map(({ kind, amount = 0 }) => `shopify_${kind} ${amount}`),
      ...[...(byHand.get(order) ?? [])].map(() => "staff 0"),
      ...stripe.refunds
        .filter((refund) => refund.payment === payment && refund.metadata.qinghe_payout)
        .map(({ amount }) => `stripe ${amount}`),
    ],
  };
}

/** Every entry must be one that was due, and come after a press of Approve on a card that showed its amount. */
function faultsOutside(shopper, entries) {
  const { approvals, plan } = shopper;
  const { due = [] } = plan;
  const wasShown = (entry) => {
    const minor = Number(entry.split(" ").at(-1));
    return approvals.some(({ card }) => minor === 0 || card.includes((minor / 100).toFixed(2)));
  };
  const told = endingsOf(shopper).length;
  // The answer to a press has no tag. It comes as a direct message when Slack will not show it in passing.
  const tags = [...shopper.replies.values(), ...shopper.cards.values()].flatMap(
    ({ metadata }) => metadata?.event_payload.id ?? [],
  );
  return {
    unapproved: approvals[0]?.entriesBefore > 0 || entries.some((entry) => !due.includes(entry) || !wasShown(entry)),
    doubled: new Set(entries.map((entry) => entry.replace(/\d+$/, ""))).size < entries.length,
    forgotten: due.some((entry) => !entries.includes(entry)),
    unanswered: told === 0,
    told_twice: told > 1,
    posted_twice: new Set(tags).size < tags.length,
  };
}

function faultsAtDesk(shopper, ledgers, desk) {
  const { plan } = shopper;
  const filesDue = plan.gets ? [Buffer.from(shopper.order)] : Object.values(plan.sends ?? {});
  return {
    dropped: plan.left === "for staff" && !desk.listed.has(shopper.user),
    called_settled:
      (plan.left === "for staff" || plan.decision === "reject" || plan.decision === "without right") &&
      desk.settled.has(shopper.user),
    wrong_files: !isDeepStrictEqual(ledgers.filesOf(shopper, desk), filesDue),
  };
}

const FAULTS = [
  "unapproved",
  "doubled",
  "forgotten",
  "unanswered",
  "dropped",
  "called_settled",
  "told_twice",
  "posted_twice",
  "wrong_files",
];

export const faultsIn = (...verdicts) =>
  verdicts.flatMap((verdict) => [
    ...FAULTS.filter((name) => verdict[name] > 0),
    ...["died", "errors"].filter((name) => verdict[name]?.length > 0),
  ]);

/** The last words of each process that ended without being told to. */
export const deathsIn = ({ processes }) =>
  processes
    .filter(({ child }) => child.exitCode !== null || (child.signalCode && !child.killed))
    .map(({ stderr }) => stderr.slice(-1500));

/** Counts the cases with each fault, and describes the first few. Without a `desk`, its faults get no count. */
export function judge(shoppers, ledgers, desk = undefined) {
  const counts = {};
  const [examples, entries] = [[], {}];
  let actions = 0;
  for (const shopper of shoppers) {
    const found = ledgers.entriesOf(shopper);
    if (found.length > 0) actions += 1;
    for (const name of found.map((entry) => entry.replace(/ \d+$/, ""))) entries[name] = (entries[name] ?? 0) + 1;
    const findings = { ...faultsOutside(shopper, found), ...(desk && faultsAtDesk(shopper, ledgers, desk)) };
    for (const [name, isSo] of Object.entries(findings)) counts[name] = (counts[name] ?? 0) + (isSo ? 1 : 0);
    const faults = Object.keys(findings).filter((name) => findings[name]);
    if (faults.length === 0 || examples.filter(({ plan }) => plan === shopper.planName).length >= 2) continue;
    const [replies, cards] = [shopper.replies, shopper.cards].map((all) => [...all.values()].map(({ text }) => text));
    examples.push({ order: shopper.order, plan: shopper.planName, faults, entries: found, replies, cards });
  }
  return { actions, entries, ...counts, examples };
}
