import { createReadStream, statSync } from "node:fs";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import { stringify } from "csv-stringify/sync";
import { gt } from "drizzle-orm";
import { z } from "zod";
import { withRefunded } from "../../../core/actions/refund/refunded-so-far.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import type { DateOrder } from "../../../core/shop/import/cells.ts";
import { describeImport, importOrders } from "../../../core/shop/import/import-orders.ts";
import { templateRows } from "../../../core/shop/import/own-layout.ts";
import { orders } from "../../../core/shop/tables.ts";
import { InputError, parseInput } from "../../../core/values/input-error.ts";
import { LANGUAGES, type Language } from "../../../core/values/language.ts";
import { formatMoney } from "../../../core/values/money.ts";
import { importWords } from "../../../core/wording/imports.ts";
import { type MerchantOptions, merchantCommand } from "../options.ts";
import { print, report } from "../output.ts";
import { withStore } from "../session.ts";

interface Options extends MerchantOptions {
  dryRun?: boolean;
  encoding: string;
  dateOrder?: DateOrder;
  asOf?: string;
}

const PAGE = 2000;

export function addOrderCommands(program: Command): void {
  const group = program.command("orders").description("import and list orders");
  merchantCommand(group, "import <file>", "import orders, customers and Slack links from CSV, XLSX or JSON Lines")
    .option("--dry-run", "check the file and report, but change nothing")
    .option("--encoding <name>", "a text file's encoding, such as gb18030", "utf-8")
    .addOption(new Option("--date-order <order>", "how to read a date like 01/02/2026").choices(["dmy", "mdy"]))
    .option("--as-of <time>", "when the file was exported, such as 2026-03-31T14:05:00+08:00")
    .action(importFile);
  merchantCommand(group, "list", "list every order").action(list);
  group
    .command("template")
    .description("print a CSV file to fill in")
    .addOption(new Option("--language <language>", "of the headers").choices(LANGUAGES).default("en"))
    .action(
      ({ language }: { language: Language }) =>
        void process.stdout.write(stringify(templateRows(language), { bom: true })),
    );
}

async function importFile(path: string, { merchant, json, asOf, ...options }: Options): Promise<void> {
  if (statSync(path).isDirectory()) throw new InputError("this is a folder; name a file").at(path);
  const file = { name: basename(path), size: statSync(path).size, open: () => createReadStream(path) };
  const exported = parseInput(z.object({ "--as-of": z.iso.datetime({ offset: true }).optional() }), {
    "--as-of": asOf,
  })["--as-of"];
  const onProgress = (stage: string, count: number): void => {
    if (count > 0 && count % 20_000 === 0)
      console.error(`${count.toLocaleString("en")} ${stage === "read" ? "rows read" : "orders checked and saved"}…`);
  };
  await withStore(async (store) => {
    const result = await importOrders(store, "cli", merchant, file, {
      ...options,
      asOf: exported ? new Date(exported) : undefined,
      onProgress,
    });
    const { settings } = await store.within(merchant, currentMerchant);
    const notes = [
      ...describeImport(result, "en"),
      ...(settings.provider ? [] : [importWords.en.noProvider]),
      ...(options.dryRun ? ["This was a dry run: nothing was changed."] : []),
    ];
    report({ json }, { ...result, notes }, notes.join("\n"));
  });
}

/** A page at a time, so that a million orders never sit in memory. */
function list({ merchant, json }: MerchantOptions): Promise<void> {
  return withStore(async (store) => {
    await store.within(merchant, currentMerchant);
    for (let after = ""; ; ) {
      const page = await store.within(merchant, async (tx) =>
        withRefunded(tx, await tx.select().from(orders).where(gt(orders.id, after)).orderBy(orders.id).limit(PAGE)),
      );
      const lines = page.map(({ id, customerId: customer, status, currency, totalMinor, refundedMinor, items }) =>
        json
          ? JSON.stringify({
              id,
              customer,
              status,
              currency,
              total_minor: totalMinor,
              refunded_minor: refundedMinor,
              items: items.map(({ name, quantity }) => ({ name, quantity })),
            })
          : [
              id,
              customer ?? "(no owner)",
              status,
              formatMoney(totalMinor, currency),
              `refunded ${formatMoney(refundedMinor, currency)}`,
            ].join("\t"),
      );
      const isLast = page.length < PAGE;
      const opening = after ? (page.length > 0 ? "," : "") : "[";
      if (json)
        await new Promise((resolve) =>
          process.stdout.write(`${opening}${lines.join()}${isLast ? "]\n" : ""}`, resolve),
        );
      else print(lines.join("\n"));
      if (isLast) return;
      after = page.at(-1)?.id ?? "";
    }
  });
}
