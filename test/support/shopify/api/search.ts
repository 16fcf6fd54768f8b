import { booksOf } from "../model/books.ts";
import { numberOf } from "../model/values.ts";

const COMPARISONS = {
  "": (a, b) => a === b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
};

/** What the search index holds: a change shows only after the lag, and a new record not at all until then. */
export const indexedAt = (shop, record) =>
  shop.searchLagMs === 0 || record.updatedAt <= shop.now() - shop.searchLagMs
    ? record.updatedAt
    : record.earlierUpdatedAt;

const FIELDS = {
  id: (record) => numberOf(record.id),
  updated_at: (record, shop) => indexedAt(shop, record),
  created_at: (record) => record.createdAt,
  processed_at: (record) => record.createdAt,
  name: (record) => [record.name, record.name?.replace("#", "")],
  email: (record) => record.email,
  tag: (record) => record.tags,
  po_number: (record) => record.poNumber,
  sku: (record) => record.sku ?? (record.lines ?? record.variants).map(({ sku }) => sku),
  test: (record) => record.test,
  status: (record) => ["any", record.status ?? (record.cancelledAt ? "cancelled" : "open")],
  financial_status: (record) => booksOf(record).financialStatus,
};

function term(token, shop, warnings) {
  const [, not, field, operator, quote, text] = /^(-?)(?:(\w+):([<>]=?|))?(['"]?)(.*)\4$/.exec(token);
  const read = FIELDS[field ?? "name"];
  if (!read) {
    warnings.push({ field, message: "Invalid search field for this query." });
    return () => true;
  }
  const isTime = field?.endsWith("_at");
  // Without quotes, a time silently becomes the start of its day.
  const wanted = isTime ? Date.parse(quote ? text : text.slice(0, 10)) : field === "id" ? Number(text) : undefined;
  const matches = (value) =>
    wanted === undefined ? String(value).toLowerCase() === text.toLowerCase() : COMPARISONS[operator](value, wanted);
  return (record) => [read(record, shop)].flat().some(matches) !== Boolean(not);
}

/** Terms, brackets, AND and OR. As at Shopify, OR binds tighter. */
function parse(tokens, termOf) {
  const groups = [];
  for (let token = tokens.shift(), isOr = false; token && token !== ")"; token = tokens.shift()) {
    if (!["AND", "OR"].includes(token)) {
      const test = token === "(" ? parse(tokens, termOf) : termOf(token);
      if (isOr) groups.at(-1).push(test);
      else groups.push([test]);
    }
    isOr = token === "OR";
  }
  return (record) => groups.every((group) => group.some((test) => test(record)));
}

export function search(records, query, { shop, search: reports }, info) {
  if (!query) return records;
  const warnings = [];
  const tokens = query.match(/[()]|(?:[^\s()'"]|'[^']*'|"[^"]*")+/g) ?? [];
  const matches = parse(tokens, (token) => term(token, shop, warnings));
  if (warnings.length > 0) reports.push({ path: [info.fieldName], query, warnings });
  return records.filter((record) => indexedAt(shop, record) !== undefined && matches(record));
}
