import { fstatSync, openSync, readSync } from "node:fs";
import { z } from "zod";

const LENGTH_BYTES = 8;
const HEADER_BYTES_MAX = 10_000_000;

const tensorSchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** A safetensors file, read on demand: the table of words is four fifths of it, and a text needs only a few rows. */
export class Weights {
  readonly #file: number;
  readonly #header: Record<string, unknown>;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#file = openSync(path, "r");
    const length = Number(this.#read(0, LENGTH_BYTES).readBigUInt64LE());
    if (length > HEADER_BYTES_MAX) throw new Error("model.safetensors is not a safetensors file");
    this.#header = z.record(z.string(), z.unknown()).parse(JSON.parse(this.#read(LENGTH_BYTES, length).toString()));
    this.#dataStart = LENGTH_BYTES + length;
  }

  values(name: string): Float32Array {
    const { offset, length } = this.locate(name);
    return new Float32Array(this.#read(offset, length).buffer);
  }

  /** These rows of a table, end to end. */
  rows(name: string, positions: number[]): Float32Array {
    const { shape, offset } = this.locate(name);
    const [height = 0, width = 0] = shape;
    const rowBytes = width * Float32Array.BYTES_PER_ELEMENT;
    const rows = new Float32Array(positions.length * width);
    for (const [index, position] of positions.entries()) {
      if (position >= height) throw new Error("tokenizer.json belongs to another model");
      readSync(this.#file, rows, index * rowBytes, rowBytes, offset + position * rowBytes);
    }
    return rows;
  }

  locate(name: string): { shape: number[]; offset: number; length: number } {
    const tensor = tensorSchema.safeParse(this.#header[name]).data;
    if (tensor?.dtype !== "F32") throw new Error(`model.safetensors has no 32-bit tensor ${name}`);
    const [start, end] = tensor.data_offsets;
    this.#checkReaches(this.#dataStart + end);
    return { shape: tensor.shape, offset: this.#dataStart + start, length: end - start };
  }

  #checkReaches(end: number): void {
    if (end > fstatSync(this.#file).size) throw new Error("model.safetensors is cut short");
  }

  #read(position: number, length: number): Buffer {
    this.#checkReaches(position + length);
    const bytes = Buffer.alloc(length);
    readSync(this.#file, bytes, 0, length, position);
    return bytes;
  }
}
