import { readdirSync, readFileSync } from "node:fs";
import { dirname, posix } from "node:path";
import { expect, test } from "vitest";

const FLOORS = [
  "worker.ts",
  "privacy",
  "reports",
  "agent",
  "actions approvals connectors",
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
  const floorOf = (path) => FLOORS.findIndex((floor) => floor.split(" ").includes(path.split("/")[1]));
  const within = imports.filter(({ from, to }) => from.startsWith("core/") && to.startsWith("core/"));
  expect(within.length).toBeGreaterThan(100);
  expect(within.filter(({ from, to }) => floorOf(from) < 0 || floorOf(to) < floorOf(from))).toEqual([]);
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
