import { membersOf } from "../../customers/companies/lookups.ts";
import type { Reader } from "../../customers/companies/sharing.ts";
import type { Tx } from "../../platform/db/store.ts";
import { type Address, addressLine, isSameAddress } from "../../shop/addresses/address.ts";
import { variantsByIds } from "../../shop/catalogue/lookups.ts";
import type { VariantQuantity } from "../../shop/catalogue/prices.ts";
import { variantName } from "../../shop/catalogue/product.ts";
import { variantsMatching } from "../../shop/catalogue/search.ts";
import type { OrderRequest } from "../../shop/order-request.ts";
import { type Language, present } from "../../values/language.ts";
import { clip } from "../../values/text.ts";
import { formWords } from "../../wording/changes/forms.ts";
import { buyerWords } from "../../wording/new-orders/buyers.ts";
import { orderFormWords } from "../../wording/new-orders/form.ts";
import { addressIn } from "../address-change/plan.ts";
import { ADDRESS_FIELDS, type Answers, errorsOf, type Field, type Form, numberIn, OPTIONS_MAX } from "../form.ts";
import { addressesUsed } from "./addresses.ts";
import { addedUp, QUANTITY_MAX } from "./basket.ts";
import { planOrder } from "./plan.ts";

const EMPTY_ROWS = 3;
const UNKNOWN_ROWS_MAX = 3;

type Errors = Record<string, string>;

/** A quantity for each line so far, rows that search the catalogue for more, and the PO number and address. */
export async function orderForm(
  tx: Tx,
  reader: Reader,
  request: OrderRequest,
  language: Language,
  emptyRows: number = EMPTY_ROWS,
): Promise<Form> {
  const words = orderFormWords[language];
  const [variants, addresses, customers] = await Promise.all([
    variantsByIds(
      tx,
      request.items.map(({ variantId }) => variantId),
    ),
    addressesUsed(tx, reader),
    reader.customerId || !reader.sharedCompanyId ? [] : membersOf(tx, reader.sharedCompanyId),
  ]);
  const unknown = request.items.filter(({ variantId }) => variants.every(({ id }) => id !== variantId));
  const rows = [...unknown.slice(0, UNKNOWN_ROWS_MAX), ...Array<undefined>(emptyRows).fill(undefined)];
  // More than there are rows for stay as they are, and are asked about in the conversation.
  const lines = request.items.filter((item) => !rows.includes(item));
  const quantity = (id: string, label: string, least: number, given?: number): Field => ({
    id,
    label,
    optional: true,
    range: [least, QUANTITY_MAX],
    initial: given?.toString(),
  });
  const fields: Field[] = [
    ...lines.map(({ variantId, quantity: given }, at) => {
      const variant = variants.find(({ id }) => id === variantId);
      const name = variant ? present([variantName(variant, language), variant.unit]).join(" · ") : variantId;
      return { ...quantity(`quantity_${at}`, name, 0, given), hint: words.noneRemoves };
    }),
    ...rows.flatMap((row, at) => [
      {
        id: `find_${at}`,
        label: words.product(at + 1),
        hint: words.productHint,
        optional: true,
        initial: row?.variantId,
      },
      quantity(`count_${at}`, words.howMany(at + 1), 1, row?.quantity),
    ]),
    ...(customers.length > 1
      ? [
          picker(
            "customer",
            words.customer,
            customers.map(({ name }) => name),
            customers.findIndex(({ id }) => id === request.customerId),
          ),
        ]
      : []),
    ...(request.isQuote ? [] : deliveryFields(request, addresses, language)),
  ];

  const review: Form["review"] = async (answers, caseId) => {
    const added = await goodsIn(tx, answers, rows.length, language);
    if ("errors" in added) return added;
    const kept = lines.map((line, at) => ({ ...line, quantity: numberIn(answers[`quantity_${at}`]) ?? 0 }));
    const items = addedUp([...kept, ...added.items]).filter((item) => item.quantity > 0);
    if (items.length === 0) return { errors: { find_0: formWords[language].chooseOne } };
    const customerId = customers[Number(answers.customer)]?.id ?? request.customerId;
    const delivery = request.isQuote ? {} : deliveryIn(answers, addresses, language);
    const filledIn = { ...request, items, customerId, ...delivery };
    const plan = await planOrder(tx, { reader, caseId }, filledIn);
    // Sold-out goods are told of in the conversation, where nothing that was typed is lost.
    if (plan.outcome !== "refused" || plan.refusal.code === "sold_out") return { request: filledIn };
    return { errors: errorsOf(plan.refusal, buyerWords[language].why(plan.refusal), "find_0", language) };
  };
  const title = request.isQuote ? words.quoteTitle : buyerWords[language].kind;
  return { title, submit: formWords[language].submit, intro: words.intro, fields, review };
}

/** By position, since an id may be too long for Slack. What was picked is read back before it counts. */
function picker(id: string, label: string, choices: string[], chosen: number): Field {
  const options = choices.slice(0, OPTIONS_MAX).map((choice, at) => ({ value: String(at), label: choice }));
  return { id, label, optional: true, options, initial: String(chosen) };
}

function deliveryFields({ purchaseOrder, address }: OrderRequest, used: Address[], language: Language): Field[] {
  const words = orderFormWords[language];
  const whole = address && addressIn({ address });
  const known = whole ? used.findIndex((each) => isSameAddress(each, whole)) : -1;
  const streets = used.map((each) => addressLine({ ...each, name: "" }));
  return [
    { id: "purchase_order", label: words.purchaseOrder, optional: true, initial: purchaseOrder },
    ...(used.length > 0 ? [picker("address", words.deliverTo, streets, known)] : []),
    ...ADDRESS_FIELDS[language].map((id, at) => ({
      id,
      label: used.length > 0 ? words.ofNewAddress(formWords[language].address[id]) : formWords[language].address[id],
      hint: at === 0 && used.length > 0 ? words.newAddressHint : undefined,
      optional: true,
      initial: known < 0 ? address?.[id] : undefined,
    })),
  ];
}

/** A typed address outranks a picked one. */
function deliveryIn(
  answers: Answers,
  used: Address[],
  language: Language,
): Pick<OrderRequest, "purchaseOrder" | "address"> {
  const typed = ADDRESS_FIELDS[language].flatMap((id) => (answers[id]?.trim() ? [[id, answers[id]]] : []));
  const address = typed.length > 0 ? Object.fromEntries(typed) : used[Number(answers.address)];
  return { purchaseOrder: answers.purchase_order, address };
}

/** Words that fit several variants stay words, and the buyer chooses among them next. */
async function goodsIn(
  tx: Tx,
  answers: Answers,
  rows: number,
  language: Language,
): Promise<{ items: VariantQuantity[] } | { errors: Errors }> {
  const [items, errors]: [VariantQuantity[], Errors] = [[], {}];
  for (let at = 0; at < rows; at++) {
    const [words, quantity] = [answers[`find_${at}`]?.trim(), numberIn(answers[`count_${at}`])];
    const [match, another] = words ? await variantsMatching(tx, words) : [];
    if (!words && quantity) errors[`find_${at}`] = orderFormWords[language].whichGoods;
    else if (words && !match)
      errors[`find_${at}`] = buyerWords[language].why({ code: "unknown_product", words: clip(words, 60) });
    else if (words && !quantity) errors[`count_${at}`] = formWords[language].numberBetween(1, QUANTITY_MAX);
    else if (words && match && quantity) items.push({ variantId: another ? words : match.id, quantity });
  }
  return Object.keys(errors).length > 0 ? { errors } : { items };
}
