import { readdirSync, readFileSync } from "node:fs";
import { dirname, posix } from "node:path";
import { expect, test } from "vitest";

const FLOORS = [
  "worker.ts",
  "privacy",
  "reports",
  "evals",
  "agent",
  "presses",
  "actions",
  "approvals",
  "files",
  "connectors",
  "cases",
  "procedures",
  "policies",
  "shop",
  "customers",
  "merchants",
  "platform",
  "wording",
  "values",
];

const sources = ["admin", "bot", "core"].flatMap((top) =>
  readdirSync(top, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => `${top}/${path}`),
);

const imports = sources.flatMap((from) =>
  [...readFileSync(from, "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, target]) => ({
    from,
    to: target.startsWith(".") ? posix.join(dirname(from), target) : target,
  })),
);

const offending = (from, to) => imports.filter((each) => from.test(each.from) && to.test(each.to));

test("a core folder imports only the floors below it", () => {
  const floorOf = (path) => FLOORS.indexOf(path.split("/")[1]);
  const within = imports.filter(({ from, to }) => from.startsWith("core/") && to.startsWith("core/"));
  expect(within.length).toBeGreaterThan(100);
  expect(within.filter(({ from, to }) => floorOf(from) < 0 || floorOf(to) < floorOf(from))).toEqual([]);
});

test("nothing outside the offline assistant's folder imports its parts", () => {
  const entering = offending(/^(?!core\/agent\/offline\/)/, /^core\/agent\/offline\//);
  expect([...new Set(entering.map(({ to }) => to))]).toEqual(["core/agent/offline/assistant.ts"]);
});

test("core knows neither Slack's API nor HTTP routes", () => {
  expect(offending(/^core\//, /^(?:bot\/|admin\/|@slack\/|hono|@hono\/)/)).toEqual([]);
});

test("the bot, the site and the API never import each other", () => {
  expect(offending(/^bot\//, /^admin\//)).toEqual([]);
  expect(offending(/^admin\/site\//, /^(?:bot\/|admin\/(?!site))/)).toEqual([]);
  expect(offending(/^admin\/api\//, /^(?:bot\/|admin\/(?!api))/)).toEqual([]);
});

test("the simulated Slack and the bot share no code", () => {
  expect(offending(/^bot\/workspace\//, /^(?:core\/|bot\/(?!workspace))/)).toEqual([]);
  expect(offending(/^bot\/(?!workspace)/, /^bot\/workspace/)).toEqual([]);
});

test("the site, the API, the CLI and the bot call verbs and named queries, and build none of their own", () => {
  // The demo seeds and resets its own database, and the site's sign-in tables are no part of core.
  const outside = /^(?!admin\/demo\/|admin\/site\/auth\/)(?:admin|bot)\//;
  const query = /\b(?:tx|db)\s*\.(?:select\w*|insert|update|delete|execute|alongside|\$count|\$client)\b/;
  const querying = sources.filter((path) => query.test(readFileSync(path, "utf8")));
  expect(querying).toContain("core/cases/cases.ts");
  expect(querying.filter((path) => outside.test(path))).toEqual([]);
  expect(offending(outside, /^(?:drizzle-orm|postgres$|pg$|core\/platform\/db\/statements)/)).toEqual([]);
  expect(offending(/^admin\/site\/auth\//, /^core\/.*tables\.ts$/)).toEqual([]);
});

test("the floors above connectors ask the order's shop, and never name Shopify", () => {
  const above = FLOORS.slice(0, FLOORS.indexOf("connectors"));
  const files = sources.filter((path) => path.startsWith("core/") && above.includes(path.split("/")[1]));
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((path) => /shopify/i.test(readFileSync(path, "utf8")))).toEqual([]);
});

test("a kind of action is reached through the list of kinds, and the floors above never branch on it", () => {
  const outside = /^(?!core\/actions\/order\/|core\/wording\/)/;
  expect(offending(outside, /^core\/(?:actions\/order|wording\/new-orders)\//)).toEqual([
    // The page on which staff enter one is the kind's own.
    { from: "admin/site/cases/new-order.tsx", to: "core/actions/order/by-staff.ts" },
    { from: "core/actions/kinds.ts", to: "core/actions/order/kind.ts" },
  ]);
  const naming = (name) => sources.filter((path) => outside.test(path) && name.test(readFileSync(path, "utf8")));
  const branch = /(?:[rR]equest\w*\??\.kind|actionKind)(?:,| [!=]==) "order"|\b(?:OrderRequest|BLANK_ORDER)\b/;
  // Buttons store its request, so that shape is declared below them.
  expect(naming(branch)).toEqual(["core/shop/order-request.ts"]);
  // Its right and threshold are stored and set like any other, and only the kind says that they are its own.
  const readers = naming(/approve_orders|twoOrderApprovers/).filter((path) => /^(?:core|bot)\//.test(path));
  expect(readers.filter((path) => !path.startsWith("core/merchants/"))).toEqual([]);
  expect(naming(/"approve", "approve_orders"/).filter((path) => path.startsWith("admin/site/"))).toEqual([]);
  // The offline assistant calls tools by name, as a model does.
  expect(naming(/propose_order|give_quote/).filter((path) => !path.startsWith("core/agent/offline/"))).toEqual([]);
});
