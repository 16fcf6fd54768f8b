import { once } from "node:events";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import type { Result, Task } from "./thread-main.ts";
import type { Vector } from "./vectors.ts";

/** A customer waits for a `question`. `indexing` runs only when none does. */
export type Urgency = "question" | "indexing";

interface Waiting {
  task: Task;
  settle(result: Result): void;
}

const queues: Record<Urgency, Waiting[]> = { question: [], indexing: [] };
// One for the life of the process: the native runtime cannot be loaded into a second thread.
let worker: Worker | undefined;
let draining: Promise<void> | undefined;
let crash: Result | undefined;

export async function encodeOnThread(task: Task, urgency: Urgency): Promise<Vector> {
  const result = await new Promise<Result>((settle) => {
    queues[urgency].push({ task, settle });
    draining ??= drain();
  });
  if ("failure" in result) throw new Error(result.failure);
  return result.vector;
}

/** Drops what waits, and lets the running task end: leaving the process in mid-task would abort it. */
export async function quietThread(): Promise<void> {
  for (const { settle } of Object.values(queues).flatMap((queue) => queue.splice(0))) settle({ failure: "stopped" });
  await draining;
}

async function drain(): Promise<void> {
  worker ??= new Worker(new URL(`./thread-main${extname(import.meta.url)}`, import.meta.url)).on("error", (error) => {
    crash = { failure: String(error) };
  });
  worker.ref();
  const next = (): Waiting | undefined => queues.question.shift() ?? queues.indexing.shift();
  for (let waiting = next(); waiting; waiting = next()) waiting.settle(await perform(worker, waiting.task));
  worker.unref();
  draining = undefined;
}

async function perform(thread: Worker, task: Task): Promise<Result> {
  if (crash) return crash;
  thread.postMessage(task);
  const [result] = await once(thread, "message").catch(() => [crash]);
  return result;
}
