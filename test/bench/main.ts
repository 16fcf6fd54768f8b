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
  "prompts",
  "chaos",
  "shopify",
  "takeover",
  "cases",
  "path",
  "latency",
  "burst",
  "scale",
  "search",
  "case-search",
  "fuzz",
  "startup",
];

const {
  values,
  positionals: [name, ...args],
} = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
if (!NAMES.includes(name)) {
  console.error(`Usage: npm run bench -- NAME [--json]\nNames: ${NAMES.join(", ")}`);
  process.exit(1);
}
for (const setting of Object.keys(process.env))
  if (/^(?:ANTHROPIC_|SLACK_|STRIPE_|QINGHE_|DATABASE_URL$)/.test(setting)) delete process.env[setting];
process.env.QINGHE_LOG_LEVEL = "error";

execFileSync("npm", ["run", "--silent", "build"], { stdio: ["ignore", 2, 2] });
const { startPostgres } = await import("../support/postgres.ts");
const postgres = await startPostgres();
try {
  const { default: measure } = await import(`./${name}.ts`);
  console.log(JSON.stringify(await measure(postgres.details, ...args), null, values.json ? 0 : 2));
} finally {
  await postgres.stop();
}
