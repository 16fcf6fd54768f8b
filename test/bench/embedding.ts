import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { databaseUrl, onServer } from "../support/postgres.ts";
import { spawnQinghe } from "../support/processes.ts";
import { WITH_REAL_MODEL } from "../support/real-model.ts";
import { dataFolder, readJsonLines, rounded } from "./measure.ts";

/** A whole help centre, and as many passages of each other set as make a hundred articles. */
const takenOf = (set) => (set.startsWith("xquad") ? 23 : undefined);

/** Of every process that this one has started and seen end, on Linux. */
function childrenCpuSeconds() {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

/** The CPU time that the first search of a new help centre costs. `main` names another build's command. */
export default async function embedding(postgres, folder, main) {
  const sets = join(dataFolder(folder), "retrieval");
  const files = readdirSync(sets)
    .filter((set) => !set.includes("."))
    .flatMap((set) => readJsonLines(join(sets, set, "passages.jsonl")).slice(0, takenOf(set)))
    .map(({ title, text }, position) => {
      const path = join(postgres.dataDir, `article${position}.md`);
      writeFileSync(path, `# ${title}\n\n${text}\n`);
      return path;
    });
  await onServer(postgres.url, "create database embedding");
  const url = databaseUrl(postgres.url, "embedding");
  const env = { DATABASE_URL: url, QINGHE_DATA_DIR: postgres.dataDir, ...WITH_REAL_MODEL };
  const run = async (...args) => {
    const command = spawnQinghe(args, env, main);
    if ((await command.exited) !== 0) throw new Error(command.stderr);
  };
  await run("migrate");
  await run("merchant", "create", "help", "--currency", "USD", "--time-zone", "UTC");
  await run("policy", "import", "--merchant", "help", "--publish", ...files);

  const search = () => run("policy", "search", "--merchant", "help", "where is my parcel");
  const besideWorker = async () => {
    const worker = spawnQinghe(["worker"], env, main);
    try {
      await worker.until(/is running/);
      await search();
    } finally {
      await worker.stop();
    }
  };
  // Each is run again with the vectors in place, and that much is taken off.
  const embeddingCost = async (work) => {
    await onServer(url, "truncate passage_vectors");
    const started = childrenCpuSeconds();
    await work();
    const first = childrenCpuSeconds() - started;
    await work();
    const again = childrenCpuSeconds() - started - first;
    return { cpu_s: rounded(first), embedding_cpu_s: rounded(first - again) };
  };
  const result = { command: await embeddingCost(search), command_and_worker: await embeddingCost(besideWorker) };
  const passages = (await onServer(url, "select from passage_vectors")).length;
  await onServer(postgres.url, "drop database embedding with (force)");
  return { articles: files.length, passages, ...result };
}
