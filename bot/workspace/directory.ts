// Who and what exists in the simulated Slack. Field names are Slack's own.

export interface SimulatedUser {
  id: string;
  name: string;
  team_id: string;
  title: string;
  is_restricted?: boolean;
  is_bot?: boolean;
  deleted?: boolean;
}

export interface SimulatedChannel {
  id: string;
  name: string;
  members: string[];
  is_private: boolean;
  is_ext_shared: boolean;
  is_im?: boolean;
  /** An admin on either side has turned off uploads from other organisations. */
  forbids_uploads?: boolean;
}

export interface SimulatedApp {
  token: string;
  team_id: string;
  team: string;
  user_id: string;
  bot_id: string;
}

export interface Directory {
  users: SimulatedUser[];
  channels: SimulatedChannel[];
  apps: SimulatedApp[];
  /** What organisations call themselves. One that is not listed goes by its id. */
  teams?: { id: string; name: string }[];
}

export interface SharedFile {
  id?: string;
  name: string;
  permalink: string;
  size?: number;
  mimetype?: string;
}

export interface Posted {
  type: "message";
  channel: string;
  ts: string;
  user: string;
  text: string;
  thread_ts?: string;
  bot_id?: string;
  blocks?: Record<string, unknown>[];
  /** Blocks before the last updates. A client that has not caught up can still press their buttons. */
  former_blocks?: Record<string, unknown>[];
  metadata?: unknown;
  subtype?: "file_share" | "tombstone";
  files?: SharedFile[];
  reactions?: { name: string; count: number }[];
  /** The only person who sees an ephemeral message. */
  visible_to?: string;
  deleted?: boolean;
}

/** Finds by id without reading the whole list each time. Its owner may change it, so a known position is checked. */
export function finderIn<Item extends { id: string }>(items: Item[]): (id: string) => Item | undefined {
  const positions = new Map(items.map(({ id }, position) => [id, position]));
  return (id) => {
    const known = items[positions.get(id) ?? -1];
    if (known?.id === id) return known;
    const position = items.findIndex((item) => item.id === id);
    if (position >= 0) positions.set(id, position);
    return items[position];
  };
}

export function asSlackShows({
  former_blocks: _former,
  visible_to,
  ...message
}: Posted): Posted & { is_ephemeral?: true } {
  return visible_to ? { ...message, is_ephemeral: true } : message;
}

/** Answered as Slack does: HTTP 200 with `ok: false`. */
export class SlackRefusal extends Error {}

export function refuse(code: string): never {
  throw new SlackRefusal(code);
}
