import { z } from "zod";

const EVENT_TYPE = "qinghe_notice";

const taggedSchema = z.object({ event_type: z.literal(EVENT_TYPE), event_payload: z.object({ id: z.uuid() }) });

/** Slack has no idempotency key, so each post carries its notice's id. Other companies can read it: ids only. */
export function tagFor(noticeId: string): z.infer<typeof taggedSchema> {
  return { event_type: EVENT_TYPE, event_payload: { id: noticeId } };
}

export function noticeIdOf({ metadata }: { metadata?: unknown }): string | undefined {
  return taggedSchema.safeParse(metadata).data?.event_payload.id;
}
