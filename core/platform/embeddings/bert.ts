import { z } from "zod";
import { OnnxGraph } from "./onnx-graph.ts";
import type { Weights } from "./weights.ts";

export const bertSchema = z.object({
  model_type: z.literal("bert"),
  hidden_act: z.literal("gelu"),
  hidden_size: z.int().positive(),
  num_attention_heads: z.int().positive(),
  num_hidden_layers: z.int().positive(),
  max_position_embeddings: z.int().positive(),
  layer_norm_eps: z.number(),
});

export type Bert = z.infer<typeof bertSchema>;

/**
 * BERT's encoder, from `rows`, one for each token, to its output for each. `apart` is added to the attention between
 * each two tokens. It is built from the publisher's own weights, so that no converted copy has to be found or trusted.
 */
export function encoderGraph(bert: Bert, weights: Weights, location: string): Uint8Array {
  const graph = new OnnxGraph();
  const headSize = bert.hidden_size / bert.num_attention_heads;
  const scalar = (value: number): string => graph.constant(Float32Array.of(value), []);
  const row = (name: string): string => graph.constant(weights.values(name));
  const matrix = (name: string): string => graph.stored({ location, ...weights.locate(name) });
  const add = (a: string, b: string): string => graph.step("Add", [a, b]);
  const multiply = (a: string, b: string): string => graph.step("Mul", [a, b]);
  const reshape = (x: string, shape: number[]): string =>
    graph.step("Reshape", [x, graph.constant(BigInt64Array.from(shape, BigInt))]);
  const normalize = (x: string, name: string): string =>
    graph.step("LayerNormalization", [x, row(`${name}.LayerNorm.weight`), row(`${name}.LayerNorm.bias`)], {
      epsilon: bert.layer_norm_eps,
    });
  const dense = (x: string, name: string): string =>
    graph.step("Gemm", [x, matrix(`${name}.weight`), row(`${name}.bias`)], { transB: 1n });
  const gelu = (x: string): string =>
    multiply(multiply(x, add(graph.step("Erf", [graph.step("Div", [x, scalar(Math.SQRT2)])]), scalar(1))), scalar(0.5));
  const attend = (x: string, name: string): string => {
    const byHead = (part: string, perm: number[]): string =>
      graph.step("Transpose", [reshape(dense(x, `${name}.${part}`), [-1, bert.num_attention_heads, headSize])], {
        perm,
      });
    const likeness = graph.step("MatMul", [byHead("query", [1, 0, 2]), byHead("key", [1, 2, 0])]);
    const attention = graph.step("Softmax", [add(multiply(likeness, scalar(headSize ** -0.5)), "apart")]);
    const heads = graph.step("MatMul", [attention, byHead("value", [1, 0, 2])]);
    return reshape(graph.step("Transpose", [heads], { perm: [1, 0, 2] }), [-1, bert.hidden_size]);
  };

  let state = normalize("rows", "embeddings");
  for (let number = 0; number < bert.num_hidden_layers; number++) {
    const layer = `encoder.layer.${number}`;
    const attended = dense(attend(state, `${layer}.attention.self`), `${layer}.attention.output.dense`);
    state = normalize(add(state, attended), `${layer}.attention.output`);
    const widened = gelu(dense(state, `${layer}.intermediate.dense`));
    state = normalize(add(state, dense(widened, `${layer}.output.dense`)), `${layer}.output`);
  }
  return graph.finish(["rows", "apart"], state);
}

/** What the encoder starts from: each token's row, plus its place's, plus that of the first segment. */
export function inputRows(weights: Weights, tokens: number[]): Float32Array {
  const table = (name: string, rows: number[]): Float32Array =>
    weights.rows(`embeddings.${name}_embeddings.weight`, rows);
  const places = table("position", [...tokens.keys()]);
  const segment = table("token_type", [0]);
  return table("word", tokens).map((value, at) => value + (places[at] ?? 0) + (segment[at % segment.length] ?? 0));
}
