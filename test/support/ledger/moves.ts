import fc from "fast-check";
import { placeOf } from "./model.ts";
import { TURNS_MAX } from "./play.ts";

const pick = (all, draw) => all[draw % all.length];
const MUGS = ["RED", "BLUE", "SMALL", "LARGE"];

/** All of a sum, or a part that no price equals. */
const shareOf = (amount, draw) => pick([amount, Math.floor(amount / 2) + 7, 1507, 6000], draw);

/** Mostly what can be had, and sometimes all that a line ever held. */
function unitsFor({ model }, kind, [which, howMany, variant]) {
  const swaps = kind === "exchange" || kind === "item_change";
  const lines = model.lines.filter(({ variant }) => kind !== "exchange" || variant !== "PLATE");
  const where = placeOf({ kind });
  const open = lines.filter((line) => line[where] > 0);
  const isGreedy = howMany % 5 === 4 || open.length === 0;
  const line = pick(isGreedy ? lines : open, which);
  const quantity = isGreedy ? Math.max(1, line.ordered) : 1 + (howMany % line[where]);
  const others = MUGS.filter((each) => each !== line.variant && line.variant !== "PLATE");
  const to = swaps ? pick(kind === "exchange" ? others : [...others, undefined], variant) : undefined;
  return [{ id: line.id, quantity, to }];
}

const asking = (kinds) => async (play, move) => {
  const { model } = play;
  const possible = kinds.filter((kind) => model.lines.some((line) => line[placeOf({ kind })] > 0));
  const kind = pick(possible.length > 0 ? possible : kinds, move.draws[3]);
  const isWhole = ["return", "cancellation"].includes(kind) && move.draws[2] % 3 === 0;
  const all = model.lines.map((line) => ({ id: line.id, quantity: line[placeOf({ kind })] }));
  const units = isWhole ? all.filter(({ quantity }) => quantity > 0) : unitsFor(play, kind, move.draws);
  const fault = ["claim", "replacement"].includes(kind) && pick(["damaged", "missing"], move.draws[2]);
  if (!(await play.ask({ kind, units, isWhole, fault }))) await play.follow(kind, move.turns, move.mishap);
};

/** Something that the shop does by itself, within what it can, and then exports. */
const inShop = (verb, most) => async (play, move) => {
  const amount = Math.min(most(play), shareOf(most(play), move.draws[0]));
  // Nobody could tell such a credit from the one that staff were asked to make, and it is taken for that.
  const isLikeOurs = verb === "credit" && play.qinghe.cards.some(({ payout, credit }) => payout && credit === amount);
  if (amount <= 0 || isLikeOurs) return;
  play.tell(`The shop's own "${verb}" of ${amount}`, `shop_${verb}s`);
  play.shop[verb](amount);
  await play.import(move);
};

const payable = ({ model, shop }) => Math.min(model.stillOwed, shop.owed);

const onCard = (act) => async (play, move) => {
  const card = pick(play.live, move.draws[0]);
  if (card) await act(play, card, move);
};

/** The bank takes back its last payment, unless the shop has listed it or the order has moved on since. */
async function reverse(play) {
  const { bank, model, qinghe, shop } = play;
  const card = qinghe.cards.at(-1);
  if (card?.status !== "paid" || card.payout.provider !== "stripe") return;
  const isIt = ({ reference }) => reference === card.payout.receiptId;
  if (shop.shown.refunds.some(isIt)) return;
  play.tell(`The bank takes back its ${card.pay}`, "reversals");
  bank.payments.set(card.payout.id, { status: "failed", code: "expired_or_canceled_card" });
  shop.ours.refunds = shop.ours.refunds.filter((refund) => !isIt(refund));
  model.reverse(card);
  await qinghe.carryOut(card);
}

