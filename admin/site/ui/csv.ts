import { stringify } from "csv-stringify/sync";
import { download } from "../routing.tsx";

/** Excel would round a long number and drop a leading zero. */
export function asText(id: string | null | undefined): string {
  return id && /^(?:0\d+|\d{12,})$/.test(id) ? `'${id}` : (id ?? "");
}

/** No cell can run as a formula. */
export function csvDownload(name: string, rows: unknown[][]): Response {
  return download(
    name,
    "text/csv",
    stringify(rows, { bom: true, escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n]/ }),
  );
}
