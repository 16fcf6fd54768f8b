// What is true of one order, from what the bank, staff and the warehouse really did. It imports nothing of Qinghe's.

/** A broken promise. Its kind is `twice`, `withheld`, `cap` or `wrong`. */
export class Fault extends Error {
  constructor(kind, what) {
    super(what);
    this.kind = kind;
  }
}

export function insist(holds, kind, what) {
  if (!holds) throw new Fault(kind, what);
}

export const total = (all, of) => all.reduce((sum, each) => sum + of(each), 0);

/** The catalogue, before tax. */
export const PRICES = { RED: 10_000, BLUE: 10_000, SMALL: 8000, LARGE: 13_000, PLATE: 5000 };

const BEFORE_DISPATCH = ["cancellation", "item_change"];
const NEED_A_RETURN = ["return", "exchange"];
const SEND_GOODS = ["exchange", "replacement"];

/**
 * A card is what approvers and staff are shown: its `kind`, its `units` with the variant that each goes `to`, and
 * the sums to `collect`, `bill`, `credit` and `pay`.
 */
export class Model {
  constructor({ mugs, plates, taxPercent, shipping, paidPercent }) {
    this.taxPercent = taxPercent;
    this.lines = [this.newLine("mug", "RED", mugs), this.newLine("plate", "PLATE", plates)];
    for (const line of this.lines) line.unshipped = line.ordered;
    this.shipping = shipping;
    this.charged = shipping + total(this.lines, (line) => line.ordered * this.priceOf(line.variant));
    this.collected = (this.charged * paidPercent) / 100;
    this.paidBack = 0;
    this.credited = 0;
    /** The cards whose credit has been given. */
    this.creditedFor = [];
    /** Given back for no units in particular. */
    this.loose = 0;
    /** Left with the merchant by a step that failed. */
    this.dueBack = 0;
    /** The cards that are being carried out, with the tasks done so far. */
    this.begun = new Map();
  }

  /** `kept` counts the delivered units that nothing has settled, and `spare` the received ones that nothing has used. */
  newLine(id, variant, ordered) {
    const back = { received: 0, spare: 0, swappedBack: 0 };
    return { id, variant, ordered, unshipped: 0, shipped: 0, kept: 0, ...back, isResent: false, replacing: 0 };
  }

  /** While replacements are on their way, what has come back beyond the other units is what they replace. */
  setAsideReplaced(line) {
    const beyond = line.received - line.swappedBack - (line.shipped - line.replacing);
    const count = Math.max(0, Math.min(beyond, line.spare));
    line.spare -= count;
    line.swappedBack += count;
  }

  priceOf(variant) {
    return (PRICES[variant] * (100 + this.taxPercent)) / 100;
  }

  line(id) {
    const line = this.lines.find((each) => each.id === id);
    insist(line, "wrong", `there is no line "${id}"`);
    return line;
  }

  promised(task) {
    return total([...this.begun.values()], ({ card, done }) => (done.has(task) ? 0 : card[task]));
  }

  get owed() {
    return this.charged - this.collected - this.credited;
  }

  get stillOwed() {
    return this.owed - this.promised("credit");
  }

  get moneyLeft() {
    return this.collected - this.paidBack - this.promised("pay");
  }

  get left() {
    return this.stillOwed + this.moneyLeft;
  }

  /** How many of a line's `unshipped` or `kept` units no card under way is about to take. */
  free(line, where) {
    const holding = [...this.begun.values()].filter(({ card, hasTaken }) => !hasTaken && placeOf(card) === where);
    const held = holding.flatMap(({ card }) => card.units).filter(({ id }) => id === line.id);
    return line[where] - total(held, ({ quantity }) => quantity);
  }

  valueOf(units) {
    return total(units, ({ id, quantity }) => quantity * this.priceOf(this.line(id).variant));
  }

  /** What the customer should get back for a card's units. Below zero, they owe. */
  worthOf({ kind, units }) {
    if (kind === "replacement") return 0;
    return this.valueOf(units) - total(units, ({ to, quantity }) => (to ? quantity * this.priceOf(to) : 0));
  }

  /** Whether the units are there to be had, and the order has enough left for them. */
  allows(request) {
    const areFree = request.units.every(({ id, quantity }) => quantity <= this.free(this.line(id), placeOf(request)));
    // What a failure left unpaid is the customer's already, and buys no other goods.
    const worthLeft = this.left - this.shipping - this.dueBack;
    return request.units.length > 0 && areFree && this.valueOf(request.units) <= worthLeft;
  }

  /** Whether a change asks for a difference that money given for no units in particular may already have paid. */
  mayHaveCovered(request) {
    return ["item_change", "exchange"].includes(request.kind) && this.loose > 0 && this.worthOf(request) > 0;
  }

