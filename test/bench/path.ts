import { countRefunds } from "../support/counted-refund.ts";

const REFUNDS = 5;

/** With `show`, also lists each transaction's statements by round trip. */
export default async function path(postgres, show = undefined) {
  const { counts, transcript } = await countRefunds(postgres, REFUNDS);
  const brief = (text) =>
    text
      .replaceAll('"', "")
      .replace(/\s+/g, " ")
      .replace(/(select|returning) [\w., ]{40,}?( from |$)/g, "$1 …$2")
      .replace(/\([\w$, ]{30,}\)/g, "(…)")
      .trim()
      .slice(0, 100);
  return show ? { ...counts, transcript: transcript.map((trips) => trips.map((trip) => trip.map(brief))) } : counts;
}
