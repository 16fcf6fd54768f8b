/** Calls a minute, and the burst that is tolerated. History is at Slack's lowest tier. */
const LIMITS: Record<string, { perMinute: number; burst: number }> = {
  "chat.postMessage": { perMinute: 60, burst: 40 },
  "chat.update": { perMinute: 50, burst: 100 },
  "conversations.info": { perMinute: 50, burst: 100 },
  "conversations.open": { perMinute: 50, burst: 100 },
  "reactions.add": { perMinute: 50, burst: 100 },
  "team.info": { perMinute: 50, burst: 100 },
  "users.list": { perMinute: 20, burst: 20 },
  "conversations.history": { perMinute: 1, burst: 1 },
  "conversations.replies": { perMinute: 1, burst: 1 },
};
const OTHER_METHODS = { perMinute: 100, burst: 200 };

export class RateLimits {
  readonly #buckets = new Map<string, { calls: number; at: number }>();

  /** Zero when the call may go ahead; otherwise the seconds to wait. Posts are counted by channel. */
  take(teamId: string, method: string, channel: string | undefined): number {
    const { perMinute, burst } = LIMITS[method] ?? OTHER_METHODS;
    const key = [teamId, method, method === "chat.postMessage" && channel].join();
    const now = Date.now();
    const bucket = this.#buckets.get(key) ?? { calls: burst, at: now };
    const calls = Math.min(burst, bucket.calls + ((now - bucket.at) * perMinute) / 60_000);
    this.#buckets.set(key, { calls: calls >= 1 ? calls - 1 : calls, at: now });
    return calls >= 1 ? 0 : Math.ceil(((1 - calls) * 60) / perMinute);
  }
}