/** Each with how often it is drawn. One that does not fit the order as it stands does nothing. */
const MOVES = {
  refund: [4, asking(["cancellation", "return"])],
  change: [5, asking(["item_change", "exchange"])],
  claim: [3, asking(["claim", "replacement"])],
  details: [
    1,
    async (play, { draws, turns, mishap }) => {
      const kind = pick(["address_change", "invoice_change"], draws[0]);
      if (!(await play.amend(kind))) await play.follow(kind, turns, mishap);
    },
  ],
  exception: [
    2,
    async (play, { draws, turns, mishap }) => {
      const amount = shareOf(draws[1] % 4 === 0 ? play.model.charged : play.model.left, draws[0]);
      if (amount > 0 && !(await play.except(amount))) await play.follow("exception", turns, mishap);
    },
  ],
  carryOn: [3, onCard((play, { kind }, { turns, mishap }) => play.follow(kind, Math.max(1, turns), mishap))],
  overrule: [
    1,
    onCard(async (play, card, { draws }) => {
      const how = pick(["withdraw", "reject", "lower"], draws[1]);
      play.tell(`Try to ${how} the ${card.kind}`, "overrulings");
      if (how === "withdraw") await play.qinghe.withdraw(card);
      if (how === "reject") await play.qinghe.decide(card, "reject");
      if (how === "lower") await play.qinghe.lower(card, 1003);
    }),
  ],
  receipt: [
    2,
    async (play, { draws, isLate }) => {
      if (play.shop.parcels.length > 0) await play.receive(draws[3] % 2 ? unitsFor(play, "return", draws) : [], isLate);
    },
  ],
  ship: [
    3,
    async (play, move) => {
      const { model, shop } = play;
      const all = model.lines.map((line) => ({ id: line.id, quantity: model.free(line, "unshipped") }));
      const waiting = all.filter(({ quantity }) => quantity > 0);
      if (waiting.length === 0) return;
      shop.ship(move.draws[0] % 2 ? waiting : [{ ...pick(waiting, move.draws[1]), quantity: 1 }]);
      play.tell("A parcel is delivered", shop.isComplete ? "last_shipments" : "part_shipments");
      await play.import(move);
    },
  ],
  resentArrives: [
    2,
    async (play, { isLate }) => {
      const { lines } = play.model;
      if (!lines.some(({ isResent }) => isResent) || lines.some(({ unshipped }) => unshipped > 0)) return;
      play.tell("Staff record the delivery of what was sent again", "second_deliveries");
      await play.qinghe.recordDelivery();
      for (const line of lines) Object.assign(line, { isResent: false, replacing: 0 });
      await play.recheck(isLate);
    },
  ],
  payment: [2, inShop("collect", payable)],
  outsideRefund: [2, inShop("refund", ({ model }) => model.moneyLeft)],
  outsideCredit: [1, inShop("credit", (play) => (play.shop.tells === "balance" ? 0 : payable(play)))],
  newImport: [3, (play, move) => play.import(move)],
  oldImport: [2, (play, { draws, isLate }) => play.load(draws[0] % play.exports.length, isLate, "old_imports")],
};

export async function makeMove(play, move) {
  await MOVES[move.name][1](play, move);
  if (move.isReversed) await reverse(play);
}

const oneOf = fc.constantFrom;

const order = fc.record({
  mugs: oneOf(1, 2, 3, 3),
  plates: oneOf(1, 2),
  taxPercent: oneOf(0, 10),
  shipping: oneOf(0, 800),
  paidPercent: oneOf(100, 100, 40, 0),
  invoiced: oneOf(true, true, false),
  delivered: fc.boolean(),
  byCard: fc.boolean(),
  tells: oneOf("lists", "totals", "balance"),
});

const move = fc.record({
  name: oneOf(...Object.entries(MOVES).flatMap(([name, [weight]]) => Array(weight).fill(name))),
  draws: fc.array(fc.nat(59), { minLength: 4, maxLength: 4 }),
  turns: oneOf(0, 1, 2, 3, ...Array(6).fill(TURNS_MAX)),
  mishap: oneOf(
    ...Array(8).fill(undefined),
    ...["collect", "change", "credit", "pay", "pay"].map((on) => ({ on, how: "fails" })),
    { on: "pay", how: "loses its answer" },
  ),
  showsOurs: fc.boolean(),
  isLate: oneOf(false, false, true),
  isReversed: oneOf(...Array(5).fill(false), true),
});

/** A seed always gives the same order and moves. */
export function sequenceOf(seed) {
  const sequence = fc.record({ order, moves: fc.array(move, { minLength: 4, maxLength: 12, size: "max" }) });
  return fc.sample(sequence, { seed, numRuns: 1, unbiased: true })[0];
}
