import { LRUCache } from "lru-cache";
import type { ConnectChannel, ConnectListing, Organisation } from "../../core/cases/news/connecting.ts";
import { MINUTE_MS } from "../../core/values/dates.ts";
import { channelsOfBot } from "./channels.ts";
import { type BotContext, type Connection, connectionOf } from "./client.ts";
import { failureOf } from "./failures.ts";
import { tidyName } from "./members.ts";

// Slack allows each of the two lookups about 50 times a minute, and a burst. Staff's cards need one of them too.
const [BURST, PER_MINUTE, AT_ONCE] = [75, 40, 5];

const described = new LRUCache<string, Organisation[]>({ max: 50_000, ttl: 30 * MINUTE_MS });
/** For each workspace, when its whole burst will be available again. */
const restedAt = new LRUCache<string, number>({ max: 1000 });

function keyOf({ client, installation }: Connection, channel: string = ""): string {
  return `${client.slackApiUrl}/${installation.teamId}/${Number(installation.installedAt)}/${channel}`;
}

/**
 * The Slack Connect channels that the bot is in now, apart from those to `skip`, with who is on the other side.
 * Those that Slack's limits leave no room for are counted, and a later call goes on with them.
 */
export async function listConnectChannels(
  { store, apiUrl }: BotContext,
  merchantId: string,
  skip: Set<string>,
): Promise<ConnectListing> {
  const connection = await store.within(merchantId, (tx) => connectionOf(tx, apiUrl));
  if (!connection) return { channels: [], waiting: 0, fault: "not_installed" };
  const all = await channelsOfBot(connection).catch((error: unknown) => failureOf(error).code);
  if (typeof all === "string") return { channels: [], waiting: 0, fault: all };

  const shared = all.filter(({ id, audience }) => audience === "shared" && !skip.has(id));
  const unasked = shared.filter(({ id }) => !described.has(keyOf(connection, id)));
  const askInTurn = async (): Promise<void> => {
    for (let next = unasked.shift(); next && takeTurn(connection, store.clock()); next = unasked.shift()) {
      const failure = await describe(connection, next.id).then(() => null, failureOf);
      if (failure?.kind === "wait") holdOff(connection, store.clock(), failure.waitMs);
      // A Slack that is failing is not asked about every channel.
      if (failure && failure.kind !== "refused") unasked.length = 0;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, askInTurn));
  const channels = shared.flatMap(({ id, name }): ConnectChannel[] => {
    const organisations = described.get(keyOf(connection, id));
    return organisations ? [{ id, name, organisations }] : [];
  });
  return { channels, waiting: shared.length - channels.length };
}

const TURN_MS = MINUTE_MS / PER_MINUTE;

function takeTurn(connection: Connection, now: Date): boolean {
  const rested = Math.max(Number(now), restedAt.get(keyOf(connection)) ?? 0) + TURN_MS;
  if (rested > Number(now) + BURST * TURN_MS) return false;
  restedAt.set(keyOf(connection), rested);
  return true;
}

function holdOff(connection: Connection, now: Date, waitMs: number): void {
  restedAt.set(keyOf(connection), Number(now) + waitMs + BURST * TURN_MS);
}

async function describe(connection: Connection, id: string): Promise<void> {
  const { client, installation } = connection;
  const channel = (await client.conversations.info({ channel: id }).catch(unlessRefused))?.channel;
  const ours = [installation.teamId, installation.enterpriseId, ...(channel?.internal_team_ids ?? [])];
  const outside = (ids: string[] = []): string[] => ids.filter((teamId) => !ours.includes(teamId));
  const joined = outside([...(channel?.connected_team_ids ?? []), ...(channel?.connected_limited_team_ids ?? [])]);
  // One that is still only invited will read the channel too, but alone it is nobody's yet.
  const invited = joined.length > 0 ? outside(channel?.pending_connected_team_ids) : [];
  const teamIds = [...new Set([...joined, ...invited])];
  // Only a lone organisation can be bound, so only its name is worth a call.
  const team =
    teamIds.length === 1 ? (await client.team.info({ team: teamIds[0] }).catch(unlessRefused))?.team : undefined;
  described.set(
    keyOf(connection, id),
    teamIds.map((teamId) => ({ teamId, name: tidyName(team?.name), domain: team?.domain ?? null })),
    // An invitation may be accepted at any moment.
    teamIds.length === 0 ? { ttl: MINUTE_MS } : {},
  );
}

/** As when the app was installed without `team:read`. */
function unlessRefused(error: unknown): undefined {
  if (failureOf(error).kind !== "refused") throw error;
}
