import type { Tx } from "../../platform/db/store.ts";
import { alternativesTo } from "../../shop/catalogue/prices.ts";
import { optionValues } from "../../shop/catalogue/product.ts";
import { standingItems } from "../../shop/ledger/standing.ts";
import { type Item, itemName, quantityOf, shippedOf } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import type { Language } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { formWords } from "../../wording/changes/forms.ts";
import { type ChangeRefusal, CLAIM_FAULTS, refusalWords } from "../../wording/changes/refusals.ts";
import { changeWords } from "../../wording/changes/requests.ts";
import { ADDRESS_FIELDS, type Answers, errorsOf, type Field, type Form, numberIn, OPTIONS_MAX } from "../form.ts";
import { quoteAction } from "./quote.ts";
import type { ActionRequest, RequestOf } from "./request.ts";

type Questions = Pick<Form, "fields"> & { read(answers: Answers): ActionRequest };

/** What a modal has room for. */
const FIELDS_MAX = 98;

/** What the person can put right in the form. Any other refusal is told in the conversation. */
const OF_THE_FORM: ChangeRefusal["code"][] = [
  ...(["incomplete_address", "same_address", "overlong_address", "bad_tax_number", "bad_title", "same_title"] as const),
  ...(["no_items", "nothing_kept", "unknown_variant"] as const),
];

export async function formFor(tx: Tx, order: Order, request: ActionRequest, language: Language): Promise<Form> {
  const { claimTitle, submit, intro, chooseOne, sentence } = formWords[language];
  const title = "fault" in request ? claimTitle : changeWords[language].kinds[request.kind];
  const { fields, read } = await questionsFor(tx, order, request, language);
  const review: Form["review"] = async (answers, caseId) => {
    const filledIn = read(answers);
    const { result } = await quoteAction(tx, order, filledIn, { caseId, at: tx.now });
    if (result.outcome !== "refused" || !OF_THE_FORM.includes(result.refusal.code)) return { request: filledIn };
    const { refusal } = result;
    const why = refusal.code === "no_items" ? chooseOne : sentence(refusalWords[language].why(refusal, ""));
    return { errors: errorsOf(refusal, why, fields[0]?.id ?? "", language) };
  };
  return { title, submit, intro: intro(order.id), fields, review };
}

async function questionsFor(tx: Tx, order: Order, request: ActionRequest, language: Language): Promise<Questions> {
  if (request.kind === "address_change") return aboutAddress(request, language);
  if (request.kind === "invoice_change") return aboutInvoice(request, language);
  return "fault" in request ? aboutClaim(order, request, language) : aboutSwaps(tx, order, request, language);
}

function aboutAddress(request: RequestOf<"address_change">, language: Language): Questions {
  const words = formWords[language];
  const parts = ADDRESS_FIELDS[language];
  return {
    fields: parts.map((id) => {
      const dependsOnCountry = id === "region" || id === "postcode";
      const optional = dependsOnCountry || id === "line2" || id === "phone";
      const hint = dependsOnCountry ? words.whereUsed : undefined;
      return { id, label: words.address[id], optional, hint, initial: request.address[id] };
    }),
    read: (answers) => ({ ...request, address: Object.fromEntries(parts.map((id) => [id, answers[id]])) }),
  };
}

function aboutInvoice(request: RequestOf<"invoice_change">, language: Language): Questions {
  const words = formWords[language];
  return {
    fields: [
      { id: "title", label: words.title, initial: request.title },
      { id: "tax", label: words.taxNumber, hint: words.taxNumberHint, optional: true, initial: request.taxNumber },
    ],
    read: ({ title = "", tax }) => ({ ...request, title, taxNumber: tax?.normalize("NFKC") }),
  };
}

