#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packageFile } from "../../core/platform/package-files.ts";
import { addMerchantCommands } from "./usage/merchants.ts";
import { addPrivacyCommands } from "./usage/privacy.ts";
import { addRunCommands } from "./usage/running.ts";
import { addShopifyCommands } from "./usage/shopify.ts";
import { addSupportCommands } from "./usage/support.ts";

// `usage` declares the commands and loads nothing but commander; `commands` holds what each does.
const program = new Command("qinghe")
  .description("A support agent for Slack Connect: cited answers, and refunds that a person approves.")
  .version(JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version)
  .showHelpAfterError("Add --help to see the options.");

for (const add of [addRunCommands, addMerchantCommands, addShopifyCommands, addSupportCommands, addPrivacyCommands])
  add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => {});

await program.parseAsync().catch(async (error: unknown) => {
  process.exitCode = 1;
  const { describeFailure } = await import("./output.ts");
  // Whatever a failed start left open must not keep the process alive.
  process.stderr.write(`qinghe: ${describeFailure(error)}\n`, () => process.stdout.write("", () => process.exit()));
});
