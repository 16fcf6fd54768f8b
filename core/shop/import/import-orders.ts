import { setImmediate as breathe } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { type NamedCompany, placeInCompanies } from "../../customers/companies/imported.ts";
import { isLinkContested, linkPerson } from "../../customers/people.ts";
import { type Actor, audit } from "../../merchants/audit.ts";
import { currentMerchant } from "../../merchants/merchants.ts";
import type { Store, Tx } from "../../platform/db/store.ts";
import { InputError } from "../../values/input-error.ts";
import { noteArrival } from "../arrivals.ts";
import { impossibilitiesIn } from "../saving/impossible.ts";
import { rowFor } from "../saving/merge.ts";
import { saveOrders } from "../saving/upsert.ts";
import { describeState } from "../state.ts";
import { addCompanyOf, addLinks, CustomerUpdates, planningAfresh } from "./customers.ts";
import { entriesOf } from "./entries.ts";
import { Faults, FileRefused } from "./faults.ts";
import type { Entry, Layout } from "./layouts/layout.ts";
import { mappedLayout } from "./layouts/mapped.ts";
import { ownLayout } from "./layouts/own.ts";
import { shopifyLayout } from "./layouts/shopify.ts";
import { listMappings, type Mapping, mappingNamed, saveMapping } from "./mappings.ts";
import { CHANGES_LISTED, EXAMPLES, emptyReport, type ImportReport, tally } from "./report.ts";
import type { OrderFile } from "./source.ts";
import type { DateOrder } from "./table/moments.ts";

export interface ImportOptions {
  encoding?: string;
  dateOrder?: DateOrder;
  /** A saved mapping's name, or a mapping to save with the import. Without it, the header tells the layout. */
  mapping?: string | Mapping;
  /** When the file was exported, which tells whether its refunded amounts can include ours. */
  asOf?: Date;
  /** The file is right even where it takes a status or a refunded amount back. */
  correct?: boolean;
  dryRun?: boolean;
  onProgress?(stage: "read" | "saved", count: number): void;
}

const BATCH = 2000;
/** Without a pause, the last batch would not reach the database until the next had been read. */
const ENTRIES_IN_A_BREATH = 100;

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
      // Unpacking a workbook can take longer than a transaction is usually allowed to idle.
      await tx.execute(sql`set local idle_in_transaction_session_timeout = '5min'`);
      await importInto(report, tx, actor, file, options);
      const { added, changed, unchanged, links } = report;
      if (added + changed + unchanged > 0)
        await noteArrival(tx, actor.startsWith("api:") ? "api" : "file", options.asOf);
      await audit(tx, actor, "order.imported", merchantId, { added, changed, links });
      if (options.dryRun) throw new RolledBack();
    });
  } catch (error) {
    if (!(error instanceof RolledBack)) throw error;
  }
  return report;
}

async function layoutsFor(tx: Tx, actor: Actor, { mapping }: ImportOptions): Promise<Layout[]> {
  if (typeof mapping === "object") {
    await saveMapping(tx, actor, mapping);
    return [mappedLayout(mapping, true)];
  }
  const saved = await listMappings(tx);
  if (mapping) return [mappedLayout(mappingNamed(saved, mapping), true)];
  const fullestFirst = saved.toSorted((a, b) => Object.keys(b.columns).length - Object.keys(a.columns).length);
  return [shopifyLayout, ...fullestFirst.map((each) => mappedLayout(each, false)), ownLayout];
}

