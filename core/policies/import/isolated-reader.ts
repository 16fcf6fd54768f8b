import { Worker } from "node:worker_threads";
import { InputError } from "../../values/input-error.ts";
import type { Content } from "./blocks.ts";
import type { Answer, Task } from "./isolation.ts";

const READERS: Record<Task["format"], () => Promise<(bytes: Uint8Array) => Promise<Content>>> = {
  word: async () => (await import("./formats/word.ts")).readWord,
  pdf: async () => (await import("./formats/pdf.ts")).readPdf,
  workbook: async () => (await import("./formats/sheet.ts")).readWorkbook,
};

/** On a thread of its own, since a reader may never yield, and V8's own limit does not count buffers. */
const WATCHDOG = `
  const { workerData: most } = require("node:worker_threads");
  setInterval(() => process.memoryUsage.rss() > most && process.kill(process.pid, "SIGKILL"), 20);
`;

process.on("message", async ({ format, bytes, memoryBytesMax }: Task) => {
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: memoryBytesMax }).unref();
  const read = await READERS[format]();
  const answer = await read(bytes).then(
    (content): Answer => ({ content }),
    (error): Answer => {
      if (error instanceof InputError) return { refusal: [error.message, error.chinese] };
      throw error;
    },
  );
  process.send?.(answer);
});
