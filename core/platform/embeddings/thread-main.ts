import { parentPort } from "node:worker_threads";
import type { Encoder } from "./encoder.ts";
import type { Vector } from "./vectors.ts";

export interface Task {
  folder: string;
  modelId: string;
  texts: string[];
}

export type Result = { vectors: Vector[] } | { failure: string };

let loaded: { modelId: string; encode: Encoder } | undefined;

async function perform({ folder, modelId, texts }: Task): Promise<Result> {
  try {
    // Imported here so that a system with no build of the runtime gets a failure like any other.
    const { loadEncoder } = await import("./encoder.ts");
    if (loaded?.modelId !== modelId) loaded = { modelId, encode: await loadEncoder(folder) };
    return { vectors: await loaded.encode(texts) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

parentPort?.on("message", async (task: Task) => parentPort?.postMessage(await perform(task)));
