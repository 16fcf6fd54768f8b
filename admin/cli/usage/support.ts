import { type Command, Option } from "commander";
import { documentKinds, languages, remedies } from "./choices.ts";
import { lazily, merchantCommand, personCommand, wholeNumber } from "./options.ts";

export function addSupportCommands(program: Command): void {
  personCommand(program, "ask <text...>", "ask the agent as a customer, and wait for its reply")
    .option("--case <id>", "continue this case")
    .action(lazily(async () => (await import("../commands/ask.ts")).askAgent));

  const policy = program.command("policy").description("import and search policies");
  merchantCommand(policy, "import <files...>", "make draft revisions from Word, PDF, Markdown, text, HTML, CSV or XLSX")
    .option("--publish", "publish them at once")
    .addOption(
      new Option(
        "--scheduled <remedy>",
        "with --publish, when an older scheduled revision would undo the change: carry the change into it, cancel it, or keep it",
      ).choices(remedies),
    )
    .option("--staff-only", "for staff to search, and never for customers")
    .option("--replace-draft", "replace a draft that someone saved on the site")
    .option("--dry-run", "show the whole text as it is read, and save nothing")
    .option("--encoding <name>", "the text files' encoding, such as gb18030", "utf-8")
    .action(lazily(async () => (await import("../commands/policies.ts")).importPolicies));
  merchantCommand(
    policy,
    "search [query...]",
    "search the policies in force; with no query, one a line from standard input",
  )
    .option("--staff", "search what is for staff only too")
    .option("--limit <n>", "passages for each query", wholeNumber(1, 1000), 5)
    .action(lazily(async () => (await import("../commands/policies.ts")).search));

  const procedure = program.command("procedure").description("tell the agent how to handle kinds of request");
  merchantCommand(procedure, "import <files...>", "make draft procedures from Markdown or text")
    .option("--publish", "publish them at once")
    .option("--replace-draft", "replace a draft that someone saved on the site")
    .option("--encoding <name>", "the files' encoding, such as gb18030", "utf-8")
    .action(lazily(async () => (await import("../commands/procedures.ts")).importProcedures));
  merchantCommand(procedure, "list", "list the merchant's own procedures").action(
    lazily(async () => (await import("../commands/procedures.ts")).showProcedures),
  );
  merchantCommand(procedure, "retire <name>", "stop following a procedure").action(
    lazily(async () => (await import("../commands/procedures.ts")).retireProcedure),
  );

  const orders = program.command("orders").description("import and list orders");
  merchantCommand(orders, "import <file>", "import orders, customers and Slack links from CSV, XLSX or JSON Lines")
    .option("--dry-run", "check the file and report, but change nothing")
    .option("--encoding <name>", "a text file's encoding, such as gb18030", "utf-8")
    .addOption(new Option("--date-order <order>", "how to read a date like 01/02/2026").choices(["dmy", "mdy"]))
    .option("--mapping <name>", "read it with this saved mapping; without it, the header tells")
    .option("--correct", "trust the file where it takes back a status, a delivery date or a refunded amount")
    .option("--as-of <time>", "when the file was exported, such as 2026-03-31T14:05:00+08:00")
    .action(lazily(async () => (await import("../commands/orders.ts")).importFile));
  merchantCommand(orders, "list", "list every order").action(
    lazily(async () => (await import("../commands/orders.ts")).listOrders),
  );
  orders
    .command("template")
    .description("print a CSV file to fill in")
    .addOption(new Option("--language <language>", "of the headers").choices(languages).default("en"))
    .action(lazily(async () => (await import("../commands/template.ts")).printTemplate));

  const documents = program.command("documents").description("keep invoices and other documents with their orders");
  merchantCommand(
    documents,
    "import <files...>",
    "attach files, or a folder's, to the orders whose numbers are in their names",
  )
    .addOption(new Option("--kind <kind>", "what they all are; without it, each name tells").choices(documentKinds))
    .option("--dry-run", "show what each file matches, but change nothing")
    .action(lazily(async () => (await import("../commands/documents.ts")).importDocuments));

  const catalogue = program.command("catalogue").description("import and list products");
  merchantCommand(catalogue, "import <file>", "import products from our template or Shopify's export, as CSV or XLSX")
    .option("--dry-run", "check the file and report, but change nothing")
    .option("--encoding <name>", "a text file's encoding, such as gb18030", "utf-8")
    .action(lazily(async () => (await import("../commands/catalogue.ts")).importProducts));
  merchantCommand(catalogue, "list", "list every variant").action(
    lazily(async () => (await import("../commands/catalogue.ts")).listProducts),
  );
  catalogue
    .command("template")
    .description("print a CSV file to fill in")
    .addOption(new Option("--language <language>", "of the headers").choices(languages).default("en"))
    .action(lazily(async () => (await import("../commands/catalogue.ts")).printCatalogueTemplate));

  const prices = program.command("prices").description("import accounts' own prices");
  merchantCommand(prices, "import <file>", "read company_id or customer_id, variant_id, price and from_quantity")
    .option("--dry-run", "check the file and report, but change nothing")
    .option("--encoding <name>", "a text file's encoding, such as gb18030", "utf-8")
    .action(lazily(async () => (await import("../commands/catalogue.ts")).importPriceList));

  program
    .command("verify")
    .description("hold approvals against payouts and the provider's records")
    .option("--merchant <id>", "only this merchant")
    .option("--json", "print only JSON")
    .action(lazily(async () => (await import("../commands/refunds.ts")).verifyAll));
  const refunds = program.command("refunds").description("see refunds");
  merchantCommand(refunds, "list", "list refunds that have gone for approval, newest first").action(
    lazily(async () => (await import("../commands/refunds.ts")).listRefunds),
  );
  const actions = program.command("actions").description("see refunds, changes and claims, and record their steps");
  merchantCommand(actions, "list", "list actions of every kind, newest first").action(
    lazily(async () => (await import("../commands/refunds.ts")).listActions),
  );
  merchantCommand(actions, "complete <id>", "record the step that awaits staff, claiming it first if nobody has")
    .requiredOption("--user <slack-id>", "the approver who did it")
    .requiredOption("--task <task>", "the step, as `actions list` gives it: collect, change, credit, pay or place")
    .requiredOption("--reference <text>", "its receipt, or the credit note's number")
    .action(lazily(async () => (await import("../commands/refunds.ts")).completeStep));
}
