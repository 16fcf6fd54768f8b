import type { Command } from "commander";
import { ne } from "drizzle-orm";
import { approvalWords } from "../../../core/language/approvals.ts";
import { formatMoney } from "../../../core/language/money.ts";
import { readRefunds, receiptOf, refundJson } from "../../../core/refunds/records.ts";
import { proposals } from "../../../core/refunds/tables.ts";
import { type MerchantOptions, merchantCommand } from "../options.ts";
import { print, printJson } from "../output.ts";
import { asMerchant } from "../session.ts";

export function addRefundCommands(program: Command): void {
  merchantCommand(
    program.command("refunds").description("see refunds"),
    "list",
    "list refunds that have gone for approval, newest first",
  ).action(async ({ merchant, json }: MerchantOptions) => {
    const refunds = await asMerchant(merchant, (tx) => readRefunds(tx, ne(proposals.status, "waiting_return")));
    if (json) return printJson(refunds.map(refundJson));
    for (const refund of refunds) {
      const receipt = receiptOf(refund);
      const paid = receipt ? approvalWords.en.receipt(receipt.id, receipt.simulated) : "";
      print(
        [refund.id, refund.orderId, refund.status, formatMoney(refund.amountMinor, refund.currency), paid].join("\t"),
      );
    }
  });
}
