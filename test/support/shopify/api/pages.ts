import { numberOf } from "../model/values.ts";
import { refusal } from "./rules.ts";

const MAX_PAGED = 25_000;
const encode = (place) => Buffer.from(JSON.stringify(place)).toString("base64url");

function decode(cursor) {
  try {
    const [value, id, passed] = JSON.parse(Buffer.from(cursor, "base64url").toString());
    return { place: [value, id], passed };
  } catch {
    throw refusal("BAD_REQUEST", "Invalid cursor for current pagination sort.");
  }
}

/** One page. A cursor holds a sort value and an id, so a record that changes meanwhile moves and none is skipped. */
export function page(records, { first, last, after, before, reverse }, view, sortValue = () => 0) {
  const isBackwards = first === undefined || first === null;
  const direction = Boolean(reverse) === isBackwards ? 1 : -1;
  const compare = (a, b) => direction * (a[0] - b[0] || a[1] - b[1]);
  const cursor = isBackwards ? before : after;
  const { place: start, passed } = cursor ? decode(cursor) : { passed: 0 };
  if (passed >= MAX_PAGED) throw refusal("BAD_REQUEST", "Paging stops at 25,000 objects.");
  const rest = records
    .map((record, index) => ({ record, place: [sortValue(record), record.id ? numberOf(record.id) : index] }))
    .filter(({ place }) => !start || compare(place, start) > 0)
    .sort((a, b) => compare(a.place, b.place));
  const edges = rest
    .slice(0, first ?? last)
    .map(({ record, place }, index) => ({ node: view(record), cursor: encode([...place, passed + index + 1]) }));
  const [hasMore, hasEarlier] = [rest.length > edges.length, Boolean(cursor)];
  if (isBackwards) edges.reverse();
  return {
    edges,
    nodes: edges.map(({ node }) => node),
    pageInfo: {
      hasNextPage: isBackwards ? hasEarlier : hasMore,
      hasPreviousPage: isBackwards ? hasMore : hasEarlier,
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
  };
}

export const connection =
  (records, view = (record) => record) =>
  (args) =>
    page(records, args, view);

/** `first` cuts a plain list, with no sign that there is more. */
export const list =
  (records, view = (record) => record) =>
  ({ first }) =>
    records.slice(0, first ?? undefined).map(view);