  /** From here nothing voids a card, so this is when it must be right. */
  begin(id, card) {
    const { kind, units, credit, pay, collect, bill } = card;
    for (const unit of units) {
      const line = this.line(unit.id);
      const free = this.free(line, placeOf(card));
      insist(unit.quantity <= free, "twice", `it takes ${unit.quantity} ${unit.id}, and ${free} can be had`);
      if (NEED_A_RETURN.includes(kind))
        insist(unit.quantity <= line.spare, "twice", `it uses ${unit.quantity} received, and ${line.spare} are unused`);
    }
    insist(pay <= this.moneyLeft, "cap", `it pays ${pay}, and ${this.moneyLeft} of what was collected is left`);
    insist(credit <= this.stillOwed, "cap", `it credits ${credit}, and ${this.stillOwed} is owed`);
    insist(pay === 0 || credit === this.stillOwed, "wrong", `it pays money while ${this.stillOwed - credit} is owed`);
    insist(collect === 0 || this.stillOwed === 0, "withheld", "it waits for a payment on an order with a balance");
    if (SEND_GOODS.includes(kind))
      insist(this.valueOf(units) <= this.left, "cap", `it sends goods worth more than the ${this.left} that is left`);
    if (kind !== "exception") this.judgePrice(card, credit + pay, collect + bill);
    this.begun.set(id, { card, done: new Set(), hasTaken: false });
  }

  judgePrice(card, given, asked) {
    const worth = this.worthOf(card);
    insist(asked === Math.max(0, -worth), "wrong", `it charges ${asked} for a difference of ${-worth}`);
    const stopsAll = card.kind === "cancellation" && this.lines.every((line) => line.shipped === 0);
    const isLast =
      stopsAll && total(card.units, (unit) => unit.quantity) === total(this.lines, (line) => line.unshipped);
    const due = Math.max(0, worth) + (isLast ? this.shipping : 0);
    insist(given <= due + this.dueBack, "twice", `it gives ${given} where ${due} is due`);
    if (!card.isLowered) insist(given >= due - this.loose, "withheld", `it gives ${given} where ${due} is due`);
  }

  /** `newIds` names the line that each changed unit is now on. */
  did(id, task, newIds = []) {
    const begun = this.begun.get(id);
    insist(begun && !begun.done.has(task), "twice", `"${task}" is done again`);
    const { card, done } = begun;
    if (task === "collect") {
      this.charged += card.collect;
      this.collected += card.collect;
    } else if (!begun.hasTaken) {
      begun.hasTaken = true;
      this.take(card, newIds);
    }
    if (task === "change") this.charged += card.bill;
    if (task === "credit") {
      this.credited += card.credit;
      this.creditedFor.push(id);
    }
    if (task === "pay") this.paidBack += card.pay;
    done.add(task);
  }

  take(card, newIds) {
    const { kind, units } = card;
    if (kind === "exception") this.giveLoosely(card.credit + card.pay);
    for (const [position, { id, quantity, to }] of units.entries()) {
      const line = this.line(id);
      if (kind === "replacement") {
        Object.assign(line, { isResent: true, replacing: line.replacing + quantity });
        this.setAsideReplaced(line);
      } else line[placeOf(card)] -= quantity;
      if (NEED_A_RETURN.includes(kind)) line.spare -= quantity;
      if (kind !== "item_change" && kind !== "exchange") continue;
      line.ordered -= quantity;
      if (kind === "exchange")
        Object.assign(line, { shipped: line.shipped - quantity, swappedBack: line.swappedBack + quantity });
      if (!to) continue;
      const newId = newIds[position];
      if (!this.lines.some((each) => each.id === newId)) this.lines.push(this.newLine(newId, to, 0));
      const next = this.line(newId);
      insist(next.variant === to || next.unshipped + next.kept === 0, "wrong", `"${newId}" holds two variants`);
      next.variant = to;
      next.ordered += quantity;
      next[placeOf(card)] += quantity;
      if (kind === "exchange") Object.assign(next, { shipped: next.shipped + quantity, isResent: true });
    }
  }

  /** It makes good what a failure left with the merchant, before it lowers the worth of anything. */
  giveLoosely(amount) {
    const mended = Math.min(amount, this.dueBack);
    this.dueBack -= mended;
    this.loose += amount - mended;
  }

  end(id, hasFailed) {
    const { card, done, hasTaken } = this.begun.get(id);
    const undone = total(["credit", "pay"], (task) => (done.has(task) ? 0 : card[task]));
    insist(hasFailed || (hasTaken && undone === 0), "withheld", `it is called done, with ${undone} not given`);
    if (hasFailed) this.dueBack += hasTaken ? undone : done.has("collect") ? card.collect : 0;
    this.begun.delete(id);
  }

  /** The bank takes back a payment. A refund that gave nothing else, and did not stop the order, has settled nothing. */
  reverse(card) {
    this.paidBack -= card.pay;
    const isStopped = this.lines.every(({ unshipped, shipped }) => unshipped + shipped === 0);
    if (card.credit > 0 || isStopped || !["return", "claim", "cancellation"].includes(card.kind)) {
      this.dueBack += card.pay;
      return;
    }
    for (const { id, quantity } of card.units) {
      this.line(id)[placeOf(card)] += quantity;
      if (card.kind === "return") this.line(id).spare += quantity;
    }
  }
}

export function placeOf({ kind }) {
  return BEFORE_DISPATCH.includes(kind) ? "unshipped" : "kept";
}
