import { sql } from "drizzle-orm";
import { bytesOf, findFile } from "../../../core/files/files.ts";
import { Store } from "../../../core/platform/db/store.ts";
import { keysFromFolder } from "../../../core/platform/keys/key-source.ts";
import { casesBehind } from "../../../core/reports/period/cases-behind.ts";
import { listQueue } from "../../../core/reports/queue/views.ts";
import { DAY_MS } from "../../../core/values/dates.ts";
import { groupBy } from "../../../core/values/groups.ts";

/** The files that staff can open, by who sent them. */
async function keptFiles(tx) {
  const senders = await tx.execute(
    sql`select files.id, people.slack_id from files join cases on cases.id = case_id join people on people.id = person_id`,
  );
  const opened = [];
  for (const { id, slack_id } of senders) opened.push({ slack_id, bytes: await bytesOf(tx, await findFile(tx, id)) });
  return groupBy(opened, ({ slack_id }) => slack_id);
}

/** Whom staff find in their lists two days on, and whom the report then calls settled. */
export async function deskTwoDaysOn({ url, shoppers }, { dataDir }) {
  const store = await Store.open(url, keysFromFolder(dataDir), () => new Date(Date.now() + 2 * DAY_MS));
  const all = { limit: 10 * shoppers.length, offset: 0 };
  const users = (rows) => new Set(rows.map(({ slackId }) => slackId));
  const ever = { from: "2000-01-01", to: "2200-01-01" };
  return store
    .within("qinghe", async (tx) => {
      const views = await Promise.all(["open", "loose"].map((view) => listQueue(tx, { view, staffId: "", ...all })));
      const { rows } = await casesBehind(tx, ever, { figure: "resolvedByAgent" }, all);
      return { listed: users(views.flat()), settled: users(rows), kept: await keptFiles(tx) };
    })
    .finally(() => store.close());
}
