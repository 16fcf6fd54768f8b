import { LRUCache } from "lru-cache";
import { MINUTE_MS } from "../../core/values/dates.ts";
import { clip } from "../../core/values/text.ts";
import type { Connection } from "./client.ts";

interface Colleague {
  id: string;
  name: string;
}

const NAME_MAX = 60;

// Slack allows about 20 pages of this list a minute.
const lists = new LRUCache<string, Colleague[]>({ max: 100, ttl: MINUTE_MS });

/** The full members of the merchant's workspace, by name. Namesakes are told apart by their handles. */
export async function listColleagues({ client, installation }: Connection): Promise<Colleague[]> {
  const key = `${client.slackApiUrl}/${installation.teamId}`;
  const known = lists.get(key);
  if (known) return known;
  const found: (Colleague & { handle: string })[] = [];
  let cursor: string | undefined;
  do {
    const { members = [], response_metadata } = await client.users.list({ cursor, limit: 1000 });
    for (const { id, name: handle = "", real_name, profile, ...user } of members) {
      const isGuest = user.is_restricted || user.is_ultra_restricted;
      if (!id || id === "USLACKBOT" || user.is_bot || user.deleted || isGuest) continue;
      found.push({ id, handle, name: clip(real_name || profile?.real_name || handle || id, NAME_MAX) });
    }
    cursor = response_metadata?.next_cursor;
  } while (cursor);
  found.sort((a, b) => a.name.localeCompare(b.name));
  const colleagues = found.map(({ id, name, handle }, at) => ({
    id,
    name: [found[at - 1]?.name, found[at + 1]?.name].includes(name) ? `${name} (@${clip(handle, 30)})` : name,
  }));
  lists.set(key, colleagues);
  return colleagues;
}
