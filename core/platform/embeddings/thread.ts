import { once } from "node:events";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import type { Result, Task } from "./thread-main.ts";
import type { Vector } from "./vectors.ts";

/** A customer waits for a `question`. `indexing` runs only when none does. */
export type Urgency = "question" | "indexing";

type Model = Omit<Task, "texts">;

interface Waiting {
  model: Model;
  text: string;
  resolve(vector: Vector): void;
  reject(error: Error): void;
}

/** About 130 tokens in either language. A longer batch is no quicker for each token, and a question waits behind it. */
const BATCH_BYTES = 550;
/** Left to itself, the thread sets aside 48 MB for short-lived objects. */
const LIMITS = { maxYoungGenerationSizeMb: 4 };

const queues: Record<Urgency, Waiting[]> = { question: [], indexing: [] };
// One for the life of the process: the native runtime cannot be loaded into a second thread.
let worker: Worker | undefined;
let draining: Promise<void> | undefined;
let crash: Result | undefined;

export function encodeOnThread({ folder, modelId }: Model, text: string, urgency: Urgency): Promise<Vector> {
  return new Promise((resolve, reject) => {
    queues[urgency].push({ model: { folder, modelId }, text, resolve, reject });
    draining ??= drain();
  });
}

/** Drops what waits, and lets the running task end: leaving the process in mid-task would abort it. */
export async function quietThread(): Promise<void> {
  for (const { reject } of Object.values(queues).flatMap((queue) => queue.splice(0))) reject(new Error("stopped"));
  await draining;
}

async function drain(): Promise<void> {
  const main = new URL(`./thread-main${extname(import.meta.url)}`, import.meta.url);
  worker ??= new Worker(main, { resourceLimits: LIMITS }).on("error", (error) => {
    crash = { failure: String(error) };
  });
  worker.ref();
  for (let batch = nextBatch(); batch[0]; batch = nextBatch()) {
    const result = await perform(worker, { ...batch[0].model, texts: batch.map(({ text }) => text) });
    for (const [position, { resolve, reject }] of batch.entries())
      if ("failure" in result) reject(new Error(result.failure));
      else resolve(result.vectors[position] as Vector);
  }
  worker.unref();
  draining = undefined;
}

function nextBatch(): Waiting[] {
  const queue = queues.question.length > 0 ? queues.question : queues.indexing;
  let bytes = 0;
  const end = queue.findIndex(({ model, text }, position) => {
    // Even an empty text has an opening and a closing token.
    bytes += Buffer.byteLength(text) + 8;
    return position > 0 && (bytes > BATCH_BYTES || model.modelId !== queue[0]?.model.modelId);
  });
  return queue.splice(0, end < 0 ? queue.length : end);
}

async function perform(thread: Worker, task: Task): Promise<Result> {
  if (crash) return crash;
  thread.postMessage(task);
  const [result] = await once(thread, "message").catch(() => [crash]);
  return result;
}
