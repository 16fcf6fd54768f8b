import { html } from "hono/html";
import type { Child } from "hono/jsx";
import { KINDS } from "../../../../core/actions/kinds.ts";
import { amountLabel } from "../../../../core/approvals/card/labels.ts";
import { receiptOf } from "../../../../core/approvals/records.ts";
import { kindOf } from "../../../../core/approvals/transitions.ts";
import type { Merchant } from "../../../../core/merchants/merchants.ts";
import type { PersonalData } from "../../../../core/privacy/export.ts";
import { addressLine } from "../../../../core/shop/addresses/address.ts";
import type { Addressed } from "../../../../core/shop/addresses/addresses.ts";
import { itemName } from "../../../../core/shop/order.ts";
import { isPartlyDispatched } from "../../../../core/shop/state.ts";
import type { Order } from "../../../../core/shop/tables.ts";
import { dayOf, formatTime } from "../../../../core/values/dates.ts";
import { joinList, type Language } from "../../../../core/values/language.ts";
import { formatMoney } from "../../../../core/values/money.ts";
import { actionNames } from "../../../../core/wording/action-names.ts";
import { exportWords } from "../../../../core/wording/export.ts";
import { orderWords } from "../../../../core/wording/orders.ts";
import { approvalWords } from "../../../../core/wording/staff/approvals.ts";
import { type Entry, entriesOf } from "./conversation.ts";

const STYLE = `
  body { font: 16px/1.6 system-ui, sans-serif; color: #222; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
  h2 { border-bottom: 1px solid #ccc; margin-top: 2.5rem }
  dl { display: grid; grid-template-columns: minmax(6rem, 11rem) minmax(0, 1fr); gap: .6rem 1rem }
  dt { color: #555 }
  dt, dd { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }`;

/** Their saved preference, or else the language in which they last wrote. */
function languageOf({ people }: PersonalData): Language | undefined {
  const written = people.flatMap(({ cases }) => cases).filter(({ messages }) => messages.length > 0);
  const [latest] = written.sort((a, b) => Number(b.activeAt) - Number(a.activeAt));
  return people.find(({ preference }) => preference)?.preference?.language ?? latest?.language;
}

/** One page that needs no network, to read, print or pass on. */
export async function exportDocument(data: PersonalData, merchant: Merchant, wanted?: Language): Promise<string> {
  const language = wanted ?? languageOf(data) ?? merchant.language;
  const words = exportWords[language];
  const { timeZone } = merchant;
  const time = (at: Date): string => formatTime(at, timeZone);
  const section = (title: string, entries: Entry[]): Child => (
    <>
      <h2>{title}</h2>
      {entries.length > 0 ? listOf(entries) : <p>{words.nothing}</p>}
    </>
  );
  const consent = data.people.flatMap((person) =>
    person.consent.map(
      ({ at, language: chosen, wording, evidence }): Entry => [
        time(at),
        [chosen ? `${words.granted} · ${words.repliesIn[chosen]}` : words.withdrawn, wording, evidence],
      ],
    ),
  );
  const conversations = data.people.flatMap(({ cases, slackId }) =>
    cases.map((held) => ({
      title: [words.conversation(time(held.openedAt)), ...(data.people.length > 1 && slackId ? [slackId] : [])],
      entries: entriesOf(held, language, timeZone),
    })),
  );
  const prices = data.prices.map(
    ({ variantId, priceMinor, currency, fromQuantity }): Entry => [
      variantId,
      [words.priceFrom(formatMoney(priceMinor, currency), fromQuantity)],
    ],
  );
  const spoken = conversations.filter(({ entries }) => entries.length > 0);
  const page = (
    <html lang={language}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{words.title(merchant.name)}</title>
        <style>{STYLE}</style>
      </head>
      <body>
        <h1>{words.title(merchant.name)}</h1>
        <p>{words.made(time(data.exportedAt), timeZone)}</p>
        {section(words.details, detailsOf(data, language))}
        {section(words.consent, consent)}
        {section(
          words.orders,
          data.orders.map((order) => orderEntry(order, language, timeZone)),
        )}
        {prices.length > 0 && section(words.prices, prices)}
        {section(words.requests, requestsOf(data, language, timeZone))}
        <h2>{words.conversations}</h2>
        {spoken.length === 0 && <p>{words.nothing}</p>}
        {spoken.map(({ title, entries }) => (
          <>
            <h3>{title.join(" · ")}</h3>
            {listOf(entries)}
          </>
        ))}
        <h2>{words.also}</h2>
        <p>{words.technical(data.traces.length, data.auditEntries.length, data.unreadEvents.length)}</p>
        {!data.internalNotes && <p>{words.notesLeftOut}</p>}
      </body>
    </html>
  );
  return String(await html`<!doctype html>${page}`);
}

