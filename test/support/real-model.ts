import { homedir } from "node:os";
import { join } from "node:path";
import { DEFAULT_MODEL } from "../../core/platform/embeddings/model-files.ts";
import { startSearchModel } from "../../core/platform/embeddings/search-model.ts";

const { HF_ENDPOINT = "https://huggingface.co", XDG_CACHE_HOME = join(homedir(), ".cache") } = process.env;

/** Gives a child process the default model, from this machine's cache. */
export const WITH_REAL_MODEL = { QINGHE_EMBEDDINGS: DEFAULT_MODEL, HF_ENDPOINT, XDG_CACHE_HOME };

/** Downloads it if need be, so this is for benchmarks and the `search-model` tests only. */
export async function startRealModel() {
  const cacheDir = join(XDG_CACHE_HOME, "qinghe");
  const options = { model: DEFAULT_MODEL, hubUrl: HF_ENDPOINT, cacheDir, patienceMs: 300_000, inBackground: false };
  const { fault } = await startSearchModel(options);
  if (fault) throw fault;
}
