import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startSearchModel, stopSearchModel } from "../../core/platform/embeddings/search-model.ts";

const WIDTH = 8;
/** The words of a group mean the same to the tiny model. It knows no others. */
const MEANINGS = [
  ["warranty", "zorblat"],
  ["invoice", "quimble"],
];

/** The files of a real one-layer BERT whose layer adds nothing, so that a text is the mean of its words. */
export function tinyModel() {
  const words = ["[UNK]", ...MEANINGS.flat()];
  const rowOf = (word) => {
    const axis = 2 * MEANINGS.findIndex((group) => group.includes(word));
    return Array.from({ length: WIDTH }, (_, at) => (axis < 0 ? 0 : Number(at === axis) - Number(at === axis + 1)));
  };
  const filled = (shape, value = 0) => ({ shape, values: Array(shape.reduce((a, b) => a * b)).fill(value) });
  const tensors = {
    "embeddings.word_embeddings.weight": { shape: [words.length, WIDTH], values: words.flatMap(rowOf) },
    "embeddings.position_embeddings.weight": filled([128, WIDTH]),
    "embeddings.token_type_embeddings.weight": filled([2, WIDTH]),
  };
  const add = (name, weight) =>
    Object.assign(tensors, { [`${name}.weight`]: weight, [`${name}.bias`]: filled([WIDTH]) });
  for (const name of ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"])
    add(`${name}.LayerNorm`, filled([WIDTH], 1));
  for (const name of ["self.query", "self.key", "self.value", "output.dense"])
    add(`encoder.layer.0.attention.${name}`, filled([WIDTH, WIDTH]));
  for (const name of ["intermediate", "output"]) add(`encoder.layer.0.${name}.dense`, filled([WIDTH, WIDTH]));

  const config = {
    model_type: "bert",
    hidden_act: "gelu",
    hidden_size: WIDTH,
    num_attention_heads: 2,
    num_hidden_layers: 1,
    max_position_embeddings: 128,
    layer_norm_eps: 1e-12,
  };
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: "Lowercase" },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: { type: "WordPiece", unk_token: "[UNK]", vocab: Object.fromEntries(words.map((word, id) => [word, id])) },
  };
  return {
    "config.json": Buffer.from(JSON.stringify(config)),
    "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
    "model.safetensors": safetensors(tensors),
  };
}

function safetensors(tensors) {
  let end = 0;
  const header = JSON.stringify(
    Object.fromEntries(
      Object.entries(tensors).map(([name, { shape, values }]) => {
        end += values.length * 4;
        return [name, { dtype: "F32", shape, data_offsets: [end - values.length * 4, end] }];
      }),
    ),
  );
  const data = Float32Array.from(Object.values(tensors).flatMap(({ values }) => values));
  const length = BigUint64Array.of(BigInt(header.length));
  return Buffer.concat([Buffer.from(length.buffer), Buffer.from(header), Buffer.from(data.buffer)]);
}

/** A hub on loopback that serves the tiny model under any name, and an empty cache. */
export async function openHub() {
  const cacheDir = mkdtempSync(join(tmpdir(), "qinghe-cache-"));
  const hub = { files: tinyModel(), requests: [], trouble: null, cacheDir };
  const server = createServer((request, response) => {
    const name = request.url.split("/").at(-1);
    const from = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1] ?? 0);
    hub.requests.push(from ? `${name} from ${from}` : name);
    const body = hub.files[name]?.subarray(from);
    if (!body) return response.writeHead(404).end();
    response.writeHead(from ? 206 : 200, { "content-length": body.length });
    if (hub.trouble === "stalls" && name === "model.safetensors") return response.write(body.subarray(0, 1000));
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(async () => {
    await stopSearchModel();
    close();
    rmSync(cacheDir, { recursive: true });
  });
  const source = { model: "test/tiny", hubUrl: `http://127.0.0.1:${server.address().port}`, cacheDir };
  const start = async (options = {}) => {
    await stopSearchModel();
    return startSearchModel({ ...source, patienceMs: 20_000, inBackground: false, ...options });
  };
  return Object.assign(hub, { source, start, close });
}
