import { sql } from "drizzle-orm";
import { say } from "../../../bot/workspace/visitors.ts";
import { lockCase } from "../../../core/cases/cases.ts";
import { closeCase } from "../../../core/cases/desk/hand-off.ts";
import { replyText } from "../../../core/cases/outbox/notice.ts";
import { findNotice } from "../../../core/cases/outbox/outbox.ts";
import { liveFacts } from "../../../core/reports/period/case-facts.ts";
import { DAY_MS, later } from "../../../core/values/dates.ts";
import { CHANNEL } from "./channel.ts";

/** Says each line at its time, and notes what became of it at the moment when it was dealt with. */
export async function replay(channel, lines, { closes }) {
  const { clock, waits, slackIds, workspace } = channel;
  const said = new Map();
  const seen = new Set();
  const step = async (doing) => {
    await doing;
    await channel.settle();
    await judge(channel, [...said.values()], seen);
  };
  const endWaitsBy = async (ms) => {
    for (const wait of waits.filter(({ endsAt }) => endsAt <= ms)) {
      waits.splice(waits.indexOf(wait), 1);
      clock.ms = Math.max(clock.ms, wait.endsAt);
      await step(channel.endWait(wait.id));
    }
  };

  clock.ms = 0;
  for (const [position, line] of lines.entries()) {
    clock.ms = Math.max(clock.ms, channel.instantOf(line.at));
    const text = line.text.replace(/<?@([\p{L}\p{N}_]+)>?/gu, (typed, name) =>
      slackIds.has(name.toLowerCase()) ? `<@${slackIds.get(name.toLowerCase())}>` : typed,
    );
    const user = slackIds.get(line.user.toLowerCase());
    const posting = say(workspace, { user, channel: CHANNEL, text, thread_ts: said.get(line.thread)?.threadTs });
    const { ts, thread_ts } = await posting;
    said.set(line.id, { ...line, ts, threadTs: thread_ts ?? ts, fate: "left_alone" });
    await step();
    const toCome = lines.slice(position + 1);
    await endWaitsBy(toCome[0] ? channel.instantOf(toCome[0].at) : Infinity);
    if (closes && waits.length === 0)
      await step(
        closeFinished(
          channel,
          toCome.flatMap(({ thread }) => said.get(thread)?.threadTs ?? []),
        ),
      );
  }
  const reported = await outcomesInReport(channel);
  return [...said.values()].map(({ id, user, text, label, outcome, fate, reply, caseId }) => ({
    id,
    user,
    text,
    label,
    outcome,
    fate,
    reported: reported.get(caseId) ?? "not_counted",
    reply,
  }));
}

/** How the report counts each case once two days have passed. */
async function outcomesInReport({ within }) {
  const facts = await within((tx) => tx.execute(liveFacts("UTC", later(tx.now, 2 * DAY_MS), sql`true`)));
  return new Map(facts.map(({ case_id, outcome }) => [case_id, outcome]));
}

/** A day's file holds no presses, so staff are taken to close a case of theirs once its threads have ended. */
function closeFinished({ owner, within }, liveThreads) {
  return within(async (tx) => {
    const finished = await owner`select id, claimed_by from cases where claimed_by is not null and not exists (
      select from inbox where case_id = cases.id and thread_ts = any(${liveThreads}::text[]))`;
    for (const { id, claimed_by } of finished)
      await closeCase(tx, `staff:${claimed_by}`, await lockCase(tx, id), { farewell: null });
  });
}

async function judge({ owner, within }, said, seen) {
  const isNew = ({ id }) => !seen.has(id) && seen.add(id);
  const [messages, replies] = (
    await Promise.all([
      owner`select inbox.id, ts, case_id, passed_over, loose_end, hand_off_reason, exists (
          select from inbox other join cases held on held.id = other.case_id
          where other.thread_ts = inbox.thread_ts and held.hand_off_reason is not null) as is_with_staff, left_to_staff
        from inbox join cases on cases.id = case_id where inbox.channel = ${CHANNEL} and handled and staff_id is null`,
      owner`select id, case_id from outbox where type = 'reply' and posted_ts is not null`,
    ])
  ).map((rows) => rows.filter(isNew));
  for (const message of messages) {
    const line = said.find(({ ts }) => ts === message.ts);
    line.caseId = message.case_id;
    const isOwn = ({ case_id }) => case_id === message.case_id;
    const posted = replies.find(isOwn);
    if (posted) line.reply = replyText((await within((tx) => findNotice(tx, posted.id))).body);
    if (posted) line.fate = message.hand_off_reason ? "handed_off" : message.loose_end ? "loose_end" : "answered";
    else
      line.fate =
        message.is_with_staff && (message.left_to_staff || !message.passed_over) ? "to_staff_silently" : "passed_over";
  }
}
