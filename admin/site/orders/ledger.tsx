import { describeItems } from "../../../core/shop/describe-items.ts";
import type { Dealing, StepEntry } from "../../../core/shop/ledger/entries.ts";
import { standing } from "../../../core/shop/ledger/standing.ts";
import type { Item } from "../../../core/shop/order.ts";
import type { Order } from "../../../core/shop/tables.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { Badge, Card, LinkTo, Table, Time } from "../ui/parts.tsx";
import { type Html, siteLanguage, t } from "../visit.ts";

interface Row {
  at: string;
  what: string;
  goods?: string;
  amount?: string | false;
  reference?: string;
  simulated?: boolean;
  dealing?: Dealing;
}

/** What Qinghe did and what the shop reported, oldest first. One that both tell of stands once. */
export function Ledger({ order }: { order: Order }): Html {
  const { dealings, outsideRefunds, outsideCredits } = standing(order);
  const theirs = (what: string, all: typeof outsideCredits): Row[] =>
    all.map(({ at, amountMinor, reference, lines = [] }) => ({
      ...{ at, what, reference, amount: formatMoney(amountMinor, order.currency) },
      goods: describeItems(order, lines, siteLanguage()),
    }));
  const rows = [
    ...theirs(t("Refunded outside Qinghe", "在青禾之外的退款"), outsideRefunds),
    ...theirs(t("Credited outside Qinghe", "在青禾之外的冲减"), outsideCredits),
    ...dealings.flatMap((dealing) => rowsOf(order, dealing)),
  ];
  return (
    <Card title={t("Ledger", "台账")}>
      <Table
        rows={rows.sort((a, b) => Date.parse(a.at) - Date.parse(b.at))}
        empty={t("Nothing has been given back or changed.", "没有退款、冲减或变更。")}
        columns={[
          [t("When", "时间"), ({ at }) => <Time at={at} />],
          [
            t("What", "事项"),
            ({ what, dealing }) =>
              dealing ? (
                <LinkTo section="actions" id={dealing.actionId}>
                  {what}
                </LinkTo>
              ) : (
                what
              ),
          ],
          [t("Goods", "商品"), ({ goods }) => goods || "–"],
          [t("Amount", "金额"), ({ amount }) => amount || "–"],
          [
            t("Reference", "单号"),
            ({ reference = "–", simulated }) => (
              <>
                {reference} {simulated && <Badge>{t("SIMULATED", "模拟")}</Badge>}
              </>
            ),
          ],
        ]}
      />
    </Card>
  );
}

/** A row for each step, as it last stood. */
function rowsOf(order: Order, dealing: Dealing): Row[] {
  const own = order.ledger.filter((entry) => "actionId" in entry && entry.actionId === dealing.actionId);
  const steps = new Map(own.flatMap((entry) => ("task" in entry ? [[entry.task, entry] as const] : [])));
  const held = own.find((entry) => entry.type === "held") ?? dealing;
  return [...steps.values()].map((step) => {
    const comesOff = step.task === (dealing.creditNote ? "credit" : "change") ? held.creditMinor : 0;
    const billedMinor = step.task === "change" ? (dealing.changed?.billedMinor ?? 0) : 0;
    const amountMinor = step.amountMinor || comesOff || billedMinor;
    const outcome = { begun: t(", under way", "，办理中"), done: "", failed: t(", failed", "，未成功") }[step.type];
    return {
      at: step.at,
      what: nameOf(step, { comesOff, billedMinor }, dealing) + outcome,
      goods: goodsOf(order, dealing),
      amount: amountMinor > 0 && formatMoney(amountMinor, dealing.currency),
      reference: step.reference,
      simulated: step.provider === "simulated",
      dealing,
    };
  });
}

function nameOf(
  { task, type }: StepEntry,
  { comesOff, billedMinor }: { comesOff: number; billedMinor: number },
  { kind, isRefund }: Dealing,
): string {
  const isDone = type === "done";
  if (task === "pay") return isDone ? t("Paid back", "已退款") : t("Refund", "退款");
  if (task === "credit") return isDone ? t("Credited", "已冲减") : t("Credit", "冲减");
  if (task === "collect") return isDone ? t("Collected", "已收差价") : t("Collection", "收取差价");
  if (isRefund) return isDone ? t("Order reduced", "订单已核减") : t("Reduction", "核减订单");
  if (!isDone) return t("Change", "变更");
  const names: Partial<Record<string, string>> = {
    exchange: t("Exchanged", "已换货"),
    replacement: t("Replaced", "已补发"),
    address_change: t("Address changed", "已改地址"),
    invoice_change: t("Invoice reissued", "已重开发票"),
  };
  const balance = comesOff ? t(", off the balance", "，核减未付金额") : t(", added to the balance", "，计入未付金额");
  return (names[kind] ?? t("Changed", "已变更")) + (comesOff + billedMinor > 0 ? balance : "");
}

function goodsOf(order: Order, { lines, changed }: Dealing): string {
  const { before = [], after = [] } = changed ?? {};
  const named = (items: Item[], units: { itemId: string; quantity?: number }[]): string =>
    describeItems({ items }, units, siteLanguage());
  const fresh = after.filter(
    ({ id, variantId }) => !before.some((was) => was.id === id && was.variantId === variantId),
  );
  const taking = named(
    after,
    fresh.map(({ id, quantity }) => ({ itemId: id, quantity })),
  );
  return [named([...before, ...order.items], lines), taking].filter(Boolean).join(" → ");
}
