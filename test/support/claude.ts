import { createHash, randomUUID } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { listen } from "../../admin/cli/listener.ts";
import { claude } from "../../core/agent/claude/client.ts";

// Refuses what the Messages API documents as a 400, so that a request which passes here is well formed.

const cacheControl = z.strictObject({ type: z.literal("ephemeral"), ttl: z.enum(["5m", "1h"]).optional() }).optional();
const textBlock = z.strictObject({
  type: z.literal("text"),
  text: z.string().trim().min(1),
  cache_control: cacheControl,
});
const searchResult = z.strictObject({
  type: z.literal("search_result"),
  source: z.string().min(1),
  title: z.string().min(1),
  content: z.array(textBlock).min(1),
  citations: z.strictObject({ enabled: z.boolean() }).optional(),
  cache_control: cacheControl,
});
const citedText = textBlock.extend({ citations: z.array(z.looseObject({ type: z.string() })).nullish() });
const thinking = z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() });
const toolUse = z.strictObject({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: z.object({}) });
const toolResult = z.strictObject({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  content: z.string().min(1),
  is_error: z.boolean().optional(),
});

const media = (type, mediaTypes, bytesMax) =>
  z.strictObject({
    type: z.literal(type),
    source: z.strictObject({
      type: z.literal("base64"),
      media_type: z.enum(mediaTypes),
      data: z.string().min(1).max(bytesMax),
    }),
  });
const image = media("image", ["image/jpeg", "image/png", "image/gif", "image/webp"], 5 * 1024 * 1024);
const pdf = media("document", ["application/pdf"], 32 * 1024 * 1024);

const message = z.discriminatedUnion("role", [
  z.strictObject({
    role: z.literal("user"),
    content: z.array(z.discriminatedUnion("type", [textBlock, searchResult, toolResult, image, pdf])).min(1),
  }),
  z.strictObject({ role: z.literal("assistant"), content: z.array(z.union([thinking, citedText, toolUse])).min(1) }),
]);

/** Thinking is bound to all that came before it, and must come back. */
const signatureOf = ({ system, tools }, earlier) =>
  createHash("sha256")
    .update(JSON.stringify([system, tools, earlier]))
    .digest("base64");
const keepsItsThinking = (request) =>
  request.messages.every(
    ({ role, content }, at) =>
      role === "user" || content[0].signature === signatureOf(request, request.messages.slice(0, at)),
  );

const blocksOf = ({ messages }) => messages.flatMap(({ content }) => content);
const citing = (request) =>
  blocksOf(request)
    .filter(({ type }) => type === "search_result")
    .map(({ citations }) => citations?.enabled ?? false);

function answersEveryToolUse({ messages }) {
  return messages.every(({ content }, position) => {
    const asked = content.filter(({ type }) => type === "tool_use").map(({ id }) => id);
    const answered = messages[position + 1]?.content.slice(0, asked.length).map(({ tool_use_id }) => tool_use_id) ?? [];
    return asked.every((id) => answered.includes(id));
  });
}

// Strict: temperature, top_p, top_k and the old thinking settings are unknown keys.
const requestSchema = z
  .strictObject({
    model: z.enum(["claude-sonnet-5-6", "claude-opus-5-6", "claude-fable-5-2", "claude-haiku-5-5"]),
    max_tokens: z.int().min(1).max(128_000),
    system: z.array(textBlock).optional(),
    messages: z.array(message).min(1),
    tools: z
      .array(
        z.strictObject({
          name: z.string().regex(/^[\w-]{1,64}$/),
          description: z.string(),
          input_schema: z.looseObject({ type: z.literal("object") }),
        }),
      )
      .optional(),
    tool_choice: z.strictObject({ type: z.enum(["auto", "none"]) }).optional(),
    output_config: z
      .strictObject({
        effort: z.enum(["low", "medium", "high", "xhigh", "max"]).optional(),
        format: z.unknown().optional(),
      })
      .optional(),
  })
  .refine(({ messages }) => messages.at(-1).role === "user", "prefill is not supported")
  .refine(answersEveryToolUse, "each tool_use needs its tool_result first in the next message")
  .refine((request) => new Set(citing(request)).size <= 1, "citations must be enabled on all search results or none")
  .refine(
    (request) => !(request.output_config?.format && citing(request).includes(true)),
    "citations cannot be combined with a format",
  );

