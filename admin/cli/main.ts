#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packageFile } from "../../core/platform/package-files.ts";
import { addAskCommand } from "./commands/ask.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addEvalCommand } from "./commands/eval.ts";
import { addInitCommand } from "./commands/init.ts";
import { addMerchantCommands } from "./commands/merchants.ts";
import { addOrderCommands } from "./commands/orders.ts";
import { addPolicyCommands } from "./commands/policies.ts";
import { addPrivacyCommands } from "./commands/privacy.ts";
import { addRefundCommands } from "./commands/refunds.ts";
import { addRunCommands } from "./commands/run.ts";
import { describeFailure } from "./output.ts";

const program = new Command("qinghe")
  .description("A support agent for Slack Connect: cited answers, and refunds that a person approves.")
  .version(JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version)
  .showHelpAfterError("Add --help to see the options.");

for (const add of [
  addInitCommand,
  addRunCommands,
  addDoctorCommand,
  addEvalCommand,
  addMerchantCommands,
  addAskCommand,
  addPolicyCommands,
  addOrderCommands,
  addRefundCommands,
  addPrivacyCommands,
])
  add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => {});

await program.parseAsync().catch((error: unknown) => {
  process.exitCode = 1;
  // Whatever a failed start left open must not keep the process alive.
  process.stderr.write(`qinghe: ${describeFailure(error)}\n`, () => process.stdout.write("", () => process.exit()));
});
