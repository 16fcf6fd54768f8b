import { type Command, Option } from "commander";
import { lazily, merchantCommand, wholeNumber } from "./options.ts";

const port = wholeNumber(0, 65_535);

export function addRunCommands(program: Command): void {
  program
    .command("init")
    .description("write a config file and fresh encryption keys to QINGHE_DATA_DIR")
    .action(lazily(async () => (await import("../commands/init.ts")).init));
  program
    .command("demo")
    .description("run the seeded demo on this machine, with a simulated Slack")
    .option("--port <n>", "the port; 0 picks a free one", port, 3000)
    .option("--reset", "delete the demo's data and seed it afresh", false)
    .action(lazily(async () => (await import("../commands/demo.ts")).demo));
  withMetricsOptions(program.command("serve"))
    .description("serve Slack's events, the site and the API, with one worker; in an empty folder, set itself up")
    .option("--port <n>", "the port", port, 3000)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .addOption(
      new Option(
        "--simulate-slack [accounts]",
        "also run a simulated Slack on this machine, with so many shared channels",
      )
        .preset("6")
        .argParser(wholeNumber(1, 100)),
    )
    .option("--no-worker", "leave the jobs to separate workers")
    .action(lazily(async () => (await import("../commands/serve.ts")).serve));
  withMetricsOptions(program.command("worker"))
    .description("run jobs; start as many as you need")
    .action(lazily(async () => (await import("../commands/serve.ts")).work));
  program
    .command("migrate")
    .description("bring the database up to date")
    .action(lazily(async () => (await import("../commands/migrate.ts")).migrateDatabase));
  program
    .command("doctor")
    .description("check the database, keys, Slack, the model and the payment provider")
    .action(lazily(async () => (await import("../commands/doctor.ts")).doctor));
  merchantCommand(program, "live-check", "try Slack, Claude, Stripe and Shopify with your credentials; moves no money")
    .requiredOption("--channel <id>", "a private channel for one test card")
    .action(lazily(async () => (await import("../commands/live-check.ts")).liveCheck));
  merchantCommand(
    program,
    "eval [file]",
    "run scenarios with no lasting effect; by default the bundled ones, which suit the demo",
  )
    .option("--repeat <k>", "runs of each scenario, all of which must pass", wholeNumber(1, 100), 1)
    .action(lazily(async () => (await import("../commands/eval.ts")).runScenarios));
}

function withMetricsOptions(command: Command): Command {
  return command
    .option("--metrics-port <n>", "serve Prometheus metrics on this port of their own", port)
    .option("--metrics-host <address>", "the address for metrics; keep it private", "127.0.0.1");
}
