import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";

const NAMES = [
  "retrieval",
  "questions",
  "retail",
  "import",
  "sweep",
  "procedures",
  "conversations",
  "day",
  "prompts",
  "chaos",
  "shopify",
  "ledger",
  "takeover",
  "cases",
  "path",
  "latency",
  "burst",
  "files",
  "scale",
  "stores",
  "search",
  "embedding",
  "pages",
  "product-search",
  "fuzz",
  "startup",
];

const FLAGS = ["json", "no-model", "model", "lines", "never-closed"];
const NEED_THE_MODEL = ["retrieval", "questions", "conversations", "search", "embedding"];

const {
  values,
  positionals: [name, ...args],
} = parseArgs({
  options: Object.fromEntries(FLAGS.map((flag) => [flag, { type: "boolean" }])),
  allowPositionals: true,
});
const runnable = NAMES.filter((each) => !(values["no-model"] && NEED_THE_MODEL.includes(each)));
const chosen = name !== "tiny" ? [name] : args.length > 0 ? args : runnable;
if (!chosen.every((each) => NAMES.includes(each))) {
  console.error(
    `Usage: npm run bench -- NAME [--json]\n       npm run bench -- tiny [NAME…] [--no-model]\nNames: ${NAMES.join(", ")}`,
  );
  process.exit(1);
}
if (values.model) process.env.DAY_MODEL_URL = process.env.ANTHROPIC_BASE_URL ?? "";
for (const setting of Object.keys(process.env))
  if (/^(?:ANTHROPIC_|SLACK_|STRIPE_|QINGHE_|DATABASE_URL$)/.test(setting)) delete process.env[setting];
process.env.QINGHE_LOG_LEVEL = "error";

execFileSync("npm", ["run", "--silent", "build"], { stdio: ["ignore", 2, 2] });
const { startPostgres } = await import("../support/postgres.ts");
const { stopSearchModel } = await import("../../core/platform/embeddings/search-model.ts");
const postgres = await startPostgres();
try {
  for (const each of chosen) {
    const { default: measure } = await import(`./${each}.ts`);
    if (name === "tiny") console.log(each, JSON.stringify(await measure(postgres.details)));
    else console.log(JSON.stringify(await measure(postgres.details, ...args), null, values.json ? 0 : 2));
    await stopSearchModel();
  }
} finally {
  await postgres.stop();
}
