import { carryOut, evidenceFor, recheckActions } from "../../core/actions/verbs.ts";
import { verify } from "../../core/approvals/reconciliation/verify.ts";
import { findCase } from "../../core/cases/cases.ts";
import { choosePayments } from "../../core/merchants/payments.ts";
import { DAY_MS } from "../../core/values/dates.ts";
import { defaultProviders } from "../../core/worker.ts";
import { actionNow, confirm, stockMugs } from "./changes.ts";
import { connectedShop } from "./connected-shop.ts";
import { openStore } from "./desk.ts";
import { approveAs, requestRefund } from "./refunds.ts";

const ANN = "ann@example.com";

/** A merchant with a connected shop that sells mugs, and the steps of an action against it. */
export async function openShopActions(settings = {}) {
  const base = await openStore();
  const shop = await connectedShop(base, { currency: "CNY", ...settings });
  const { remote } = shop;
  await base.within(async (tx) => {
    await choosePayments(tx, "cli", { provider: null });
    await stockMugs(tx);
  });
  const prices = { RED: 10_000, BLUE: 10_000, SMALL: 8000 };
  remote.addProduct({ title: "Mug", variants: Object.entries(prices).map(([sku, price]) => ({ sku, price })) });
  const providers = defaultProviders(base.store);
  const approved = async (action) => {
    await approveAs(base, "UAPPROVER1", action);
    return action;
  };
  return {
    ...base,
    ...shop,
    providers,
    /** Three red mugs, of which one has come back if it was delivered. */
    async order({ delivered = false, ...spec } = {}) {
      const lines = [{ sku: "RED", quantity: 3 }];
      const order = remote.addOrder({ lines, shipping: 1200, createdAt: remote.now() - 3 * DAY_MS, ...spec });
      if (delivered) {
        remote.admin.fulfil(order);
        remote.admin.deliver(order);
      }
      await shop.read(order);
      if (delivered)
        await base.owner`update orders set returned = '[{"itemId": "RED", "quantity": 1}]' where id = ${order.name}`;
      return order;
    },
    request: ({ name }) => requestRefund(base, ANN, `Please refund order ${name}`),
    approvedRefund: async ({ name }) => approved(await requestRefund(base, ANN, `Please refund order ${name}`)),
    approvedChange: async ({ name }, request) =>
      approved((await confirm(base, { orderId: name, ...request })).proposal),
    /** Runs its job once, and says where it stands. */
    async run(action) {
      await carryOut(base.store, providers, "qinghe", action.id);
      const { status, payout } = await actionNow(base, action);
      return [status, payout?.failureCode ?? payout?.pendingReason].filter(Boolean).join(": ");
    },
    async sync(order) {
      await shop.read(order);
      await recheckActions(base.store, "qinghe", order.name);
    },
    /** What Qinghe did to an order, by the shop's own ledger. */
    done: ({ id }) =>
      remote.ledger
        .filter(({ by, order }) => by === "app" && order === id)
        .map(({ kind, amount }) => (amount ? `${kind} ${amount}` : kind)),
    card: async ({ id }) =>
      (await base.within((tx) => evidenceFor(tx, id, "en"))).description.workings.lines.join("\n"),
    isWithStaff: async ({ caseId }) => (await base.within((tx) => findCase(tx, caseId))).handedOffAt !== null,
    mismatches: async () => (await verify(base.store, providers, "qinghe")).mismatches.map(({ code }) => code),
  };
}
