import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import onnx from "onnxruntime-node";
import { bertSchema, encoderGraph, inputRows } from "./bert.ts";
import { unit, type Vector } from "./vectors.ts";
import { Weights } from "./weights.ts";

/** The default model was trained on no more. */
const TOKENS_MAX = 128;

export type Encoder = (text: string) => Promise<Vector>;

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
  const session = await onnx.InferenceSession.create(encoderGraph(bert, weights), {
    intraOpNumThreads: 1,
    logSeverityLevel: 4,
  });
  const tokenizer = new Tokenizer(json("tokenizer.json"), {});
  const limit = Math.min(TOKENS_MAX, bert.max_position_embeddings);

  return async (text) => {
    const { ids } = tokenizer.encode(text);
    // The closing token stays when the rest is cut.
    const tokens = [...ids.slice(0, -1).slice(0, limit - 1), ...ids.slice(-1)];
    const input = new onnx.Tensor("float32", inputRows(weights, tokens), [tokens.length, bert.hidden_size]);
    const [mean] = Object.values(await session.run({ input }));
    const vector = unit(mean?.data as Float32Array);
    if (!vector.every(Number.isFinite)) throw new Error("model.safetensors holds values that are not numbers");
    return vector;
  };
}
