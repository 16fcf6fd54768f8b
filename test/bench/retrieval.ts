import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { copyOfSeed } from "../support/postgres.ts";
import { runQinghe } from "../support/processes.ts";
import { dataFolder, percent, readJsonLines } from "./measure.ts";

/** Recall through the `policy import` and `policy search` commands, one policy for each passage. */
export default async function retrieval(postgres, data) {
  const env = { DATABASE_URL: (await copyOfSeed(postgres)).url, QINGHE_DATA_DIR: postgres.dataDir };
  const run = async (args, input = "") => {
    const { code, stdout, stderr } = await runQinghe(args, env, input);
    if (code !== 0) throw new Error(stderr);
    return stdout;
  };
  const results = {};
  for (const set of readdirSync(join(dataFolder(data), "retrieval")).filter((name) => !name.includes("."))) {
    const [passages, questions] = ["passages", "questions"].map((name) =>
      readJsonLines(join(data, "retrieval", set, `${name}.jsonl`)),
    );
    const files = passages.map(({ title, text }, position) => {
      const path = join(postgres.dataDir, `p${position}.md`);
      writeFileSync(path, `# ${title}\n\n${text}\n`);
      return path;
    });
    await run(["merchant", "create", set, "--currency", "USD", "--time-zone", "UTC"]);
    await run(["policy", "import", "--merchant", set, "--publish", ...files]);
    const found = await run(
      ["policy", "search", "--merchant", set, "--json", "--limit", "5"],
      questions.map(({ question }) => question.replaceAll("\n", " ")).join("\n"),
    );
    const ranks = found
      .trim()
      .split("\n")
      .map((line, position) =>
        JSON.parse(line).findIndex(({ policy }) =>
          questions[position].passage_ids.includes(passages[policy.slice(1)].id),
        ),
      );
    const recall = (depth) => percent(ranks.filter((rank) => rank >= 0 && rank < depth).length, questions.length);
    results[set] = { questions: questions.length, recall_at_1: recall(1), recall_at_5: recall(5) };
  }
  return results;
}
