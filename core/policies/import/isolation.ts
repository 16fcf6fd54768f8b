import { fork } from "node:child_process";
import { extname } from "node:path";
import { InputError } from "../../values/input-error.ts";
import type { Content } from "./blocks.ts";

export interface Task {
  format: "word" | "pdf" | "workbook";
  bytes: Uint8Array;
  memoryBytesMax: number;
}

export type Answer = { content: Content } | { refusal: [english: string, chinese: string] };

const READING_MS_MAX = 60_000;
const MEMORY_BYTES_MAX = 1024 ** 3;

/**
 * A compressed file can hold any amount of work, and its reader is not ours to make linear.
 * So it is read in a process of its own, which is given no secrets and ends at a limit of time or memory.
 */
export function readIsolated(
  format: Task["format"],
  bytes: Uint8Array,
  memoryBytesMax: number = MEMORY_BYTES_MAX,
): Promise<Content> {
  const extension = extname(import.meta.url);
  const reader = fork(new URL(`./isolated-reader${extension}`, import.meta.url), {
    execArgv: extension === ".ts" ? ["--import", "tsx"] : [],
    env: {},
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    timeout: READING_MS_MAX,
    killSignal: "SIGKILL",
  });
  return new Promise((resolve, reject) => {
    reader.on("error", reject);
    reader.on("message", (answer: Answer) => {
      if ("content" in answer) resolve(answer.content);
      else reject(new InputError(...answer.refusal));
      reader.kill();
    });
    reader.on("close", (code) => reject(code === null ? tooHeavy() : new Error(`The reader exited with ${code}`)));
    reader.send({ format, bytes, memoryBytesMax } satisfies Task);
  });
}

function tooHeavy(): InputError {
  return new InputError(
    "reading the file takes more than the limit of a minute or 1 GB of memory. Split it, or save it as text",
    "读取这个文件超过了 1 分钟或 1 GB 内存的上限。请拆分文件，或另存为文本",
  );
}
