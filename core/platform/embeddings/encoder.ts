import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import onnx, { type Session } from "onnxruntime-node";
import { type Bert, bertSchema, encoderGraph, inputRows } from "./bert.ts";
import { tokenizerOf } from "./tokenizer.ts";
import { meanOf, type Vector } from "./vectors.ts";
import { Weights } from "./weights.ts";

/** The default model was trained on no more. */
const TOKENS_MAX = 128;
/** Added to the attention between two tokens, it leaves none. */
const UNSEEN = -1e9;

export type Encoder = (texts: string[]) => Promise<Vector[]>;

/** Loading and encoding both block, so this belongs on a thread of its own. */
export async function loadEncoder(folder: string): Promise<Encoder> {
  const json = (name: string): object => {
    try {
      return JSON.parse(readFileSync(join(folder, name), "utf8"));
    } catch {
      throw new Error(`${name} is not JSON`);
    }
  };
  const bert = bertSchema.safeParse(json("config.json")).data;
  if (!bert) throw new Error("config.json does not describe a BERT model");
  const weights = new Weights(join(folder, "model.safetensors"));
  const session = await openSession(folder, bert, weights);
  const tokenizer = tokenizerOf(json("tokenizer.json"));
  const limit = Math.min(TOKENS_MAX, bert.max_position_embeddings);
  const width = bert.hidden_size;

  // One short text spends most of its time fetching the weights. So several run end to end, blind to each other.
  return async (texts) => {
    let count = 0;
    const spans = texts.map((text) => {
      const { ids } = tokenizer.encode(text);
      // The closing token stays when the rest is cut.
      const tokens = [...ids.slice(0, -1).slice(0, limit - 1), ...ids.slice(-1)];
      count += tokens.length;
      return { tokens, start: count - tokens.length, end: count };
    });
    const [rows, apart] = [new Float32Array(count * width), new Float32Array(count * count).fill(UNSEEN)];
    for (const { tokens, start, end } of spans) {
      rows.set(inputRows(weights, tokens), start * width);
      for (let at = start; at < end; at++) apart.fill(0, at * count + start, at * count + end);
    }
    const outputs = await session.run({
      rows: new onnx.Tensor("float32", rows, [count, width]),
      apart: new onnx.Tensor("float32", apart, [count, count]),
    });
    const states = Object.values(outputs)[0]?.data as Float32Array;
    const stateAt = (at: number): Float32Array => states.subarray(at * width, (at + 1) * width);
    const vectors = spans.map(({ tokens, start }) => meanOf(tokens.map((_, at) => stateAt(start + at))));
    if (!vectors.every((vector) => vector.every(Number.isFinite)))
      throw new Error("model.safetensors holds values that are not numbers");
    return vectors;
  };
}

/** The runtime looks for weights only beside a graph's file, and the model's own folder may be read-only. */
async function openSession(folder: string, bert: Bert, weights: Weights): Promise<Session> {
  const scratch = mkdtempSync(join(tmpdir(), "qinghe-model-"));
  try {
    const graph = join(scratch, "graph.onnx");
    symlinkSync(folder, join(scratch, "model"), "junction");
    writeFileSync(graph, encoderGraph(bert, weights, "model/model.safetensors"));
    return await onnx.InferenceSession.create(graph, { intraOpNumThreads: 1, logSeverityLevel: 4 });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
