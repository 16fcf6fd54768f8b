import { stringify } from "csv-stringify/sync";
import { templateRows } from "../../../core/shop/import/own-layout.ts";
import type { Language } from "../../../core/values/language.ts";

export function printTemplate({ language }: { language: Language }): void {
  process.stdout.write(stringify(templateRows(language), { bom: true }));
}
