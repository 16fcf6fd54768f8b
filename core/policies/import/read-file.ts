import type { InputError } from "../../values/input-error.ts";
import { convert, type PolicyFile } from "./conversion.ts";
import { convertIsolated } from "./isolation.ts";
import { refusePast } from "./limits.ts";

/** Even a small file of these can be heavy: it is compressed, or has ragged rows, which the CSV parser is slow at. */
const HEAVY = /\.(?:docx|pdf|xlsx|csv|tsv)$/i;
/** Reading less takes no longer than starting a process. */
const SMALL_BYTES = 48 * 1024;

export function refuseOversize(fileName: string, size: number): void {
  try {
    refusePast("bytes", size);
  } catch (error) {
    throw (error as InputError).at(fileName);
  }
}

export async function readPolicyFile(
  fileName: string,
  bytes: Uint8Array,
  encoding: string = "utf-8",
): Promise<PolicyFile> {
  refuseOversize(fileName, bytes.length);
  const isLight = bytes.length <= SMALL_BYTES && !HEAVY.test(fileName);
  return (isLight ? convert : convertIsolated)(fileName, bytes, encoding);
}