async function importInto(
  report: ImportReport,
  tx: Tx,
  actor: Actor,
  file: OrderFile,
  options: ImportOptions,
): Promise<void> {
  const { encoding = "utf-8", dateOrder, onProgress } = options;
  const { currency, timeZone } = await currentMerchant(tx);
  const [faults, customers, links] = [new Faults(), new CustomerUpdates(), new Map<string, string>()];
  const companies = new Map<string, NamedCompany>();
  const entries = entriesOf(file, {
    ...{ currency, timeZone, dateOrder, encoding, faults },
    layouts: await layoutsFor(tx, actor, options),
    onLayout: ({ mapping = null }, ignored) => Object.assign(report, { mapping, ignored }),
    onRead: (count) => onProgress?.("read", count),
    note: (liberty, line) => tally(report[liberty], [line]),
  });
  let batch: Entry[] = [];
  let count = 0;
  const save = async (): Promise<void> => {
    if (faults.count === 0) await saveBatch(report, tx, actor, batch, customers, options);
    batch = [];
    onProgress?.("saved", count);
  };
  try {
    for await (const [line, entry] of entries) {
      for (const fault of faultsOf(entry, links, companies, tx.now)) faults.add(line, fault);
      count += 1;
      if (batch.push(entry) === BATCH) await save();
      if (count % ENTRIES_IN_A_BREATH === 0) await breathe();
    }
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof FileRefused) throw error;
    faults.refuse(error);
  }
  if (faults.count > 0) faults.refuse();
  if (count === 0) faults.refuse(new InputError("the file holds no orders or customers", "文件里没有订单或客户"));
  if (batch.length > 0) await save();
  tally(report.customersChanged, customers.changes(), CHANGES_LISTED);
  const { placed, skipped } = await placeInCompanies(tx, actor, companies);
  tally(report.placed, placed);
  tally(report.notPlaced, skipped);
  for (const [slackId, customerId] of planningAfresh(tx, links)) {
    if (await isLinkContested(tx, slackId, customerId)) report.linksSkipped.push(slackId);
    else await linkPerson(tx, actor, slackId, customerId);
  }
  report.links = links.size - report.linksSkipped.length;
}

function faultsOf(
  { customer, order, exported }: Entry,
  links: Map<string, string>,
  companies: Map<string, NamedCompany>,
  now: Date,
): InputError[] {
  const faults = order ? impossibilitiesIn(order, now, exported) : [];
  try {
    if (customer) addLinks(links, customer);
    if (customer) addCompanyOf(companies, customer);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    faults.push(error);
  }
  return faults;
}

async function saveBatch(
  report: ImportReport,
  tx: Tx,
  actor: Actor,
  batch: Entry[],
  customers: CustomerUpdates,
  { asOf, correct }: ImportOptions,
): Promise<void> {
  const exportedAt = asOf?.toISOString() ?? null;
  const accounts = batch.flatMap(({ order, exported }) =>
    order ? [Object.assign(order, { exported: { ...exported, asOf: exportedAt } })] : [],
  );
  const named = batch.flatMap(({ customer, order }) => [
    ...(customer ? [customer] : []),
    ...(order?.customerId && order.customerId !== customer?.id ? [{ id: order.customerId }] : []),
  ]);
  // The tables may grow a thousandfold in this one transaction, so no plan is kept for long.
  tx.alongside({ sql: "discard plans", params: [] });
  await customers.save(tx, named);
  const saved = await saveOrders(tx, accounts, { actor, correct });
  for (const kind of ["added", "changed", "unchanged"] as const) report[kind] += saved[kind];
  for (const kind of ["heldBack", "corrected"] as const) tally(report[kind], saved[kind], CHANGES_LISTED);
  tally(report.moved, saved.moved, CHANGES_LISTED);
  for (const order of accounts) {
    if (report.sample.length < EXAMPLES) {
      const row = rowFor(tx, order, undefined);
      report.sample.push({ ...order, state: { en: describeState(row, "en"), zh: describeState(row, "zh") } });
    }
    if (!order.customerId) tally(report.withoutOwner, [order.id]);
    if (order.amountsUnclear) tally(report.unclear, [order.id]);
    if (!order.deliveredAt && (order.status === "fulfilled" || order.status === "delivered"))
      report.withoutDeliveryDate += 1;
  }
}
