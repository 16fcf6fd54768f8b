import { Counter } from "./counter.ts";
import { insist, Model, placeOf, total } from "./model.ts";
import { Shop } from "./shop.ts";

const UNDECIDED = ["waiting_return", "pending"];
const LIVE = [...UNDECIDED, "approved", "paying"];
/** More turns than any action takes, with a lost answer and a card that is planned again. */
export const TURNS_MAX = 20;

const named = (units) => units.map(({ id, quantity, to }) => `${quantity} ${id}${to ? ` to ${to}` : ""}`).join(", ");
const sums = (card) => ["collect", "bill", "credit", "pay"].flatMap((sum) => (card[sum] ? `${sum} ${card[sum]}` : []));
const titleOf = (card) => `${card.kind} (${[named(card.units), ...sums(card)].filter(Boolean).join("; ")})`;

/** One order's life: Qinghe on one side, the model and the shop on the other, and the `story` so far. */
export class Play {
  story = [];
  counts = {};
  /** The cards that the judge has seen begin. */
  judged = new Set();

  constructor({ store, providers, bank }, id, order) {
    this.model = new Model(order);
    this.shop = new Shop(this.model, id, order, store.clock);
    this.qinghe = new Counter(store, providers, id);
    this.bank = bank;
    this.account = { shop: this.shop, unseen: [] };
    bank.accounts.set(id, this.account);
    this.tell(
      `An order of ${JSON.stringify(order)}`,
      { 0: "unpaid", 100: "prepaid" }[order.paidPercent] ?? "partly_paid",
    );
    if (order.taxPercent > 0) this.counts.taxed = 1;
    if (order.delivered) this.shop.ship(this.model.lines.map(({ id, ordered }) => ({ id, quantity: ordered })));
    this.exports = [this.shop.export()];
  }

  tell(line, counted = undefined) {
    this.story.push(line);
    if (counted) this.counts[counted] = (this.counts[counted] ?? 0) + 1;
  }

  get live() {
    return this.qinghe.cards.filter(({ status }) => LIVE.includes(status));
  }

  get wasOverruled() {
    return this.qinghe.cards.some(({ status, isLowered }) => status === "rejected" || isLowered);
  }

  /** The job that follows each change to an order. Where it is late, approval must notice instead. */
  async recheck(isLate = false) {
    if (isLate || this.live.length === 0) return;
    await this.qinghe.recheck();
    this.look();
  }

  /** Shows the judge what has begun, what the bank has paid and what has ended. */
  look() {
    const { model, qinghe, shop } = this;
    for (const card of qinghe.cards.filter(({ id, payout }) => payout && !this.judged.has(id))) {
      this.judged.add(card.id);
      this.tell(`Begun: ${titleOf(card)}`, card.kind);
      model.begin(card.id, card);
    }
    for (const { proposalId, amountMinor, receiptId } of this.account.unseen.splice(0)) {
      this.tell(`The bank pays ${amountMinor}`, "paid_by_bank");
      insist(amountMinor === model.begun.get(proposalId)?.card.pay, "wrong", "that is not the sum on an open card");
      model.did(proposalId, "pay");
      shop.ours.refunds.push(shop.entry(amountMinor, receiptId));
    }
    for (const { id, status } of qinghe.cards)
      if (model.begun.has(id) && status !== "paying") model.end(id, status === "failed");
  }

