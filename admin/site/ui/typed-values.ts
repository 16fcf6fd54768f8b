import { z } from "zod";
import { type Day, readDay } from "../../../core/values/dates.ts";
import { InputError } from "../../../core/values/input-error.ts";

/** A whole number from a form, refused under the label that the person saw. */
export function wholeNumberIn(written: string | undefined, label: string, min: number, max: number): number {
  const digits = written?.normalize("NFKC").replace(/(?<=\d)[, ](?=\d{3}(?!\d))/g, "");
  const { data } = z.coerce.number().int().min(min).max(max).safeParse(digits);
  if (data !== undefined) return data;
  throw new InputError(`give a whole number from ${min} to ${max}`, `请填写 ${min} 到 ${max} 之间的整数`).at(label);
}

export function dayIn(written: string = ""): Day {
  const day = readDay(written);
  if (day) return day;
  throw new InputError(
    `"${written}" is not a clear date. Write it like 2026-03-31.`,
    `“${written}”不是明确的日期，请写成 2026-03-31 的形式。`,
  );
}
