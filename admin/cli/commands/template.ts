import { stringify } from "csv-stringify/sync";
import { templateRows } from "../../../core/shop/import/layouts/own.ts";
import type { Language } from "../../../core/values/language.ts";

export function printTemplate({ language }: { language: Language }): void {
  process.stdout.write(stringify(templateRows(language), { bom: true }));
}
