import Nzh from "nzh";

const ROMAN = Object.entries({ m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5 });

/** A clause's number in one of Word's number formats, whose names stand for HTML's list types too. */
export function numeral(count: number, format: string): string {
  if (count < 1 || count > 3999) return String(count);
  if (format === "upperLetter") return numeral(count, "lowerLetter").toUpperCase();
  if (format === "upperRoman") return roman(count).toUpperCase();
  if (format === "lowerRoman") return roman(count);
  if (format === "lowerLetter" && count <= 26) return String.fromCharCode(96 + count);
  if (format === "decimalZero") return String(count).padStart(2, "0");
  if (format.startsWith("decimalEnclosedCircle") && count <= 20) return String.fromCharCode(0x245f + count);
  if (format === "chineseLegalSimplified") return Nzh.cn.encodeB(count);
  if (/^(?:chinese|japanese|taiwanese)Counting/.test(format)) return Nzh.cn.encodeS(count);
  return String(count);
}

function roman(count: number): string {
  const [letters, value] = ROMAN.find(([, worth]) => worth <= count) ?? [];
  if (letters && value) return letters + roman(count - value);
  return count === 4 ? "iv" : "i".repeat(count);
}
