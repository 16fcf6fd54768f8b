import { maskSecrets } from "../cases/inbox/masking.ts";
import type { Store } from "../platform/db/store.ts";
import { errorCode, log } from "../platform/telemetry/log.ts";
import { plainTextIsolated } from "../policies/import/isolation.ts";
import { inTurn } from "../values/in-turn.ts";
import { bytesOf, findFile, type StoredFile } from "./files.ts";
import { isPhoto } from "./media-types.ts";

/** A customer's file in a form that a model can read. A PDF has both its bytes and its words. */
export interface Contents {
  text: string;
  photo?: { jpeg: Buffer; pixels: number };
  pdf?: { bytes: Buffer; pages: number };
}

const PHOTO_SIDE_MAX = 1280;
/** A small file can claim to be a vast picture. This admits a phone's 50 megapixels. */
const PIXELS_MAX = 64_000_000;
const TEXT_BYTES_MAX = 1024 * 1024;

/** Nobody can name a customer's encoding, and a guess would garble an order without a word. */
const utf8 = new TextDecoder("utf-8", { fatal: true });
const readInTurn = inTurn();

/** Undefined for a file that cannot be read. A process reads one at a time, which bounds its memory. */
export function contentsOf(
  store: Store,
  merchantId: string,
  customerId: string | null,
  id: string,
): Promise<Contents | undefined> {
  return readInTurn(async () => {
    const [file, bytes] = await store.within(merchantId, async (tx) => {
      const found = await findFile(tx, id);
      return [found, found && (await bytesOf(tx, found))] as const;
    });
    if (!file || !bytes) return undefined;
    const read = await readFile(file, bytes).catch((error: unknown) => {
      log.info({ merchantId, fileId: id, code: errorCode(error) }, "file not readable");
    });
    if (!read || read.text.length > TEXT_BYTES_MAX) return undefined;
    return { ...read, text: await store.within(merchantId, (tx) => maskSecrets(tx, read.text, customerId)) };
  });
}

async function readFile(file: StoredFile, bytes: Buffer): Promise<Contents | undefined> {
  if (isPhoto(file)) return { text: "", photo: await scaled(bytes) };
  if (file.mediaType === "application/pdf") {
    const { text, pages = 0 } = await plainTextIsolated("file.pdf", bytes);
    return pages > 0 ? { text, pdf: { bytes, pages } } : undefined;
  }
  const isPlain = /\.(?:csv|tsv|txt|md)$/i.test(file.name) && bytes.length <= TEXT_BYTES_MAX;
  const isOffice = /\.(?:docx|xlsx)$/i.test(file.name);
  const text = isPlain ? utf8.decode(bytes) : isOffice ? (await plainTextIsolated(file.name, bytes)).text : "";
  return text.trim() && !text.includes("\0") ? { text } : undefined;
}

/** Upright, and without its metadata, which may say where it was taken. */
async function scaled(bytes: Buffer): Promise<Contents["photo"]> {
  const { default: sharp } = await import("sharp");
  const { data, info } = await sharp(bytes, { limitInputPixels: PIXELS_MAX, autoOrient: true })
    .resize(PHOTO_SIDE_MAX, PHOTO_SIDE_MAX, { fit: "inside", withoutEnlargement: true })
    .flatten({ background: "white" })
    .jpeg()
    .toBuffer({ resolveWithObject: true });
  return { jpeg: data, pixels: info.width * info.height };
}
