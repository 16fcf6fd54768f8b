import {
  executeSync,
  getNamedType,
  getOperationAST,
  getVariableValues,
  Kind,
  NoDeprecatedCustomRule,
  parse,
  specifiedRules,
  validate,
} from "graphql";
import { mutationsOf } from "./mutations.ts";
import { queriesOf } from "./queries.ts";
import { actualCost, plan, refusal, requestedCost } from "./rules.ts";

const MAX_COST = 1000;
const documents = new Map();

function validated(schema, query) {
  if (!documents.has(query)) {
    const document = parse(query);
    documents.set(query, { document, errors: validate(schema, document, [...specifiedRules, NoDeprecatedCustomRule]) });
  }
  return documents.get(query);
}

const isGranted = (shop, scope) =>
  shop.scopes.includes(scope) || shop.scopes.includes(scope.replace(/^read_/, "write_"));

function scopesFor(field) {
  if (field.extensions.scopes.length > 0) return field.extensions.scopes;
  const type = getNamedType(field.type);
  return (type.name.endsWith("Connection") ? getNamedType(type.getFields().nodes.type) : type).extensions.scopes ?? [];
}

function resolve(source, args, context, info) {
  const { parentType, fieldName } = info;
  const field = parentType.getFields()[fieldName];
  const scopes = scopesFor(field);
  if (scopes.length > 0 && !scopes.some((scope) => isGranted(context.shop, scope)))
    throw refusal("ACCESS_DENIED", `Access denied for ${fieldName} field. Required access: \`${scopes[0]}\`.`);
  if (field.extensions.isProtected && !context.shop.protectedData)
    throw refusal("ACCESS_DENIED", `This app is not approved to use the ${fieldName} field.`);
  const value = source[fieldName];
  if (value === undefined) throw refusal("NOT_MODELLED", `The stand-in lacks ${parentType.name}.${fieldName}.`);
  return typeof value === "function" ? value(args, context, info) : value;
}

/** Everything that Shopify checks before it spends anything. Gives `errors`, or a request that can be run. */
export function prepare(schema, { query, variables: given, operationName }) {
  try {
    const { document, errors } = validated(schema, query);
    if (errors.length > 0) return { errors, fields: [] };
    const operation = getOperationAST(document, operationName);
    const coerced = getVariableValues(schema, operation.variableDefinitions, given ?? {});
    if (coerced.errors) return { errors: coerced.errors, fields: [] };
    const fragments = Object.fromEntries(
      document.definitions
        .filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION)
        .map((each) => [each.name.value, each]),
    );
    const request = { schema, fragments, variables: coerced.coerced };
    const tree = plan(schema.getRootType(operation.operation), operation.selectionSet, request);
    return { schema, document, operation, operationName, given, tree, fields: tree.map(({ name }) => name) };
  } catch (error) {
    return { errors: [{ message: error.message, extensions: error.extensions }], fields: [] };
  }
}

/** The bucket refills by the shop's clock and by the real one, so that a client's real wait counts under either. */
function refill(shop, meter) {
  const maximumAvailable = shop.bucket ?? shop.restoreRate * 20;
  const seconds = Math.max(shop.now() - meter.at, performance.now() - meter.realAt) / 1000;
  const available = Math.min(maximumAvailable, meter.available + seconds * shop.restoreRate);
  Object.assign(meter, { available, maximumAvailable, at: shop.now(), realAt: performance.now() });
}

export function run(shop, meter, request, mishap) {
  const { schema, document, operation, operationName, given, tree } = request;
  refill(shop, meter);
  const requestedQueryCost = requestedCost(tree);
  const cost = (actualQueryCost) => ({
    requestedQueryCost,
    actualQueryCost,
    throttleStatus: {
      maximumAvailable: meter.maximumAvailable,
      currentlyAvailable: Math.floor(meter.available),
      restoreRate: shop.restoreRate,
    },
  });
  const refused = (code, message) => ({ errors: [refusal(code, message)], extensions: { cost: cost(null) } });
  if (requestedQueryCost > MAX_COST)
    return refused("MAX_COST_EXCEEDED", `Query cost is ${requestedQueryCost}, over the limit of ${MAX_COST}.`);
  if (mishap === "throttled") meter.available = Math.min(meter.available, requestedQueryCost - 1);
  if (requestedQueryCost > meter.available) return refused("THROTTLED", "Throttled");

  const context = { shop, search: [], given, mishap };
  const result = executeSync({
    schema,
    document,
    operationName,
    variableValues: given,
    rootValue: operation.operation === "mutation" ? mutationsOf(shop) : queriesOf(shop),
    contextValue: context,
    fieldResolver: resolve,
  });
  // The client under test may swallow errors, and a gap in the stand-in must not pass for Shopify's answer.
  for (const error of result.errors ?? [])
    if ((error.extensions.code ?? "NOT_MODELLED") === "NOT_MODELLED") console.error(error.originalError ?? error);
  const spent = Math.max(1, actualCost(tree, result.data));
  meter.available -= spent;
  shop.costSpent += spent;
  return { ...result, extensions: { cost: cost(spent), ...(context.search.length > 0 && { search: context.search }) } };
}
