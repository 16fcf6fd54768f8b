import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { InputError } from "../../values/input-error.ts";

/** `keyId:base64(nonce, tag, ciphertext)` of a JSON value of type T. */
export type Sealed<T> = string & { readonly holds?: T };

export const RINGS = ["case", "trace", "token"] as const;
export type RingName = (typeof RINGS)[number];
export type Keyrings = Record<RingName, Keyring>;

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const KEY_BYTES = 32;

export function keySetting(ring: RingName): string {
  return `QINGHE_${ring.toUpperCase()}_KEYS`;
}

export function generateKey(label: string = "k"): string {
  return `${label}${randomBytes(4).toString("hex")}:${randomBytes(KEY_BYTES).toString("base64url")}`;
}

/** AES-256-GCM keys by id. The first seals; the others only open what they sealed before. */
export class Keyring {
  readonly name: RingName;
  readonly ids: string[];
  readonly currentId: string;
  readonly #keys: Map<string, Buffer>;

  constructor(name: RingName, setting: string) {
    const entries = setting.split(",").map((entry): [string, Buffer] => {
      const [, id, secret] = /^([a-z0-9-]+):([\w+/=-]+)$/i.exec(entry.trim()) ?? [];
      const key = Buffer.from(secret ?? "", "base64url");
      if (id && key.length === KEY_BYTES) return [id, key];
      throw new InputError(
        `${keySetting(name)} must list keys as id:base64 of ${KEY_BYTES} bytes, separated by commas`,
      );
    });
    this.name = name;
    this.#keys = new Map(entries);
    this.ids = [...this.#keys.keys()];
    this.currentId = this.ids[0] as string;
  }

  /** `boundTo` names the row, so a value copied into another row does not open. */
  seal<T>(boundTo: string, value: T, keyId: string = this.currentId): Sealed<T> {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#key(keyId), nonce).setAAD(Buffer.from(boundTo));
    const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return `${keyId}:${Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64")}`;
  }

  open<T>(boundTo: string, sealed: Sealed<T>): T {
    const [keyId = "", encoded = ""] = sealed.split(":");
    const bytes = Buffer.from(encoded, "base64");
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv("aes-256-gcm", this.#key(keyId), nonce, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(boundTo)).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const body = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return JSON.parse(body.toString());
  }

  /** A secret for another purpose, which changes when the ring is rotated. */
  derive(purpose: string, keyId: string = this.currentId): string {
    return createHmac("sha256", this.#key(keyId)).update(purpose).digest("hex");
  }

  #key(id: string): Buffer {
    const key = this.#keys.get(id);
    if (!key) throw new InputError(`${keySetting(this.name)} lacks the key "${id}", which stored data needs`);
    return key;
  }
}
