import { extname } from "node:path";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { customerSchema, saveCustomers } from "../../customers/customers.ts";
import { isLinkContested, linkPerson } from "../../customers/people.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import { slackUserIdSchema } from "../../merchants/staff.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import { InputError, parseInput } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import { importWords } from "../../wording/imports.ts";
import { type OrderAccount, orderSchema } from "../order.ts";
import { saveOrders, type UpsertCounts } from "../upsert.ts";
import { Cells, type DateOrder } from "./cells.ts";
import { BATCH, refuseTooMany, rowsByOrder } from "./grouping.ts";
import type { Entry } from "./layout.ts";
import { jsonLines, type OrderFile } from "./source.ts";
import { openTable } from "./table.ts";

export interface ImportOptions {
  encoding?: string;
  dateOrder?: DateOrder;
  /** When the file was exported, which tells whether its refunded amounts can include ours. */
  asOf?: Date;
  dryRun?: boolean;
  onProgress?(stage: "read" | "saved", count: number): void;
}

export interface ImportReport extends UpsertCounts {
  links: number;
  /** Slack users whom the file would have linked against a later decision. */
  linksSkipped: string[];
  withoutOwner: { count: number; examples: string[] };
  /** Imported, with their refunds left to staff. */
  unclear: { count: number; examples: string[] };
  withoutDeliveryDate: number;
  /** The first few orders, for a preview. */
  sample: OrderAccount[];
}

type Checked = Omit<Entry, "order"> & { order?: OrderAccount };

const EXAMPLES = 10;

export const customerWithLinksSchema = customerSchema.extend({
  slackIds: z.array(slackUserIdSchema).max(100).optional(),
});
const jsonLineSchema = z.looseObject({ customer: customerWithLinksSchema.optional() });

class RolledBack extends Error {}

/** Imports a CSV, XLSX or JSON Lines file in one transaction: all of it, or nothing. */
export async function importOrders(
  store: Store,
  actor: Actor,
  merchantId: string,
  file: OrderFile,
  options: ImportOptions = {},
): Promise<ImportReport> {
  let report = emptyReport();
  try {
    await store.within(merchantId, async (tx) => {
      report = emptyReport();
      await currentMerchant(tx);
      // Unpacking a workbook can take longer than a transaction is usually allowed to idle.
      await tx.execute(sql`set local idle_in_transaction_session_timeout = '5min'`);
      // The tables may grow a thousandfold in this one transaction, so no plan can be kept.
      await tx.execute(sql`set local plan_cache_mode = force_custom_plan`);
      await saveAll(tx, actor, entriesOf(tx, file, options), options, report).catch((error: unknown) => {
        throw error instanceof InputError ? error.at(file.name) : error;
      });
      await audit(tx, actor, "order.imported", merchantId, {
        added: report.added,
        changed: report.changed,
        links: report.links,
      });
      if (options.dryRun) throw new RolledBack();
    });
  } catch (error) {
    if (!(error instanceof RolledBack)) throw error;
  }
  return report;
}

function emptyReport(): ImportReport {
  return {
    added: 0,
    changed: 0,
    unchanged: 0,
    links: 0,
    linksSkipped: [],
    withoutOwner: { count: 0, examples: [] },
    unclear: { count: 0, examples: [] },
    withoutDeliveryDate: 0,
    sample: [],
  };
}

async function* entriesOf(
  tx: Tx,
  file: OrderFile,
  { encoding = "utf-8", dateOrder, onProgress }: ImportOptions,
): AsyncGenerator<Checked> {
  const extension = extname(file.name).toLowerCase();
  if ([".jsonl", ".ndjson"].includes(extension)) {
    for await (const { line, text } of jsonLines(file, encoding)) {
      refuseTooMany(line);
      if (text.trim()) yield onLine(line, () => entryFromJson(text));
    }
    return;
  }
  if (![".csv", ".tsv", ".txt", ".xlsx"].includes(extension))
    throw new InputError("only .csv, .xlsx and .jsonl files can be imported", "只能导入 .csv、.xlsx 和 .jsonl 文件");
  const { currency, timeZone } = await currentMerchant(tx);
  const { layout, headers, rows } = await openTable(file, encoding);
  for await (const group of rowsByOrder(tx, rows, (count) => onProgress?.("read", count))) {
    const entry = layout.read(new Cells(group, headers, { currency, timeZone, dateOrder }));
    yield { ...entry, order: entry.order && onLine(group[0]?.line ?? 0, () => parseInput(orderSchema, entry.order)) };
  }
}

