import {
  GraphQLError,
  getArgumentValues,
  getDirectiveValues,
  getNamedType,
  isInputObjectType,
  isLeafType,
  Kind,
} from "graphql";

const MAX_PAGE = 250;

export const refusal = (code, message) => new GraphQLError(message, { extensions: { code } });

function checkInput(definition, value) {
  if (value === null || value === undefined) return;
  if (Array.isArray(value)) {
    if (value.length > MAX_PAGE) throw refusal("MAX_INPUT_SIZE_EXCEEDED", `${definition.name} has over 250 entries.`);
    for (const each of value) checkInput(definition, each);
    return;
  }
  const type = getNamedType(definition.type);
  const invalid = () => refusal("INVALID_VARIABLE", `Invalid ${type.name} for ${definition.name}.`);
  if (isInputObjectType(type))
    for (const [name, each] of Object.entries(value)) {
      const field = type.getFields()[name];
      if (field.deprecationReason) throw refusal("DEPRECATED", `${type.name}.${name} is deprecated.`);
      checkInput(field, each);
    }
  if (["Money", "Decimal"].includes(type.name) && !/^-?\d+(?:\.\d+)?$/.test(String(value))) throw invalid();
  if (type.name === "ID") {
    const kind = /^gid:\/\/shopify\/(\w+)\/[\w-]+$/.exec(value)?.[1];
    const allowed = definition.extensions.gidTypes ?? [];
    if (!kind || (allowed.length > 0 && !allowed.includes("Node") && !allowed.includes(kind))) throw invalid();
  }
}

function checkKey(node, { schema, variables }) {
  const directive = getDirectiveValues(schema.getDirective("idempotent"), node, variables);
  const name = node.name.value;
  if (name === "refundCreate" && !directive?.key.trim())
    throw refusal("BAD_REQUEST", "refundCreate needs the @idempotent directive, with a key.");
  if (name !== "refundCreate" && directive) throw refusal("BAD_REQUEST", `${name} does not take @idempotent.`);
}

function isSkipped(node, { schema, variables }) {
  const condition = (name) => getDirectiveValues(schema.getDirective(name), node, variables)?.if;
  return condition("skip") === true || condition("include") === false;
}

/** Refuses what graphql-js would let through, and returns the tree of what the selection is charged for. */
export function plan(parent, selectionSet, request) {
  return selectionSet.selections.flatMap((node) => {
    if (isSkipped(node, request)) return [];
    if (node.kind !== Kind.FIELD) {
      const { typeCondition, selectionSet: inner } = request.fragments[node.name?.value] ?? node;
      return plan(typeCondition ? request.schema.getType(typeCondition.name.value) : parent, inner, request);
    }
    const name = node.name.value;
    if (name.startsWith("__")) return [];
    const field = parent.getFields()[name];
    const args = getArgumentValues(field, node, request.variables);
    for (const arg of field.args) checkInput(arg, args[arg.name]);
    checkKey(node, request);
    const type = getNamedType(field.type);
    if (isLeafType(type) || ["MoneyBag", "MoneyV2", "PageInfo"].includes(type.name)) return [];
    const isConnection = type.name.endsWith("Connection");
    const size = isConnection ? (args.first ?? args.last) : undefined;
    if (isConnection && !(size >= 0 && size <= MAX_PAGE))
      throw refusal("BAD_REQUEST", `${name} needs first or last, of at most ${MAX_PAGE}.`);
    const own = parent.name === "Mutation" ? 10 : isConnection ? 2 : type.name.endsWith("Edge") ? 0 : 1;
    return [{ name, key: node.alias?.value ?? name, own, size, inner: plan(type, node.selectionSet, request) }];
  });
}

// Shopify does not publish this rule. It fits the costs recorded on real stores.
const timesFor = (size) => Math.max(1, Math.floor(2 * Math.log(size)));

export const requestedCost = (fields) =>
  fields.reduce((cost, { own, size, inner }) => cost + own + timesFor(size ?? 1) * requestedCost(inner), 0);

/** The same rule, for what came back. A list counts as its dearest entry. */
export function actualCost(fields, data) {
  let cost = 0;
  for (const { key, own, size, inner } of fields) {
    const values = [data?.[key] ?? []].flat();
    if (values.length === 0) continue;
    const count = size === undefined ? 1 : (values[0][inner[0]?.key]?.length ?? 1);
    cost += own + timesFor(count) * Math.max(...values.map((value) => actualCost(inner, value)));
  }
  return cost;
}