function listOf(entries: Entry[]): Child {
  return (
    <dl>
      {entries.map(([label, lines]) => (
        <>
          <dt>{label}</dt>
          <dd>{lines.filter(Boolean).join("\n")}</dd>
        </>
      ))}
    </dl>
  );
}

function detailsOf({ customer, people }: PersonalData, language: Language): Entry[] {
  const words = exportWords[language];
  const entries: Entry[] = [
    [words.name, [customer?.name]],
    [words.customerId, [customer?.id]],
    [words.email, [customer?.email]],
    ...people.flatMap(({ slackId, slackName, preference }): Entry[] => [
      [words.slackUser, [slackName, slackId]],
      [words.preference, [preference && words.repliesIn[preference.language]]],
    ]),
  ];
  return entries.filter(([, lines]) => lines.some(Boolean));
}

function orderEntry(order: Addressed<Order>, language: Language, timeZone: string): Entry {
  const words = orderWords[language];
  const money = (minor: number): string => formatMoney(minor, order.currency);
  const { id, invoice, deliveredAt } = order;
  const items = order.items.map((item) => `${itemName(item, language)} × ${item.quantity} (${money(item.paidMinor)})`);
  return [
    id,
    [
      words.summary(id, words.status[order.status], dayOf(order.placedAt, timeZone)),
      words.contents(joinList(items, language)),
      words.total(money(order.totalMinor), money(order.shippingMinor)),
      ...[order.address, ...order.replacedAddresses].map((address) => address && addressLine(address)),
      deliveredAt && words.deliveredOn(dayOf(deliveredAt, timeZone), isPartlyDispatched(order)),
      ...order.shipments.map(({ trackingNumber }) => trackingNumber && words.tracking(trackingNumber)),
      invoice &&
        words.invoice(
          id,
          invoice.number,
          money(invoice.amountMinor),
          invoice.issuedAt && dayOf(invoice.issuedAt, timeZone),
        ),
      invoice?.title && words.invoiceTitle(invoice.title),
    ],
  ];
}

function requestsOf({ refunds, orders }: PersonalData, language: Language, timeZone: string): Entry[] {
  const words = approvalWords[language];
  // One that gave way to another at the same instant is the same request, which the later one shows.
  const standing = refunds.filter(
    ({ id, status, orderId, decidedAt }) =>
      status !== "voided" ||
      !refunds.some(
        (next) => next.id !== id && next.orderId === orderId && Number(next.createdAt) === Number(decidedAt),
      ),
  );
  return standing.map((action) => {
    const { actionKind, orderId, status, createdAt, request } = action;
    const receipt = receiptOf(action);
    const what = [actionNames[language][actionKind], amountLabel(action, language), orderId];
    const order = orders.find(({ id }) => id === orderId);
    const kind = kindOf(KINDS, action);
    // A plain refund has no terms, and an order may have passed to someone else.
    const stands =
      action.terms && (order || !orderId)
        ? [kind.statusLine(order ?? null, action, language)]
        : [words.status[status], receipt && words.receipt(receipt.id, receipt.simulated)];
    const outcome = [...kind.recount(action, request, language), ...stands];
    return [formatTime(createdAt, timeZone), [what.filter(Boolean).join(" · "), ...outcome]];
  });
}
