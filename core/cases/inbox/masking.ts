import { findSlackUser } from "../../customers/people.ts";
import type { Tx } from "../../platform/db/store.ts";
import { hasKey, ownOrdersByKey } from "../../shop/lookups.ts";
import { numberKey } from "../../shop/order-numbers.ts";

const DIGIT = "[0-9０-９]";
const DIGIT_RUN = new RegExp(`${DIGIT}(?:[ \\u00a0\\u3000\\-－]?${DIGIT})*[XxＸｘ]?`, "g");
const ISSUERS =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[068]\d{12}|(?:35|6[0245]|81)\d{14,17})$/;
const RESIDENT_ID = /^[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dX]$/;
const GROUPS_MAX = 19;

interface Secret {
  written: string;
  key: string;
  mask: string;
}

/**
 * Masks card numbers and Chinese resident id numbers. One long number in ten passes the Luhn check by chance,
 * so the customer's own order and tracking numbers are looked up and spared.
 */
export async function maskSecrets(tx: Tx, text: string, author: string | null | { slackId: string }): Promise<string> {
  const secrets = findSecrets(text);
  const isUnknown = author !== null && typeof author === "object";
  const customerId = isUnknown ? secrets.length > 0 && (await findSlackUser(tx, author.slackId))?.customerId : author;
  const own = customerId
    ? await ownOrdersByKey(
        tx,
        customerId,
        secrets.map(({ key }) => key),
      )
    : [];
  const toMask = secrets.filter(({ key }) => !own.some((order) => hasKey(order, key)));
  return toMask.reduce((masked, { written, mask }) => masked.replaceAll(written, mask), text.replaceAll("\0", ""));
}

function findSecrets(text: string): Secret[] {
  return [...text.matchAll(DIGIT_RUN)].flatMap(({ 0: run, index }) => {
    // A carrier's prefix, as in SF1234…, makes it a tracking number.
    const prefixed = /(?<![A-Za-z])(?!ID|CC|NO)[A-Z]{1,3}-?$/.test(text.slice(Math.max(0, index - 5), index));
    const groups = [...run.matchAll(/[^\s\-－]+/g)];
    const found: Secret[] = [];
    // A card may be followed by its expiry, or come after an order number, with only a space between.
    for (let first = prefixed ? 1 : 0; first < groups.length; first++) {
      for (let last = Math.min(groups.length, first + GROUPS_MAX) - 1; last >= first; last--) {
        const written = run.slice(groups[first]?.index, (groups[last]?.index ?? 0) + (groups[last]?.[0].length ?? 0));
        const secret = written.length >= 13 && written.length <= 40 && asSecret(written);
        if (!secret) continue;
        found.push(secret);
        first = last;
        break;
      }
    }
    return found;
  });
}

function asSecret(written: string): Secret | null {
  const key = numberKey(written);
  if (RESIDENT_ID.test(key) && passesResidentCheck(key)) return { written, key, mask: "[ID ••••]" };
  return ISSUERS.test(key) && passesLuhn(key) ? { written, key, mask: `[•••• ${key.slice(-4)}]` } : null;
}

function passesLuhn(digits: string): boolean {
  const doubled = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  return doubled.reduce((total, value) => total + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** ISO 7064 MOD 11-2, as GB 11643 prescribes. */
function passesResidentCheck(id: string): boolean {
  return [...id].reduce((total, character) => (total * 2 + (character === "X" ? 10 : Number(character))) % 11, 0) === 1;
}
