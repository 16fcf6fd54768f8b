// Shopify finds nothing by idempotency key, so what we make there carries its payout's id.

export const noteFor = (payoutId: string): string => `Qinghe ${payoutId}`;
/** A tag holds 40 characters. */
export const tagFor = (payoutId: string): string => `qh-${payoutId}`;

export function payoutInTag(tag: string): string | undefined {
  return /^qh-([0-9a-f-]{36})$/.exec(tag)?.[1];
}

/** A refund of ours has its payout's id in its note, so a sync knows it even before its receipt is recorded. */
export function payoutInNote(note: string | null | undefined): string | undefined {
  return /Qinghe ([0-9a-f-]{36})/.exec(note ?? "")?.[1];
}