function aboutClaim(order: Order, request: RequestOf<"replacement" | "claim_refund">, language: Language): Questions {
  const words = formWords[language];
  const items = standingItems(order).slice(0, FIELDS_MAX);
  const options = CLAIM_FAULTS.map((value) => ({ value, label: words.faults[value] }));
  return {
    fields: [
      ...items.map((item, at) =>
        numberField(
          `count_${at}`,
          words.howManyAffected(itemName(item, language)),
          [1, item.quantity],
          quantityOf(request.items, item.id),
        ),
      ),
      { id: "fault", label: words.fault, options, initial: request.fault },
    ],
    read: (answers) => ({
      ...request,
      items: items
        .map(({ id }, at) => ({ itemId: id, quantity: numberIn(answers[`count_${at}`]) ?? 0 }))
        .filter(({ quantity }) => quantity > 0),
      fault: CLAIM_FAULTS.find((fault) => fault === answers.fault) ?? request.fault,
    }),
  };
}

async function aboutSwaps(
  tx: Tx,
  order: Order,
  request: RequestOf<"item_change" | "exchange">,
  language: Language,
): Promise<Questions> {
  const words = formWords[language];
  const items = standingItems(order).slice(0, FIELDS_MAX);
  const products = await alternativesTo(tx, order.customerId, items);
  const variantsOf = ({ variantId }: Item) =>
    products.find(({ variants }) => variants.some(({ id }) => id === variantId))?.variants ?? [];

  const fieldsOf = (item: Item, at: number): Field[] => {
    // By position, since an id may be too long for Slack. What was picked is read back before it counts.
    const inStock = variantsOf(item).flatMap((variant, position) => {
      const label = `${optionValues(variant, language) || variant.id} · ${formatMoney(variant.priceMinor, variant.currency)}`;
      return variant.available && variant.id !== item.variantId ? { value: String(position), label } : [];
    });
    const asked = request.items.filter(({ itemId }) => itemId === item.id);
    const chosen = asked.find(({ variantId }) => variantId !== null);
    const kept =
      item.quantity -
      quantityOf(
        asked.filter(({ variantId }) => variantId === null),
        item.id,
      );
    const initial = String(variantsOf(item).findIndex(({ id }) => id === chosen?.variantId));
    const name = itemName(item, language);
    const shipped = Math.min(shippedOf(order, item) ?? 0, item.quantity);
    const open = request.kind === "item_change" ? item.quantity - shipped : shipped || item.quantity;
    if (open === 0) return [];
    return [
      request.kind === "item_change" &&
        numberField(`quantity_${at}`, words.newQuantity(name, item.quantity), [shipped, item.quantity], kept),
      inStock.length > 0 && {
        id: `to_${at}`,
        label: words.changeTo(name),
        optional: true,
        options: inStock.slice(0, OPTIONS_MAX),
        initial,
      },
      inStock.length > 0 &&
        item.quantity > 1 &&
        numberField(`count_${at}`, words.howMany(name), [1, open], chosen?.quantity ?? open),
    ].filter((field) => field !== false);
  };
  const fields: Field[] = [];
  for (const own of items.map(fieldsOf)) if (fields.length + own.length <= FIELDS_MAX) fields.push(...own);

  const read = (answers: Answers): ActionRequest => {
    const picked = items.flatMap((item, at) => {
      const to = answers[`to_${at}`];
      const kept = numberIn(answers[`quantity_${at}`]) ?? item.quantity;
      const changed = to ? Math.min(kept, numberIn(answers[`count_${at}`]) ?? kept) : 0;
      return [
        { itemId: item.id, quantity: changed, variantId: variantsOf(item)[Number(to)]?.id ?? "" },
        { itemId: item.id, quantity: item.quantity - kept, variantId: null },
      ].filter(({ quantity }) => quantity > 0);
    });
    return request.kind === "item_change"
      ? { ...request, items: picked }
      : { ...request, items: picked.map((swap) => ({ ...swap, variantId: swap.variantId ?? "" })) };
  };
  return { fields, read };
}

/** A list to pick from, unless there are more numbers than a list holds. */
function numberField(id: string, label: string, range: [number, number], initial: number): Field {
  const [least, most] = range;
  const field = { id, label, optional: true, range, ...(initial >= least && { initial: String(initial) }) };
  if (most - least > OPTIONS_MAX) return field;
  const numbers = Array.from({ length: most - least + 1 }, (_, more) => String(least + more));
  return { ...field, options: numbers.map((value) => ({ value, label: value })) };
}
