import { z } from "zod";

export const costSchema = z.object({
  requestedQueryCost: z.number(),
  throttleStatus: z.object({
    maximumAvailable: z.number(),
    currentlyAvailable: z.number(),
    restoreRate: z.number().positive(),
  }),
});

type Cost = z.infer<typeof costSchema>;

/** Shopify's bucket of query points, as its last answer showed it, less what has been sent since. */
export class Budget {
  #bucket: Cost["throttleStatus"] | undefined;
  #seenAt = 0;
  readonly #costs = new Map<string, number>();

  note(query: string, { requestedQueryCost, throttleStatus }: Cost): void {
    this.#costs.set(query, requestedQueryCost);
    this.#bucket = throttleStatus;
    this.#seenAt = performance.now();
  }

  /** How long a query must wait for its points. Background work leaves half of the bucket to those who are waiting. */
  waitMs(query: string, isBackground: boolean): number {
    if (!this.#bucket) return 0;
    const { maximumAvailable, currentlyAvailable, restoreRate } = this.#bucket;
    const needed = Math.min(maximumAvailable, this.#costOf(query) + (isBackground ? maximumAvailable / 2 : 0));
    return Math.max(0, ((needed - currentlyAvailable) / restoreRate) * 1000 - (performance.now() - this.#seenAt));
  }

  spend(query: string): void {
    if (this.#bucket) this.#bucket.currentlyAvailable -= this.#costOf(query);
  }

  #costOf(query: string): number {
    return this.#costs.get(query) ?? 0;
  }
}
