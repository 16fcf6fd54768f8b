import { existsSync, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { InputError } from "../../values/input-error.ts";
import { errorCode } from "../telemetry/log.ts";
import { checksumOf, digestOf } from "./checksums.ts";
import { download, Refused, type Transfer } from "./download.ts";

export const DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const DEFAULT_COMMIT = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
/** The files that make a model, with those of the default pinned. */
const DEFAULT_CHECKSUMS = {
  "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
  "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
  "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
};
type FileName = keyof typeof DEFAULT_CHECKSUMS;
const FILES = Object.keys(DEFAULT_CHECKSUMS) as FileName[];

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const LOCK_STALE_MS = 10_000;
const LOCK_POLL_MS = 250;

export interface ModelSource {
  /** A name on the hub, or a folder. */
  model: string;
  hubUrl: string;
  cacheDir: string;
}

export interface ModelFiles {
  folder: string;
  /** Follows from the contents, so vectors of two models never mix. */
  modelId: string;
  isDefault: boolean;
}

/** Worth trying again later. */
export class HubUnreachable extends InputError {}

export async function findModel(source: ModelSource, transfer: Transfer): Promise<ModelFiles> {
  const isFolder = statSync(source.model, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && !HUB_NAME.test(source.model))
    throw new InputError(
      "It is neither a folder nor a hub name such as owner/model.",
      "它既不是文件夹，也不是 owner/model 形式的模型名称。",
    );
  const folder = isFolder ? resolve(source.model) : await fetchModel(source, transfer);
  const lacking = FILES.filter((file) => !existsSync(join(folder, file))).join(", ");
  if (lacking) throw new InputError(`The folder lacks ${lacking}.`, `文件夹缺少 ${lacking}。`);
  const checksums = await Promise.all(FILES.map((file) => checksumIn(source, join(folder, file))));
  const isDefault = checksums.join() === Object.values(DEFAULT_CHECKSUMS).join();
  return { folder, modelId: digestOf(checksums.join()).slice(0, 16), isDefault };
}

function checksumIn({ cacheDir }: ModelSource, path: string): Promise<string> {
  return checksumOf(path, join(cacheDir, "checksums"));
}

/** A file gets its name only once it is whole and checked. One that has been damaged since is fetched again. */
async function fetchModel(source: ModelSource, transfer: Transfer): Promise<string> {
  const isPinned = source.model === DEFAULT_MODEL;
  const commit = isPinned ? DEFAULT_COMMIT : "main";
  const folder = join(source.cacheDir, "models", source.model, commit);
  const isSound = async (file: FileName, path: string = join(folder, file)): Promise<boolean> =>
    existsSync(path) && (!isPinned || (await checksumIn(source, path)) === DEFAULT_CHECKSUMS[file]);

  const fetchFile = async (file: FileName): Promise<void> => {
    const [path, partial] = [join(folder, file), join(folder, `${file}.partial`)];
    // Only the weights are large enough to be worth a percentage.
    const onProgress = file === "model.safetensors" ? transfer.onProgress : () => {};
    transfer.onProgress(0, 1);
    const url = `${source.hubUrl}/${source.model}/resolve/${commit}/${file}`;
    await download(url, partial, { ...transfer, onProgress }).catch((error: unknown) => {
      throw downloadFault(error, file, existsSync(path));
    });
    if (await isSound(file, partial)) return rename(partial, path);
    await rm(partial);
    throw new InputError(
      `The downloaded ${file} does not match its checksum. Check HF_ENDPOINT.`,
      `下载的 ${file} 与校验和不符。请检查 HF_ENDPOINT。`,
    );
  };

  for (const file of FILES) {
    while (!(await isSound(file))) {
      await mkdir(folder, { recursive: true });
      const release = await tryLock(folder);
      if (release) {
        try {
          if (!(await isSound(file))) await fetchFile(file);
        } finally {
          await release().catch(() => {});
        }
      } else {
        transfer.onProgress(0, 1);
        await sleep(LOCK_POLL_MS, undefined, { signal: transfer.signal });
      }
    }
  }
  return folder;
}

/** Null while another process downloads. The lock of a killed one goes stale. */
function tryLock(folder: string): Promise<(() => Promise<void>) | null> {
  return lock(folder, { stale: LOCK_STALE_MS, onCompromised: () => {} }).catch((error: unknown) => {
    if (errorCode(error) === "ELOCKED") return null;
    throw error;
  });
}

function downloadFault(error: unknown, file: string, wasDamaged: boolean): InputError {
  const code = error instanceof Refused ? error.message : errorCode(error);
  const [en, zh] = wasDamaged ? [`The saved ${file} is corrupt. `, `已保存的 ${file} 已损坏。`] : ["", ""];
  if (/^HTTP 40[134]$/.test(code))
    return new InputError(
      `${en}The hub has no ${file} for it (${code}).`,
      `${zh}模型库中没有它的 ${file}（${code}）。`,
    );
  return new HubUnreachable(`${en}It could not be downloaded (${code}).`, `${zh}无法下载（${code}）。`);
}
