import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { z } from "zod";

const EVENT_TYPE = "qinghe_notice";
/** A search for our own post allows this much between Slack's clock and ours. */
export const CLOCK_SLACK_MS = 30_000;

const taggedSchema = z.object({ event_type: z.literal(EVENT_TYPE), event_payload: z.object({ id: z.uuid() }) });

/** Slack has no idempotency key, so each post carries its notice's id. Other companies can read it: ids only. */
export function tagFor(noticeId: string): z.infer<typeof taggedSchema> {
  return { event_type: EVENT_TYPE, event_payload: { id: noticeId } };
}

export function noticeIdOf({ metadata }: { metadata?: unknown }): string | undefined {
  return taggedSchema.safeParse(metadata).data?.event_payload.id;
}

const ECHO_PATIENCE_MS = 1000;
const ownPosts = new LRUCache<string, Promise<boolean>>({ max: 10_000 });

export function notePost(noticeId: string, posting: Promise<unknown>): void {
  ownPosts.set(
    noticeId,
    posting.then(
      () => true,
      () => false,
    ),
  );
}

/** An echo matters only when the post's own reply was lost. Most come to the process that has just had that reply. */
export async function isPostConfirmed(noticeId: string): Promise<boolean> {
  const confirmed = ownPosts.get(noticeId);
  return confirmed !== undefined && Promise.race([confirmed, sleep(ECHO_PATIENCE_MS, false, { ref: false })]);
}
