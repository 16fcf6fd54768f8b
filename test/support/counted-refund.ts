import { setTimeout as sleep } from "node:timers/promises";
import { onServer } from "./postgres.ts";
import { openRig } from "./rig.ts";
import { buttonsOf, personIn, shown } from "./slack.ts";
import { startWiretap } from "./wire.ts";

const WARM_UP = 2;
const isQueueUpkeep = (transaction) =>
  transaction.flat().every((text) => /pgboss|^(?:begin|commit|discard plans)$/i.test(text ?? "commit"));

function tally(transactions) {
  return {
    transactions: transactions.length,
    statements: transactions.flat(2).length,
    // A statement's first use on a connection costs one more, to describe it, which carries no statement.
    round_trips: transactions.flat().filter((trip) => trip.length > 0).length,
  };
}

async function until(isSo) {
  while (!isSo()) await sleep(10);
}

async function untilJobsEnd(url, except = "") {
  const unfinished = `select from pgboss.job where state <= 'active' and data->>'kind' <> '${except}' limit 1`;
  while ((await onServer(url, unfinished)).length > 0) await sleep(50);
}

async function refund({ workspace, url, stripe }, { user, channel, order }) {
  const [shopper, mei] = [personIn(workspace, user, channel), personIn(workspace, "UAPPROVER1", "CAPPROVALS")];
  const card = () => mei.fromBot().find(({ text }) => text.includes(order));
  const thread = await shopper.writes(`Please refund ${order}`);
  const replies = () => shopper.fromBot(channel, thread);
  await until(() => card() && replies().length > 0);
  await untilJobsEnd(url);
  // Otherwise the counts would depend on a race between Stripe's answer and the redrawing of the approved card.
  stripe.mishaps.push(() => untilJobsEnd(url, "pay"));
  await mei.presses(card(), "refund_approve");
  await until(
    () => /has been paid/.test(shown(replies().at(-1))) && /Paid/.test(shown(card())) && buttonsOf(card()).length === 0,
  );
  await untilJobsEnd(url);
}

/**
 * What one refund asks of PostgreSQL, from Slack's event to the posted receipt, in a real `serve` between
 * stand-ins. Chores that run by the clock may fall inside a refund, so the figures are those of the refund that asked least.
 */
export async function countRefunds(postgres, refunds) {
  const size = WARM_UP + refunds;
  let wiretap = null;
  const through = async (url) => {
    wiretap = await startWiretap(url);
    return wiretap.url;
  };
  const rig = await openRig(postgres, { size, channels: 1, serveArgs: [], through });
  try {
    const runs = [];
    for (const shopper of rig.shoppers) {
      wiretap.transactions.length = 0;
      await refund(rig, shopper);
      const own = wiretap.transactions.filter((each) => !isQueueUpkeep(each));
      const jobs = own.flat(2).filter((text) => /^\s*insert into pgboss/i.test(text ?? ""));
      runs.push({ ...tally(own), jobs: jobs.length, own });
    }
    const [{ own, ...counts }] = runs.slice(WARM_UP).sort((a, b) => a.statements - b.statements);
    return { counts, transcript: own };
  } finally {
    await rig.close();
    wiretap.stop();
  }
}
