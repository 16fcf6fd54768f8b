import { resolve } from "node:path";
import type { Store } from "../../core/platform/db/store.ts";
import { DEFAULT_MODEL } from "../../core/platform/embeddings/model-files.ts";
import {
  describeSearchModel,
  type ModelOptions,
  type ModelState,
  startSearchModel,
  stopSearchModel,
} from "../../core/platform/embeddings/search-model.ts";
import { errorCode, log } from "../../core/platform/telemetry/log.ts";
import { embedPublished } from "../../core/policies/search/meaning/indexing.ts";
import { InputError } from "../../core/values/input-error.ts";
import type { Config } from "./config.ts";

const INDEX_EVERY_MS = 60_000;
const PERCENT_A_LINE = 25;
const QUIET_MS = 5000;

const say = (line: string): void => void process.stderr.write(`${line}\n`);

/** For a command that ends: it waits for the model, or says that it goes on without. */
export async function awaitSearchModel(config: Config): Promise<void> {
  const state = await start(config, {
    inBackground: false,
    onChange: progressPrinter(),
    onIndexed: indexingPrinter(say),
  });
  if (state.phase === "failed") say(describeSearchModel("en", state));
}

/** For a server: it fetches the model and embeds publications in the background. Stop it before closing the store. */
export function runSearchModel(config: Config, store: Store): { stop(): Promise<void> } {
  const done = new Set<string>();
  let indexing: Promise<void> | undefined;
  const index = (): void => {
    indexing ??= embedPublished(store, done)
      .catch((error: unknown) => log.error({ code: errorCode(error) }, "passages could not be indexed"))
      .finally(() => {
        indexing = undefined;
      });
  };
  const onChange = (state: ModelState): void => {
    if (state.phase === "failed") log.warn(describeSearchModel("en", state));
    if (state.phase === "ready") index();
  };
  const starting = start(config, {
    inBackground: true,
    onChange,
    onIndexed: indexingPrinter((line) => log.info(line)),
  });
  const timer = setInterval(index, INDEX_EVERY_MS).unref();
  return {
    async stop() {
      clearInterval(timer);
      await Promise.all([stopSearchModel(), starting, indexing]);
    },
  };
}

export async function checkSearchModel(config: Config): Promise<string> {
  const state = await start(config, { inBackground: false, onChange: progressPrinter() });
  if (state.phase === "failed")
    throw new InputError(`${state.fault.message} Check QINGHE_EMBEDDINGS, or set it to off.`);
  return state.phase === "ready" ? `runs from ${state.folder}` : "off, so search works on words alone";
}

async function start(
  config: Config,
  how: Pick<ModelOptions, "inBackground" | "onChange" | "onIndexed">,
): Promise<ModelState> {
  const model = config.QINGHE_EMBEDDINGS || DEFAULT_MODEL;
  if (model.toLowerCase() === "off") return { phase: "off" };
  return startSearchModel({
    model,
    hubUrl: config.HF_ENDPOINT,
    cacheDir: resolve(config.XDG_CACHE_HOME, "qinghe"),
    patienceMs: config.HF_HUB_DOWNLOAD_TIMEOUT * 1000,
    ...how,
  });
}

function progressPrinter(): (state: ModelState) => void {
  let next = 0;
  return (state) => {
    if (state.phase !== "downloading" || state.percent < next) return;
    const hint = next === 0 ? " QINGHE_EMBEDDINGS=off goes on without it." : "";
    say(`Downloading the search model: ${state.percent}%.${hint}`);
    next = state.percent - (state.percent % PERCENT_A_LINE) + PERCENT_A_LINE;
  };
}

function indexingPrinter(print: (line: string) => void): ModelOptions["onIndexed"] {
  let printedAt = 0;
  return ({ merchantId, done, total }) => {
    if (done < total && Date.now() - printedAt < QUIET_MS) return;
    printedAt = Date.now();
    print(`Preparing the policies of ${merchantId} for search by meaning: ${done} of ${total} passages.`);
  };
}
