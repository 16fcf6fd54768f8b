import { join } from "node:path";
import { readRequest } from "../../core/agent/offline/hints.ts";
import { procedureOf } from "../../core/procedures/built-in.ts";
import { groupBy } from "../../core/values/groups.ts";
import { dataFolder, percent, readJsonLines } from "./measure.ts";

const merged = (procedure) => (["shipment", "delivery"].includes(procedure) ? "order-status" : procedure);

/** How often the right procedure is picked for labelled messages that the examples do not contain. */
export default async function picking(_postgres, data) {
  const labelled = readJsonLines(join(dataFolder(data), "utterances-bitext.jsonl"));
  const readings = labelled.map(({ text, label }) => ({
    label: merged(label.replace("refund_request", "refund").replace("_", "-")),
    reading: readRequest([{ text }], undefined),
  }));
  const isRight = ({ label, reading }) => merged(procedureOf(reading.intent)) === label;
  return {
    messages: readings.length,
    right_percent: percent(readings.filter(isRight).length, readings.length),
    by_label: Object.fromEntries(
      [...groupBy(readings, ({ label }) => label)].map(([label, all]) => [
        label,
        `${all.filter(isRight).length}/${all.length}`,
      ]),
    ),
    refunds_read_into_other_messages: readings.filter(({ label, reading }) => reading.wantsRefund && label !== "refund")
      .length,
  };
}
