/** Written on a parcel that comes back. It names the order, so it outlasts any one plan for the goods. */
export function returnNumber(orderId: string): string {
  return `RMA-${orderId.replace(/^#/, "")}`;
}
