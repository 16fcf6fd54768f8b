import { z } from "zod";
import { operations } from "./operations.ts";

function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type === "date") Object.assign(jsonSchema, { type: "string", format: "date-time" });
    },
  });
}

const asJson = (schema: unknown): object => ({ content: { "application/json": { schema } } });

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  const failure = (description: string): object => ({
    description,
    ...asJson(jsonSchemaOf(z.object({ error: z.string() }), "output")),
  });
  for (const { method, path, summary, input, output } of operations) {
    const given = jsonSchemaOf(input, "input");
    const fields = Object.entries(given.properties ?? {});
    const inPath = path.includes(":id") ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }] : [];
    const inQuery = method === "get" ? fields.map(([name, schema]) => ({ name, in: "query", schema })) : [];
    const key = path.replace(":id", "{id}");
    paths[key] = {
      ...paths[key],
      [method]: {
        summary,
        parameters: [...inPath, ...inQuery],
        ...(method !== "get" && fields.length > 0 && { requestBody: { required: true, ...asJson(given) } }),
        responses: {
          200: { description: "Done", ...asJson(jsonSchemaOf(output, "output")) },
          400: failure("Refused; nothing changed"),
          401: failure("The key is missing, wrong or revoked"),
          404: failure("Not found"),
        },
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Qinghe",
      version: "1",
      description: "Amounts are integers in the currency's minor unit. Times are ISO 8601 with an offset.",
    },
    servers: [{ url: "/api/v1" }],
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: "http", scheme: "bearer" } } },
    paths,
  };
}