export const CLAUDE_KEY = "sk-ant-key-for-tests";

export function writes(text, ...sources) {
  const citations = sources.map((source) => ({
    type: "search_result_location",
    source,
    title: "",
    cited_text: "",
    search_result_index: 0,
    start_block_index: 0,
    end_block_index: 1,
  }));
  return {
    stop_reason: "end_turn",
    content: [{ type: "text", text, citations: sources.length > 0 ? citations : null }],
  };
}

export function calls(name, input = {}) {
  return { stop_reason: "tool_use", content: [{ type: "tool_use", id: `toolu_${randomUUID()}`, name, input }] };
}

const SOURCE_FOR = [
  [/refund|return|cancel|退|取消/i, "quote:"],
  [/where|track|物流|快递|哪/i, "shipment:"],
  [/invoice|发票/i, "invoice:"],
  [/./, "order:"],
];

/** Requests a refund when plainly asked for one, and otherwise repeats the source that fits the question. */
export function diligentModel({ question, sources }) {
  const orders = sources.filter(({ source }) => source.startsWith("order:"));
  const order =
    /\d{3}/.test(question) && (orders.findLast(({ source }) => question.includes(source.slice(6))) ?? orders[0]);
  const kind = order ? SOURCE_FOR.find(([words]) => words.test(question))[1] : "policy:";
  if (kind === "quote:" && !/[?？吗]/.test(question))
    return calls("propose_refund", { order_id: order.source.slice(6) });
  const best =
    sources.find(({ source }) => source.startsWith("missing:")) ??
    sources.find(({ source }) => source.startsWith(kind));
  return best ? writes(best.content[0].text, best.source) : writes("I don't have that information.");
}

/** `model` may be replaced at any time. It returns a message's fields, or a whole Response. */
export async function startClaude(model = diligentModel) {
  const server = await listen("127.0.0.1", 0);
  const stand = {
    model,
    requests: [],
    rejected: [],
    url: server.origin,
    stop: server.close,
    assistant: claude({ apiKey: CLAUDE_KEY, baseURL: server.origin }),
  };
  const error = (c, status, type, text) => {
    stand.rejected.push(text);
    return c.json({ type: "error", error: { type, message: text } }, status);
  };
  server.answerWith(
    new Hono().post("/v1/messages", async (c) => {
      if (c.req.header("authorization") !== `Bearer ${CLAUDE_KEY}`)
        return error(c, 401, "authentication_error", "invalid key");
      if (!c.req.header("anthropic-version"))
        return error(c, 400, "invalid_request_error", "anthropic-version is required");
      const body = await c.req.text();
      const request = JSON.parse(body);
      if (body.split('"cache_control"').length > 5)
        return error(c, 400, "invalid_request_error", "at most 4 cache breakpoints");
      if (body.includes('"nullable":')) return error(c, 400, "invalid_request_error", "nonstandard schema keyword");
      const { error: invalid } = requestSchema.safeParse(request);
      if (invalid) return error(c, 400, "invalid_request_error", z.prettifyError(invalid));
      if (!keepsItsThinking(request))
        return error(c, 400, "invalid_request_error", "thinking is bound to a different conversation");
      stand.requests.push(request);
      const situation = request.messages[0].content.at(-1).text;
      const reply = await stand.model({
        results: blocksOf(request).filter(({ type }) => type === "tool_result"),
        question: situation.split("\n").at(-1),
        situation,
        sources: blocksOf(request).filter(({ type }) => type === "search_result"),
      });
      if (reply instanceof Response) return reply;
      const usage = {
        input_tokens: Math.ceil(
          blocksOf(request).reduce(
            (size, { source }) => size + (source?.data ? 4800 - source.data.length : 0),
            body.length,
          ) / 3,
        ),
        output_tokens: 60,
        cache_creation_input_tokens: null,
        cache_read_input_tokens: null,
      };
      const thought = { type: "thinking", thinking: "", signature: signatureOf(request, request.messages) };
      return c.json({
        id: "msg_1",
        type: "message",
        role: "assistant",
        model: request.model,
        usage,
        ...reply,
        content: [thought, ...reply.content],
      });
    }),
  );
  return stand;
}
