import type { Child } from "hono/jsx";
import { z } from "zod";
import { proposeForCustomer } from "../../../core/actions/changes/by-staff.ts";
import type { ActionRequest } from "../../../core/actions/changes/request.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { CHANGE_KINDS, type ChangeKind, kindsOn } from "../../../core/policies/revisions/document.ts";
import { rulesInForce } from "../../../core/policies/revisions/in-force.ts";
import { alternativesTo } from "../../../core/shop/catalogue/prices.ts";
import { optionValues, type Product } from "../../../core/shop/catalogue/product.ts";
import { type Item, isDispatched, itemName } from "../../../core/shop/order.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { CLAIM_FAULTS, refusalWords } from "../../../core/wording/changes/refusals.ts";
import { changeWords } from "../../../core/wording/changes/requests.ts";
import { type Done, done, uuidIn } from "../routing.tsx";
import { Field, Form, Select, wholeNumberIn } from "../ui/forms.tsx";
import { More } from "../ui/parts.tsx";
import { addressOf, type Fields, type Html, siteLanguage, t, type Visit } from "../visit.ts";

type Proposing = (tx: Tx, order: Order, fields: Fields, visit: Visit) => Promise<Done>;

const ADDRESS_FIELDS = ["name", "line1", "line2", "city", "region", "postcode", "country", "phone"] as const;

/** By the name of the form that each answers. */
export const PROPOSING: [ChangeKind, Proposing][] = CHANGE_KINDS.map((kind) => [
  kind,
  async (tx, order, fields, { member }) => {
    const caseId = fields.caseId ? uuidIn(fields.caseId) : null;
    const id = await proposeForCustomer(tx, member.slackId, requestIn(kind, order, fields), caseId);
    return done("Proposed for the customer.", "已代客户提交申请。", addressOf("actions", id));
  },
]);

function requestIn(kind: ChangeKind, order: Order, fields: Fields): ActionRequest {
  const orderId = order.id;
  if (kind === "address_change")
    return {
      kind,
      orderId,
      address: Object.fromEntries(ADDRESS_FIELDS.map((part) => [part, fields[part] || undefined])),
    };
  if (kind === "invoice_change")
    return { kind, orderId, title: fields.title ?? "", taxNumber: fields.taxNumber || undefined };
  const chosen = order.items.flatMap((item) => {
    const typed = fields[`quantity.${item.id}`] || "0";
    const quantity = wholeNumberIn(typed, itemName(item, siteLanguage()), 0, item.quantity);
    return quantity > 0 ? { itemId: item.id, quantity, variantId: fields[`variant.${item.id}`] ?? "" } : [];
  });
  if (kind === "replacement") {
    const items = chosen.map(({ itemId, quantity }) => ({ itemId, quantity }));
    const fault = parseInput(z.enum(CLAIM_FAULTS), fields.fault);
    return { kind: fields.remedy === "refund" ? "claim_refund" : kind, orderId, items, fault };
  }
  if (chosen.some(({ variantId }) => !variantId))
    throw new InputError("Choose what each of those items becomes", "请为每件商品选择要换成什么");
  if (kind === "exchange") return { kind, orderId, items: chosen };
  const items = chosen.map((swap) => ({ ...swap, variantId: swap.variantId === TAKEN_OFF ? null : swap.variantId }));
  return { kind, orderId, items };
}

/** No variant has this id, since ids are trimmed. */
const TAKEN_OFF = "- -";

export interface Proposable {
  kinds: ChangeKind[];
  products: Product[];
}

/** The kinds that the order's rules turn on and that fit where it stands. */
export async function proposableFor(tx: Tx, order: Order): Promise<Proposable> {
  const fits = {
    address_change: !isDispatched(order),
    item_change: !isDispatched(order),
    exchange: isDispatched(order),
    replacement: isDispatched(order),
    invoice_change: order.invoice !== null,
  };
  const on = order.status === "cancelled" ? [] : kindsOn((await rulesInForce(tx, order.placedAt))?.document.rules);
  const products = await alternativesTo(tx, order.customerId, order.items);
  return { kinds: CHANGE_KINDS.filter((kind) => on.includes(kind) && fits[kind]), products };
}

/** `Conversation` draws the field that says where the customer hears of it. */
export function ProposalForms(props: Proposable & { order: Order; Conversation: () => Html }): Html {
  const { kinds, Conversation } = props;
  const titles = {
    address_change: t("Propose an address change", "发起修改地址"),
    item_change: t("Propose an item change", "发起修改商品"),
    exchange: t("Propose an exchange", "发起换货"),
    replacement: t("Propose a replacement or refund for a claim", "发起售后补发或退款"),
    invoice_change: t("Propose an invoice change", "发起修改发票"),
  };
  return (
    <>
      {kinds.map((kind) => (
        <More title={titles[kind]} actions={[kind]}>
          <p class="soft">
            {t("The policy's rules apply. Someone else must approve it.", "按政策规则办理，需要由其他人批准。")}
          </p>
          <Form action={kind} submit={t("Propose", "提交")}>
            {fieldsFor(kind, props.order, props.products)}
            <Conversation />
          </Form>
        </More>
      ))}
    </>
  );
}

function fieldsFor(kind: ChangeKind, order: Order, products: Product[]): Child {
  const language = siteLanguage();
  const words = changeWords[language];
  if (kind === "address_change") {
    const more = { line2: t("second line", "地址第二行"), phone: t("phone", "电话") };
    const labels = { ...refusalWords[language].addressParts, ...more };
    return ADDRESS_FIELDS.map((part) => <Field name={part} label={capitalised(labels[part])} />);
  }
  if (kind === "invoice_change")
    return (
      <>
        <Field name="title" label={t("New title", "新抬头")} required />
        <Field name="taxNumber" label={t("Tax number", "税号")} />
      </>
    );
  const faults = CLAIM_FAULTS.map((fault) => [fault, capitalised(words.faults[fault])] as const);
  const remedies = Object.entries({ replacement: words.kinds.replacement, refund: words.kinds.claim_refund });
  return (
    <>
      {order.items.map((item) => (
        <div class="columns">
          <Field
            type="number"
            name={`quantity.${item.id}`}
            label={itemName(item, language)}
            hint={t(`How many of the ${item.quantity}`, `件数（共 ${item.quantity} 件）`)}
          />
          {kind !== "replacement" && (
            <Select
              name={`variant.${item.id}`}
              label={t("Becomes", "换成")}
              options={choicesFor(kind, item, products)}
            />
          )}
        </div>
      ))}
      {kind === "replacement" && (
        <div class="columns">
          <Select name="fault" label={t("What is wrong", "问题")} options={faults} />
          <Select name="remedy" label={t("Remedy", "处理方式")} options={remedies} />
        </div>
      )}
    </>
  );
}

function choicesFor(kind: ChangeKind, item: Item, products: Product[]): (readonly [string, string])[] {
  const siblings = products.find(({ variants }) => variants.some(({ id }) => id === item.variantId))?.variants ?? [];
  const others = siblings
    .filter(({ id, available }) => available && id !== item.variantId)
    .map((each) => {
      const name = optionValues(each, siteLanguage()) || each.id;
      return [each.id, `${name} · ${formatMoney(each.priceMinor, each.currency)}`] as const;
    });
  const takenOff = [TAKEN_OFF, t("Nothing: take them off the order", "不要了，从订单中去掉")] as const;
  return [["", "–"], ...others, ...(kind === "item_change" ? [takenOff] : [])];
}

function capitalised(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}
