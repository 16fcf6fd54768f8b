import { humanButton } from "../../approvals/buttons.ts";
import type { News } from "../../approvals/kind.ts";
import type { Button } from "../../cases/outbox/notice.ts";
import type { Reader } from "../../customers/companies/sharing.ts";
import { findCustomer } from "../../customers/customers.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Tx } from "../../platform/db/store.ts";
import { addressLine, streetOf } from "../../shop/addresses/address.ts";
import { variantName } from "../../shop/catalogue/product.ts";
import { describeItems } from "../../shop/describe-items.ts";
import type { OrderRequest } from "../../shop/order-request.ts";
import { ownOrders } from "../../shop/own-orders.ts";
import { dayOf } from "../../values/dates.ts";
import { type Language, present } from "../../values/language.ts";
import { clip } from "../../values/text.ts";
import { offerWords } from "../../wording/changes/offers.ts";
import { buyerWords } from "../../wording/new-orders/buyers.ts";
import { replyWords } from "../../wording/replies.ts";
import { sourcesFor } from "../news.ts";
import { basketOf, isSameBasket } from "./basket.ts";
import { describePriced, orderStatusLine, type Stocktaking } from "./describe.ts";
import { linesOf, type OrderPlan, type ReadyOrder } from "./plan.ts";
import { repeatsOf } from "./repeats.ts";

const CHOICES_MAX = 8;
const PATTERNS_MAX = 3;
const ORDERS_SEARCHED = 20;

type Telling = (language: Language) => News;

/** What the buyer is told of a plan. Whatever is still open comes with buttons that settle it. */
export async function offerOf(tx: Tx, reader: Reader, plan: OrderPlan): Promise<Telling> {
  const { timeZone, settings } = await currentMerchant(tx);
  const seen = { today: dayOf(tx.now, timeZone), showsStock: settings.showsStock };
  const { request } = plan;
  if (plan.outcome === "ready") return readBack(tx, reader, plan, seen);
  const isOpen = plan.outcome === "blank" || (plan.outcome === "refused" && request.items.length === 0);
  const patterns = isOpen ? await patternsFor(tx, reader, request) : () => ({ lines: [], buttons: [] });

  return (language) => {
    const words = buyerWords[language];
    const form = (label: string): Button => ({ kind: "form", request, label });
    const pick = (label: string, settled: Partial<OrderRequest>): Button => ({
      kind: "pick",
      request: { ...request, ...settled },
      label,
    });
    const asking = (lines: string[], choices: Button[], formLabel: string = offerWords[language].edit): News => ({
      text: lines.join("\n"),
      buttons: [...choices.slice(0, CHOICES_MAX), form(formLabel), humanButton(language)],
    });
    switch (plan.outcome) {
      case "turned_off":
        return { handOff: "sales" };
      case "not_theirs":
        return { text: replyWords[language].accessChanged };
      case "blank":
      case "refused": {
        const { lines, buttons } = patterns(language);
        const opening = plan.outcome === "refused" ? words.refused(plan.refusal) : words.invite(lines.length > 0);
        return asking([opening, ...lines], buttons, isOpen ? words.chooseGoods : undefined);
      }
      case "which_customer":
        return asking(
          [words.whichCustomer],
          plan.customers.map(({ id, name }) => pick(name, { customerId: id })),
        );
      case "which_product": {
        const choices = plan.matches.map((variant) => {
          const items = request.items.map((item) =>
            item.variantId === plan.words ? { ...item, variantId: variant.id } : item,
          );
          return pick(present([variantName(variant, language), variant.unit]).join(" · "), { items });
        });
        return asking([words.whichProduct(clip(plan.words, 100), choices.length > CHOICES_MAX)], choices);
      }
      case "which_address": {
        const choices = plan.addresses.map((address) => pick(streetOf(address), { address }));
        const number = request.purchaseOrder && words.purchaseOrder(request.purchaseOrder);
        const lines = present([words.heading, ...describePriced(plan, seen, language), number, words.whichAddress]);
        return { ...asking(lines, choices, words.enterAddress), holdsAddress: choices.length > 0 };
      }
      case "quoted":
        return {
          text: [words.quoteHeading, ...describePriced(plan, seen, language)].join("\n"),
          statusLines: [words.onlyAQuote],
          buttons: plan.canOrder
            ? [pick(words.orderThis, { isQuote: false }), form(offerWords[language].edit)]
            : [humanButton(language)],
        };
    }
  };
}

async function readBack(tx: Tx, reader: Reader, plan: ReadyOrder, seen: Stocktaking): Promise<Telling> {
  const { request, token, earlier, revision } = plan;
  const replaced = earlier?.status === "pending" ? earlier : undefined;
  const [{ timeZone }, repeats, customer] = await Promise.all([
    currentMerchant(tx),
    repeatsOf(tx, reader, { ...request, items: linesOf(plan), exceptId: replaced?.id }),
    reader.customerId ? undefined : findCustomer(tx, request.customerId),
  ]);
  return (language) => {
    const words = buyerWords[language];
    const lines = present([
      words.heading,
      ...describePriced(plan, seen, language),
      customer && words.forCustomer(customer.name),
      words.purchaseOrder(request.purchaseOrder ?? null),
      words.deliverTo(addressLine(request.address), plan.isNewAddress),
      ...repeats.map(({ of, number, at }) => words.repeats[of](number, dayOf(at, timeZone))),
      earlier && (replaced ? words.replacesEarlier : `${orderStatusLine(earlier, language)} ${words.comesOnTop}`),
    ]);
    return {
      text: lines.join("\n"),
      statusLines: [words.pressToConfirm],
      cited: sourcesFor(revision, ["order"], language, timeZone),
      holdsAddress: true,
      buttons: [
        { kind: "confirm", request, token, label: words.confirm },
        { kind: "form", request, label: offerWords[language].edit },
        ...(plan.unknown.length > 0 ? [humanButton(language)] : []),
      ],
    };
  };
}

/** The latest orders that differ from each other, each with a button to have it again. */
async function patternsFor(
  tx: Tx,
  reader: Reader,
  request: OrderRequest,
): Promise<(language: Language) => { lines: string[]; buttons: Button[] }> {
  const recent = await ownOrders(tx, reader, { limit: ORDERS_SEARCHED, offset: 0 });
  const patterns = recent
    .filter(({ status, items }) => status !== "cancelled" && items.some(({ variantId }) => variantId))
    .filter((order, at, all) => all.findIndex((each) => isSameBasket(basketOf(each), basketOf(order))) === at)
    .slice(0, PATTERNS_MAX);
  return (language) => ({
    lines: patterns.map((order) => {
      const units = order.items.map(({ id, quantity }) => ({ itemId: id, quantity }));
      return `• ${order.id}: ${clip(describeItems(order, units, language), 200)}`;
    }),
    buttons: patterns.map(({ id }) => ({
      kind: "pick",
      request: { ...request, items: [], like: id },
      label: buyerWords[language].sameAs(id),
    })),
  });
}
