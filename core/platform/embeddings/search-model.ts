import { LRUCache } from "lru-cache";
import { InputError } from "../../values/input-error.ts";
import type { Language } from "../../values/language.ts";
import { searchModelWords } from "../../wording/staff/search-model.ts";
import { errorCode, log } from "../telemetry/log.ts";
import { digestOf } from "./checksums.ts";
import { findModel, HubUnreachable, type ModelFiles, type ModelSource } from "./model-files.ts";
import { encodeOnThread, quietThread, type Urgency } from "./thread.ts";
import type { Vector } from "./vectors.ts";

const RETRY_MS = 300_000;
/** More than the model reads, and it bounds the time that tokenizing takes. */
const CHARACTERS_MAX = 1000;

export type ReadyModel = { phase: "ready" } & ModelFiles & Pick<ModelOptions, "inBackground" | "onIndexed">;

export type ModelState =
  | { phase: "off" }
  | { phase: "downloading"; percent: number }
  | { phase: "loading" }
  | ReadyModel
  | { phase: "failed"; fault: InputError };

export interface ModelOptions extends ModelSource {
  patienceMs: number;
  /** A server answers on words alone until passages are embedded. A command waits for them. */
  inBackground: boolean;
  onChange?(state: ModelState): void;
  /** Told as a long run of a merchant's passages is embedded, by this process or another. */
  onIndexed?(progress: { merchantId: string; done: number; total: number }): void;
}

let state: ModelState = { phase: "off" };
let running: { stop: AbortController; retry?: NodeJS.Timeout } | undefined;
// A question is embedded once for its procedure and its passages.
const recent = new LRUCache<string, Promise<Vector>>({ max: 1000, ttl: 60_000 });

/** The process has one search model. It is off until started. */
export function searchModel(): ModelState {
  return state;
}

/** Resolves once the model is ready or has failed; it never rejects. An unreachable hub is tried again later. */
export async function startSearchModel(options: ModelOptions): Promise<ModelState> {
  const run: typeof running = { stop: new AbortController() };
  const { signal } = run.stop;
  running = run;
  const become = (next: ModelState): void => {
    if (signal.aborted || JSON.stringify(next) === JSON.stringify(state)) return;
    state = next;
    options.onChange?.(next);
  };
  const onProgress = (bytes: number, total: number): void =>
    become({ phase: "downloading", percent: bytes > total ? 0 : Math.floor((100 * bytes) / total) });
  try {
    become({ phase: "loading" });
    const files = await findModel(options, { signal, patienceMs: options.patienceMs, onProgress });
    signal.throwIfAborted();
    become({ phase: "loading" });
    await encodeOnThread(files, "hello", "question").catch(({ message }: Error) => {
      throw new InputError(
        `The model in ${files.folder} cannot be run: ${message}.`,
        `${files.folder} 中的模型无法运行：${message}。`,
      );
    });
    become({ phase: "ready", inBackground: options.inBackground, onIndexed: options.onIndexed, ...files });
  } catch (error) {
    become({ phase: "failed", fault: faultOf(error, options) });
    if (error instanceof HubUnreachable && !signal.aborted)
      run.retry = setTimeout(() => startSearchModel(options), RETRY_MS).unref();
  }
  return state;
}

export async function stopSearchModel(): Promise<void> {
  running?.stop.abort();
  clearTimeout(running?.retry);
  state = { phase: "off" };
  recent.clear();
  await quietThread();
}

/** A vector for each text, in order. Null when there is no model, which callers meet by going on with words alone. */
export async function embed(texts: string[], urgency: Urgency = "question"): Promise<Vector[] | null> {
  const model = state;
  if (model.phase !== "ready") return null;
  const vectorOf = (whole: string): Promise<Vector> => {
    const text = whole.slice(0, CHARACTERS_MAX).normalize("NFKC");
    if (urgency === "indexing") return encodeOnThread(model, text, urgency);
    const key = digestOf(text);
    const vector = recent.get(key) ?? encodeOnThread(model, text, urgency);
    recent.set(key, vector);
    return vector;
  };
  return Promise.all(texts.map(vectorOf)).catch((error: unknown) => {
    if (state === model) log.error({ code: errorCode(error) }, "the search model failed on a text");
    return null;
  });
}

function faultOf(error: unknown, { model, cacheDir }: ModelSource): InputError {
  const code = errorCode(error);
  const fault =
    error instanceof InputError
      ? error
      : new InputError(
          `Its files cannot be read, or saved in ${cacheDir} (${code}).`,
          `无法读取它的文件，或无法保存到 ${cacheDir}（${code}）。`,
        );
  return fault.at(model);
}

export function describeSearchModel(language: Language, model: ModelState = state): string {
  const words = searchModelWords[language];
  if (model.phase === "downloading") return words.downloading(model.percent);
  return model.phase === "failed" ? words.failed(model.fault.in(language)) : words[model.phase];
}