  async ask(request) {
    const { model } = this;
    const hasResent = request.isWhole
      ? model.lines.some(({ isResent }) => isResent)
      : request.units.some(({ id }) => model.line(id).isResent);
    // Taking off all that the customer still has is a cancellation, and is asked for as one.
    const leavesNothing =
      request.kind === "item_change" &&
      total(request.units, ({ quantity, to }) => (to ? 0 : quantity)) ===
        total(model.lines, ({ unshipped, kept }) => unshipped + kept);
    const isDue = this.live.length === 0 && model.allows(request) && !leavesNothing;
    const why = await this.qinghe.ask(request);
    const what = `${request.kind} of ${request.isWhole ? "the order" : named(request.units)}`;
    this.tell(`Asked: ${what}${why ? `; ${why}` : ""}`, why ? "not_offered" : "offered");
    // Staff decide on these, by design, and only for their stated cause.
    const isForStaff = {
      "review: resent_undelivered": hasResent,
      "review: rejected_before": this.wasOverruled,
      "review: refunds_unclear": model.mayHaveCovered(request),
    }[why];
    insist(!why || !isDue || isForStaff, "withheld", `the customer has a right to that, and gets "${why}"`);
    return why;
  }

  async amend(kind) {
    const { lines } = this.model;
    const isOpen =
      kind === "address_change"
        ? this.shop.parcels.length === 0 && lines.some(({ unshipped }) => unshipped > 0)
        : this.shop.invoice && lines.some(({ unshipped, shipped }) => unshipped + shipped > 0);
    const isDue = this.live.length === 0 && isOpen;
    const why = await this.qinghe.amend(kind, `Buyer ${this.story.length}`);
    this.tell(`Asked: ${kind}${why ? `; ${why}` : ""}`);
    insist(!why || !isDue, "withheld", `the customer has a right to that, and gets "${why}"`);
    return why;
  }

  async except(amount) {
    const isDue = this.live.length === 0 && amount <= this.model.left;
    const why = await this.qinghe.except(amount);
    this.tell(`An exception of ${amount}${why ? `; ${why}` : ""}`);
    insist(!why || !isDue, "withheld", `${this.model.left} is left`);
    return why;
  }

  /** The warehouse always states its running totals, so with no units this repeats the last call. */
  async receive(units, isLate = false) {
    for (const { id, quantity } of units) {
      const line = this.model.line(id);
      const arrived = Math.max(0, Math.min(quantity, line.kept - line.replacing - line.spare));
      line.received += arrived;
      line.spare += arrived;
    }
    const why = await this.qinghe.receive(this.model.lines);
    this.tell(
      `Received in all: ${this.model.lines.map(({ id, received }) => `${received} ${id}`).join(", ")}`,
      "receipts",
    );
    insist(!why, "withheld", `the receipt is refused: ${why}`);
    await this.recheck(isLate);
  }

  async import({ showsOurs, isLate = false }) {
    if (showsOurs) this.shop.catchUp();
    this.exports.push(this.shop.export());
    await this.load(this.exports.length - 1, isLate, showsOurs ? "imports_with_ours" : "imports_without_ours");
  }

  async load(position, isLate, counted) {
    const { account, exported } = this.exports[position];
    const amounts = (entries = []) => entries.map(({ amountMinor }) => amountMinor).join("+") || 0;
    const lines = account.items.map((item) => `${item.shippedQuantity}/${item.quantity} ${item.id} ${item.variantId}`);
    const refunded = exported?.refundedMinor ?? amounts(account.outsideRefunds);
    const credited = exported?.creditedMinor ?? amounts(account.outsideCredits);
    const money = `owed ${account.outstandingMinor ?? 0}, refunded ${refunded}, credited ${credited}`;
    this.tell(`Import ${position}: ${account.status}; shipped ${lines.join(", ")}; ${money}`, counted);
    await this.qinghe.import(this.exports[position]);
    const refundedElsewhere = total(this.shop.own.refunds, ({ amountMinor }) => amountMinor);
    for (const answer of await this.qinghe.confirm({ refundedElsewhere, creditedFor: this.shop.creditedFor }))
      this.tell(`An approver confirms that ${answer}`, "confirmations");
    await this.recheck(isLate);
  }