function entryFromJson(text: string): Checked {
  const { customer, ...order } = parseInput(jsonLineSchema, JSON.parse(text));
  const account =
    customer && Object.keys(order).length === 0
      ? undefined
      : parseInput(orderSchema, { customerId: customer?.id, ...order });
  return { customer, order: account };
}

function onLine<T>(line: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const fault = error instanceof SyntaxError ? new InputError("this is not valid JSON", "不是有效的 JSON") : error;
    throw fault instanceof InputError
      ? new InputError(`row ${line}: ${fault.message}`, `第 ${line} 行：${fault.chinese}`)
      : fault;
  }
}

async function saveAll(
  tx: Tx,
  actor: Actor,
  entries: AsyncIterable<Checked>,
  { asOf, onProgress }: ImportOptions,
  report: ImportReport,
): Promise<void> {
  let batch: Checked[] = [];
  let saved = 0;
  const save = async (): Promise<void> => {
    const accounts = batch.flatMap(({ order, refundedMinor }) =>
      order ? [{ ...order, exported: { refundedMinor, asOf: asOf?.toISOString() ?? null } }] : [],
    );
    const owners = accounts.flatMap(({ customerId }) => (customerId ? [{ id: customerId }] : []));
    const named = batch.flatMap(({ customer }) => customer ?? []);
    await saveCustomers(tx, [...owners, ...named]);
    for (const [slackId, customerId] of linksOf(named)) {
      if (await isLinkContested(tx, slackId, customerId)) report.linksSkipped.push(slackId);
      else {
        await linkPerson(tx, actor, slackId, customerId);
        report.links += 1;
      }
    }
    const counts = await saveOrders(tx, accounts);
    for (const kind of ["added", "changed", "unchanged"] as const) report[kind] += counts[kind];
    for (const order of accounts) tally(report, order);
    saved += batch.length;
    batch = [];
    onProgress?.("saved", saved);
  };
  for await (const entry of entries) if (batch.push(entry) === BATCH) await save();
  await save();
  if (saved === 0) throw new InputError("the file holds no orders or customers", "文件里没有订单或客户");
}

function tally(report: ImportReport, order: OrderAccount): void {
  if (report.sample.length < EXAMPLES) report.sample.push(order);
  if (!order.customerId && ++report.withoutOwner.count <= EXAMPLES) report.withoutOwner.examples.push(order.id);
  if (order.amountsUnclear && ++report.unclear.count <= EXAMPLES) report.unclear.examples.push(order.id);
  if (!order.deliveredAt && (order.status === "fulfilled" || order.status === "delivered"))
    report.withoutDeliveryDate += 1;
}

/** Returns how many Slack links the records name. */
export async function saveCustomersWithLinks(
  tx: Tx,
  actor: Actor,
  records: z.infer<typeof customerWithLinksSchema>[],
): Promise<number> {
  await saveCustomers(tx, records);
  const links = linksOf(records);
  for (const [slackId, customerId] of links) await linkPerson(tx, actor, slackId, customerId);
  return links.size;
}

function linksOf(records: { id: string; slackIds?: string[] }[]): Map<string, string> {
  const links = new Map<string, string>();
  for (const { id, slackIds = [] } of records) {
    for (const slackId of slackIds) {
      if ((links.get(slackId) ?? id) !== id)
        throw new InputError(
          `the Slack user ${slackId} is given for two customers`,
          `Slack 用户 ${slackId} 对应了两个客户`,
        );
      links.set(slackId, id);
    }
  }
  return links;
}

/** The report as sentences, for the command line and the site alike. */
export function describeImport(report: ImportReport, language: Language): string[] {
  const words = importWords[language];
  const { count, examples } = report.withoutOwner;
  return [
    words.counts(report),
    ...(report.linksSkipped.length > 0 ? [words.linksSkipped(report.linksSkipped.slice(0, EXAMPLES).join(", "))] : []),
    ...(report.unclear.count > 0 ? [words.unclear(report.unclear.count, report.unclear.examples.join(", "))] : []),
    ...(count > 0 ? [words.withoutOwner(count, examples.join(", "))] : []),
    ...(report.withoutDeliveryDate > 0 ? [words.withoutDeliveryDate(report.withoutDeliveryDate)] : []),
  ];
}
