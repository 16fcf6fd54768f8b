import protobuf from "protobufjs";

/** The fields of ONNX's file format that a graph needs, by their published numbers. */
const FORMAT = `syntax = "proto3";
  message Model { int64 version = 1; Graph graph = 7; repeated Operators operators = 8; }
  message Operators { int64 version = 2; }
  message Graph { repeated Node nodes = 1; repeated Tensor constants = 5; repeated Value in = 11; Value out = 12; }
  message Node { repeated string in = 1; string out = 2; string operator = 4; repeated Setting settings = 5; }
  message Setting { string name = 1; float float = 2; int64 int = 3; repeated int64 ints = 8; int32 kind = 20; }
  message Tensor {
    repeated int64 shape = 1; int32 element = 2; string name = 8; bytes data = 9;
    repeated Pair place = 13; bool isInFile = 14;
  }
  message Pair { string key = 1; string value = 2; }
  message Value { string name = 1; Type type = 2; }
  message Type { TensorType tensor = 1; }
  message TensorType { int32 element = 1; }`;

const ELEMENTS = { Float32Array: 1, BigInt64Array: 7 } as const;
const SETTING_KINDS = { float: 1, int: 2, ints: 7 } as const;

type Setting = number | bigint | number[];

/** Where in a file a tensor's 32-bit values lie. The file is named from the folder of the graph. */
interface StoredTensor {
  shape: number[];
  location: string;
  offset: number;
  length: number;
}

/** Writes an ONNX graph from its inputs to one output, a step at a time. Each step returns the name of its result. */
export class OnnxGraph {
  readonly #nodes: object[] = [];
  readonly #constants: object[] = [];

  constant(values: Float32Array | BigInt64Array, shape: number[] = [values.length]): string {
    const name = `constant${this.#constants.length}`;
    const element = ELEMENTS[values[Symbol.toStringTag]];
    this.#constants.push({ name, shape, element, data: new Uint8Array(values.buffer) });
    return name;
  }

  /** The runtime reads it from its file. Passed in the graph, it would be copied several times over. */
  stored({ shape, ...where }: StoredTensor): string {
    const name = `constant${this.#constants.length}`;
    const place = Object.entries(where).map(([key, value]) => ({ key, value: String(value) }));
    this.#constants.push({ name, shape, element: ELEMENTS.Float32Array, place, isInFile: true });
    return name;
  }

  step(operator: string, inputs: string[], settings: Record<string, Setting> = {}): string {
    const out = `step${this.#nodes.length}`;
    const named = Object.entries(settings).map(([name, value]) => ({ name, ...fieldsOf(value) }));
    this.#nodes.push({ operator, in: inputs, out, settings: named });
    return out;
  }

  finish(inputs: string[], output: string): Uint8Array {
    const floats = (name: string): object => ({ name, type: { tensor: { element: ELEMENTS.Float32Array } } });
    const graph = { nodes: this.#nodes, constants: this.#constants, in: inputs.map(floats), out: floats(output) };
    const format = protobuf.parse(FORMAT).root.lookupType("Model");
    return format.encode({ version: 8, operators: [{ version: 17 }], graph }).finish();
  }
}

function fieldsOf(value: Setting): object {
  if (typeof value === "number") return { kind: SETTING_KINDS.float, float: value };
  if (typeof value === "bigint") return { kind: SETTING_KINDS.int, int: Number(value) };
  return { kind: SETTING_KINDS.ints, ints: value };
}
