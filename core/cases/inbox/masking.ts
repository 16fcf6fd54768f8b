import type { Reader } from "../../customers/companies/sharing.ts";
import { findSlackUser } from "../../customers/people.ts";
import type { Tx } from "../../platform/db/store.ts";
import { hasKey, ownOrdersByKey } from "../../shop/lookups.ts";
import { numberKey } from "../../shop/order-numbers.ts";
import type { Written } from "./tables.ts";

const DIGIT = "[0-9０-９]";
const DIGIT_RUN = new RegExp(`${DIGIT}(?:[ \\u00a0\\u3000\\-－]?${DIGIT})*[XxＸｘ]?`, "g");
const ISSUERS =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[068]\d{12}|(?:35|6[0245]|81)\d{14,17})$/;
const RESIDENT_ID = /^[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dX]$/;
const DIGITS_MIN = 13;
const DIGITS_MAX = 19;
const CARD = /\b(?:cards?|visa|credit|debit|cc)\b|(?<![贺賀])卡/.source;
const BETWEEN =
  /(?:[\s:：#=()（）-]|\b(?:no\b\.?|(?:number|num|is|was|my|our|the|a)\b)|[号號码碼是为為我们們的]|信用|[银銀]行|借记|储蓄){0,12}/
    .source;
const CARD_BEFORE = new RegExp(`(?:${CARD})${BETWEEN}$`, "i");
const CARD_AFTER = new RegExp(`^${BETWEEN}(?:${CARD})`, "i");
const BESIDE_CHARACTERS = 40;

interface Secret {
  start: number;
  end: number;
  key: string;
  mask: string;
}

type Author = Reader | string | null | { slackId: string };

/** Masks a message's own words and all that it quotes. */
export async function maskWritten<Body extends Written>(tx: Tx, body: Body, author: Author): Promise<Body> {
  const mask = async <Part extends { text: string }>(part: Part): Promise<Part> => ({
    ...part,
    text: await maskSecrets(tx, part.text, author),
  });
  return { ...(await mask(body)), quoted: body.quoted && (await Promise.all(body.quoted.map(mask))) };
}

/**
 * Masks card numbers and Chinese resident id numbers. One long number in ten passes the Luhn check by chance,
 * so the customer's own order and tracking numbers are looked up and spared.
 */
export async function maskSecrets(tx: Tx, written: string, author: Author): Promise<string> {
  const text = written.replaceAll("\0", "");
  const secrets = findSecrets(text);
  const reader = secrets.length > 0 && (await readerOf(tx, author));
  const keys = secrets.map(({ key }) => key);
  const own = reader ? await ownOrdersByKey(tx, reader, keys) : [];
  const toMask = secrets.filter(({ key }) => !own.some((order) => hasKey(order, key)));
  const pieces = toMask.map(({ start, mask }, position) => text.slice(toMask[position - 1]?.end ?? 0, start) + mask);
  return pieces.join("") + text.slice(toMask.at(-1)?.end ?? 0);
}

async function readerOf(tx: Tx, author: Author): Promise<Reader | undefined> {
  if (author === null || typeof author === "string") return { customerId: author, sharedCompanyId: null };
  return "customerId" in author ? author : findSlackUser(tx, author.slackId);
}

export function findSecrets(text: string): Secret[] {
  return [...text.matchAll(DIGIT_RUN)].flatMap(({ 0: run, index }) => {
    // A carrier's prefix, as in SF1234…, makes it a tracking number.
    const prefixed = /(?<![A-Za-z])(?!ID|CC|NO)[A-Z]{1,3}-?$/.test(text.slice(Math.max(0, index - 5), index));
    const groups = [...run.matchAll(/[^\s\-－]+/g)].map((group) => ({
      start: index + group.index,
      end: index + group.index + group[0].length,
      digits: numberKey(group[0]),
    }));
    const found: Secret[] = [];
    // A card may be followed by its expiry, or come after an order number, with only a space between.
    for (const [first, { start }] of groups.entries()) {
      if ((prefixed && first === 0) || start < (found.at(-1)?.end ?? 0)) continue;
      let key = "";
      let longest: Secret | undefined;
      for (const { end, digits } of groups.slice(first, first + DIGITS_MAX)) {
        key += digits;
        const mask = key.length >= DIGITS_MIN && key.length <= DIGITS_MAX && maskFor(key);
        if (mask && (key.length > DIGITS_MIN || isCalledACard(text, start, end))) longest = { start, end, key, mask };
      }
      if (longest) found.push(longest);
    }
    return found;
  });
}

/** Cards of 13 digits have all but gone, while barcodes and phone numbers of that length are common. */
function isCalledACard(text: string, start: number, end: number): boolean {
  return (
    CARD_BEFORE.test(text.slice(Math.max(0, start - BESIDE_CHARACTERS), start)) ||
    CARD_AFTER.test(text.slice(end, end + BESIDE_CHARACTERS))
  );
}

function maskFor(key: string): string | null {
  if (RESIDENT_ID.test(key) && passesResidentCheck(key)) return "[ID ••••]";
  return ISSUERS.test(key) && passesLuhn(key) ? `[•••• ${key.slice(-4)}]` : null;
}

function passesLuhn(digits: string): boolean {
  const doubled = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  return doubled.reduce((total, value) => total + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** ISO 7064 MOD 11-2, as GB 11643 prescribes. */
function passesResidentCheck(id: string): boolean {
  return [...id].reduce((total, character) => (total * 2 + (character === "X" ? 10 : Number(character))) % 11, 0) === 1;
}
