import { readFileSync } from "node:fs";
import { z } from "zod";
import { claude } from "../../core/agent/claude/client.ts";
import { offlineAssistant } from "../../core/agent/offline/assistant.ts";
import { groupBy } from "../../core/values/groups.ts";
import { CLAUDE_KEY } from "../support/claude.ts";
import { openChannel } from "./day/channel.ts";
import { replay } from "./day/replay.ts";
import { sized } from "./measure.ts";

const id = z.union([z.string(), z.number()]).transform(String);
const lineSchema = z.object({
  at: z.iso.time(),
  user: z.string().min(1),
  role: z.enum(["buyer", "staff"]),
  customer: z.string().optional(),
  thread: id.nullish(),
  id,
  text: z.string().min(1),
  label: z.enum(["request", "chatter", "people", "staff"]),
  outcome: z.string().nullish(),
});

/** One channel's day through the real bot: what was dropped, and where the agent spoke out of turn. */
export default async function day(postgres, file = "test/bench/day/teahouse.jsonl", shop = "demo", customer) {
  const lines = readDay(file).slice(0, sized(undefined, 6));
  const channel = await openChannel(postgres, { shop, customer, lines, assistant: chosenAssistant() });
  const judged = await replay(channel, lines, { closes: !process.argv.includes("--never-closed") });
  await channel.close();

  const labelled = (...labels) => judged.filter(({ label }) => labels.includes(label));
  const faults = {
    dropped_requests: labelled("request").filter(({ fate }) => fate === "passed_over" || fate === "left_alone"),
    answers_in_peoples_threads: labelled("people", "staff").filter(({ reply }) => reply),
    answered_chatter: labelled("chatter").filter(({ reply }) => reply),
  };
  const tabled = (down, across) =>
    mapValues(
      groupBy(
        judged.filter((line) => line[down]),
        (line) => line[down],
      ),
      (group) => countBy(group, (line) => line[across]),
    );
  return {
    assistant: channel.assistant.name,
    messages: countBy(judged, ({ label }) => label),
    ...mapValues(Object.entries(faults), ({ length }) => length),
    fates_by_label: tabled("label", "fate"),
    fates_by_outcome: tabled("outcome", "fate"),
    reported_by_outcome: tabled("outcome", "reported"),
    faults: mapValues(Object.entries(faults), (rows) => rows.map(({ id }) => id)),
    ...(process.argv.includes("--lines") && { lines: judged }),
  };
}

const mapValues = (entries, change) => Object.fromEntries([...entries].map(([key, value]) => [key, change(value)]));
const countBy = (rows, key) => mapValues(groupBy(rows, key), ({ length }) => length);

function chosenAssistant() {
  if (!process.argv.includes("--model")) return offlineAssistant;
  const baseURL = process.env.DAY_MODEL_URL;
  if (!["127.0.0.1", "localhost"].includes(URL.parse(baseURL ?? "")?.hostname))
    throw new Error("--model needs ANTHROPIC_BASE_URL to name a stand-in on loopback");
  return claude({ apiKey: CLAUDE_KEY, baseURL });
}

function readDay(file) {
  const lines = [];
  for (const [index, row] of readFileSync(file, "utf8").split("\n").entries()) {
    if (!row.trim()) continue;
    try {
      const line = lineSchema.parse(JSON.parse(row));
      const isKnown = (wanted) => lines.some((earlier) => earlier.id === wanted);
      if (isKnown(line.id)) throw new Error(`the id ${line.id} is used twice`);
      if (line.thread === line.id) line.thread = null;
      if (line.thread && !isKnown(line.thread)) throw new Error(`no earlier line has the id ${line.thread}`);
      if (line.at < lines.at(-1)?.at) throw new Error("it is earlier than the line before");
      lines.push(line);
    } catch (error) {
      throw new Error(`${file}, line ${index + 1}: ${error.issues ? z.prettifyError(error) : error.message}`);
    }
  }
  if (lines.length === 0) throw new Error(`${file} holds no messages`);
  return lines;
}
