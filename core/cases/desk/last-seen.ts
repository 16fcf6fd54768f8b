import { InputError } from "../../values/input-error.ts";
import type { Message } from "../inbox/messages.ts";
import type { Case } from "../tables.ts";

/** Someone else acted on the case after the one refused had looked at it. The message is the news. */
export class CaseMovedOn extends InputError {}

/** How a case stood when a member of staff looked at it. */
export interface LastSeen {
  holder: string | null;
  /** How many messages customers had sent in its threads. */
  heard: number;
  /** How many replies staff had sent. */
  replies: number;
  place: CasePlace;
}

const PLACES = ["closed", "staff", "agent"] as const;
type CasePlace = (typeof PLACES)[number];

export function placeOf({ closedAt, handOffReason }: Case): CasePlace {
  return closedAt ? "closed" : handOffReason ? "staff" : "agent";
}

export const fromCustomer = ({ staffId }: Pick<Message, "staffId">): boolean => !staffId;

/** What a form carries, to be read back by `lastSeenIn`, here and in the site's scripts. */
export function lastSeenMark(found: Case, messages: Pick<Message, "staffId">[]): string {
  return [messages.filter(fromCustomer).length, found.staffReplies, found.claimedBy, placeOf(found)].join(".");
}

export function lastSeenIn(mark: string = ""): LastSeen | undefined {
  const [, heard, replies, holder, written] = /^(\d+)\.(\d+)\.([^.]*)\.(.*)$/.exec(mark) ?? [];
  const place = PLACES.find((each) => each === written);
  return place && { heard: Number(heard), replies: Number(replies), holder: holder || null, place };
}
