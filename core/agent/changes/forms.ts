import type { ActionRequest, RequestOf } from "../../actions/changes/request.ts";
import type { Tx } from "../../platform/db/store.ts";
import type { Address } from "../../shop/addresses/address.ts";
import { productsHolding } from "../../shop/catalogue/lookups.ts";
import { optionValues } from "../../shop/catalogue/product.ts";
import { type Item, itemName, quantityOf } from "../../shop/order.ts";
import type { Order } from "../../shop/tables.ts";
import type { Language } from "../../values/language.ts";
import { formatMoney } from "../../values/money.ts";
import { formWords } from "../../wording/changes/forms.ts";
import { type ChangeRefusal, CLAIM_FAULTS, refusalWords } from "../../wording/changes/refusals.ts";
import { changeWords } from "../../wording/changes/requests.ts";

export interface Field {
  id: string;
  label: string;
  hint?: string;
  optional?: boolean;
  initial?: string;
  /** With these it is a list to pick from. */
  options?: { value: string; label: string }[];
}

export type Answers = Record<string, string | undefined>;

/** Asks for the details of one request, starting from those that it already has. */
export interface Form {
  title: string;
  submit: string;
  intro: string;
  fields: Field[];
  read(answers: Answers): ActionRequest;
}

type Questions = Pick<Form, "fields" | "read">;

/** What a modal has room for. */
const ITEMS_MAX = 45;
const OPTIONS_MAX = 99;
const TAKE_OFF = "off";

const ADDRESS_FIELDS: Record<Language, (keyof Address)[]> = {
  en: ["name", "line1", "line2", "city", "region", "postcode", "country", "phone"],
  zh: ["name", "phone", "country", "region", "city", "line1", "line2", "postcode"],
};

export async function formFor(tx: Tx, order: Order, request: ActionRequest, language: Language): Promise<Form> {
  const { claimTitle, submit, intro } = formWords[language];
  const title = "fault" in request ? claimTitle : changeWords[language].kinds[request.kind];
  return { title, submit, intro: intro(order.id), ...(await questionsFor(tx, order, request, language)) };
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
  const items = order.items.slice(0, ITEMS_MAX);
  const options = CLAIM_FAULTS.map((value) => ({ value, label: words.faults[value] }));
  return {
    fields: [
      ...items.map((item, at) =>
        countField(item, at, words.howManyAffected(itemName(item, language)), quantityOf(request.items, item.id)),
      ),
      { id: "fault", label: words.fault, options, initial: request.fault },
    ],
    read: (answers) => ({
      ...request,
      items: items
        .map(({ id }, at) => ({ itemId: id, quantity: Number(answers[`count_${at}`] ?? 0) }))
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
  const items = order.items.slice(0, ITEMS_MAX);
  const products = await productsHolding(tx, items);
  const variantsOf = ({ variantId }: Item) =>
    products.find(({ variants }) => variants.some(({ id }) => id === variantId))?.variants ?? [];

  const fields = items.flatMap((item, at): Field[] => {
    // By position, since an id may be too long for Slack. What was picked is read back before it counts.
    const inStock = variantsOf(item).flatMap((variant, position) => {
      const label = `${optionValues(variant, language) || variant.id} · ${formatMoney(variant.priceMinor, variant.currency)}`;
      return variant.available && variant.id !== item.variantId ? { value: String(position), label } : [];
    });
    const takeOff = request.kind === "item_change" ? [{ value: TAKE_OFF, label: words.takeOff }] : [];
    const options = [...inStock.slice(0, OPTIONS_MAX), ...takeOff];
    if (options.length === 0) return [];
    const chosen = request.items.find(({ itemId }) => itemId === item.id);
    const position = variantsOf(item).findIndex(({ id }) => id === chosen?.variantId);
    const initial = chosen?.variantId === null ? TAKE_OFF : String(position);
    const name = itemName(item, language);
    const count =
      item.quantity > 1 ? [countField(item, at, words.howMany(name), chosen?.quantity ?? item.quantity)] : [];
    return [{ id: `to_${at}`, label: words.changeTo(name), optional: true, options, initial }, ...count];
  });
  const read = (answers: Answers): ActionRequest => {
    const picked = items.flatMap((item, at) => {
      const to = answers[`to_${at}`];
      const variantId = to === TAKE_OFF ? null : (variantsOf(item)[Number(to)]?.id ?? "");
      return to ? { itemId: item.id, quantity: Number(answers[`count_${at}`] ?? item.quantity), variantId } : [];
    });
    return request.kind === "item_change"
      ? { ...request, items: picked }
      : { ...request, items: picked.map((swap) => ({ ...swap, variantId: swap.variantId ?? "" })) };
  };
  return { fields, read };
}

function countField({ quantity }: Item, at: number, label: string, initial: number): Field {
  const counts = Array.from({ length: Math.min(quantity, OPTIONS_MAX) }, (_, less) => less + 1);
  const options = [...new Set([...counts, quantity])].map(String).map((value) => ({ value, label: value }));
  return { id: `count_${at}`, label, optional: true, options, initial: String(initial) };
}

/** What the person can put right in the form, by field. Any other refusal is told in the conversation. */
export function errorsIn({ fields }: Form, refusal: ChangeRefusal, language: Language): Record<string, string> | null {
  const words = formWords[language];
  const at = (id: string = fields[0]?.id ?? ""): Record<string, string> => ({
    [id]: words.sentence(refusalWords[language].why(refusal, "")),
  });
  switch (refusal.code) {
    case "incomplete_address":
      return Object.fromEntries(refusal.missing.map((part) => [part, words.needed]));
    case "no_items":
      return { [fields[0]?.id ?? ""]: words.chooseOne };
    case "same_address":
    case "overlong_address":
      return at("line1");
    case "bad_tax_number":
      return at("tax");
    case "bad_title":
    case "same_title":
    case "nothing_kept":
    case "unknown_variant":
      return at();
    default:
      return null;
  }
}
