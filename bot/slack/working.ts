import type { Place } from "../../core/cases/inbox/messages.ts";
import type { Language } from "../../core/values/language.ts";
import { replyWords } from "../../core/wording/replies.ts";
import type { Connection } from "./client.ts";

// Courtesies that may fail: the answer does not depend on them.

/** A reply clears the status. One that was set just after a quick reply would stay for two minutes. */
const STATUS_AFTER_MS = 400;

const statusesDue = new Map<string, NodeJS.Timeout>();

export function showWorking({ client }: Connection, { channel, ts, threadTs }: Place, language: Language): void {
  client.reactions.add({ channel, timestamp: ts, name: "eyes" }).catch(() => {});
  const setStatus = (): void => {
    endWorking(channel, threadTs);
    const status = replyWords[language].thinking;
    client.assistant.threads.setStatus({ channel_id: channel, thread_ts: threadTs, status }).catch(() => {});
  };
  endWorking(channel, threadTs);
  statusesDue.set(`${channel}/${threadTs}`, setTimeout(setStatus, STATUS_AFTER_MS).unref());
}

export function endWorking(channel: string, threadTs: string | null): void {
  clearTimeout(statusesDue.get(`${channel}/${threadTs}`));
  statusesDue.delete(`${channel}/${threadTs}`);
}