  /** Takes a card one turn further. A `mishap` befalls it if that turn is the bank's or staff's. */
  async advance(card, mishap = undefined) {
    const { qinghe } = this;
    if (card.status === "waiting_return") {
      await this.receive(
        card.units.map(({ id, quantity }) => ({ id, quantity: quantity - this.model.line(id).spare })),
      );
      const isWaiting = this.live.some(({ id }) => id === card.id);
      const isBack = card.units.every(({ id, quantity }) => this.model.line(id).spare >= quantity);
      insist(!isWaiting || !isBack, "withheld", `${titleOf(card)} awaits goods that have come back`);
      if (isWaiting) await qinghe.withdraw(card);
    } else if (card.status === "pending") {
      this.tell(`Approve ${titleOf(card)}: ${await qinghe.decide(card, "approve")}`);
    } else if (card.payout?.provider === "manual") {
      await this.doByHand(card, mishap === "fails");
    } else {
      this.account.next = mishap;
      await qinghe.carryOut(card);
      if (mishap && qinghe.cards.find(({ id }) => id === card.id).payout?.provider === "stripe")
        this.tell(`The bank ${mishap}, if it is asked to pay`, "bank_mishaps");
    }
    this.look();
  }

  async doByHand(card, fails) {
    const { model, qinghe, shop } = this;
    const { id, task } = card;
    const reference = `${task}-${card.payout.id}`;
    this.tell(
      `Staff ${fails ? "fail to" : "do"} "${task}" for the ${card.kind}`,
      fails ? "staff_failures" : `${task}_by_staff`,
    );
    await qinghe.recordByHand(card, fails ? null : reference);
    if (fails) return;
    const isSwap = task === "change" && card.units.some(({ to }) => to);
    // Like the customer, the model learns from the order's page what a new line is called.
    const added = isSwap
      ? (await qinghe.lines()).filter((item) => !model.lines.some((line) => line.id === item.id))
      : [];
    const newIds = card.units.map((unit) => added.find(({ variantId }) => variantId === unit.to)?.id ?? unit.id);
    model.did(id, task, newIds);
    const reduces = task === "change" && card.credit > 0 && !card.creditNote;
    if (reduces) model.did(id, "credit");
    if (task === "pay") shop.ours.refunds.push(shop.entry(card.pay, reference));
    if (task === "credit") shop.ours.credits.push(shop.entry(card.credit, reference));
    // A change shows in the lines' prices instead.
    if (reduces && !["item_change", "exchange"].includes(card.kind)) shop.ours.credits.push(shop.entry(card.credit));
  }

  /** Takes the newest live card of a kind, or its successor, that many turns further. */
  async follow(kind, turns, mishap = undefined) {
    for (let turn = 0; turn < turns; turn++) {
      const card = this.live.findLast((each) => each.kind === kind);
      if (!card) return;
      await this.advance(
        card,
        mishap?.on === card.task && !card.payout?.status.startsWith("unk") ? mishap.how : undefined,
      );
    }
  }

  async finishAll() {
    for (let turn = 0; this.live.length > 0; turn++) {
      insist(turn < 4 * TURNS_MAX, "withheld", `${titleOf(this.live[0])} never ends`);
      await this.advance(this.live[0]);
    }
  }

  /** The customer gives up all that they still have, and staff the rest: exactly what is left, and no more. */
  async windUp() {
    const { model } = this;
    this.tell("Winding up");
    await this.finishAll();
    for (const kind of ["cancellation", "return"]) {
      const units = model.lines.map((line) => ({ id: line.id, quantity: line[placeOf({ kind })] }));
      const wanted = units.filter(({ quantity }) => quantity > 0);
      if (wanted.length === 0) continue;
      if (kind === "return") await this.receive(wanted);
      await this.ask({ kind, units: wanted, isWhole: true });
      await this.finishAll();
    }
    insist(await this.except(model.left + 1), "cap", `${model.left} is left`);
    if (model.left > 0) await this.except(model.left);
    await this.finishAll();
    insist(model.left === 0, "withheld", `${model.left} is left`);
  }
}
