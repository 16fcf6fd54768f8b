import { Readable } from "node:stream";
import { z } from "@hono/zod-openapi";
import type { Store } from "../../core/platform/db/store.ts";
import { FileRefused, type Remedy } from "../../core/shop/import/faults.ts";
import { importOrders } from "../../core/shop/import/import-orders.ts";
import { describeImport } from "../../core/shop/import/report.ts";
import { momentSchema } from "../../core/values/dates.ts";
import { InputError } from "../../core/values/input-error.ts";
import { type Api, answers } from "./calls.ts";

export const ORDER_IMPORT_PATH = "/orders/import";

const flag = z
  .enum(["true", "false"])
  .optional()
  .transform((written) => written === "true");

const querySchema = z.strictObject({
  mapping: z.string().min(1).optional().describe("A mapping saved on the site. Without it, the header tells"),
  encoding: z.enum(["utf-8", "gb18030", "big5", "utf-16le", "windows-1252"]).optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  asOf: momentSchema.optional().describe("When the file was exported"),
  correct: flag,
  dryRun: flag,
});

const REMEDIES: Record<Remedy, string> = {
  dateOrder: "Say which comes first with dateOrder=dmy or dateOrder=mdy.",
  mapping: "For another layout or other status words, map the file once on the site, under Orders, Import.",
};

const ZIP = Buffer.from("PK\x03\x04");

/** An ERP's headers cannot be relied on, so the content tells the format. */
function extensionOf(bytes: Buffer): string {
  if (bytes.subarray(0, ZIP.length).equals(ZIP)) return "xlsx";
  return /^\s*\{/.test(bytes.toString("utf8", 0, 100)) ? "jsonl" : "csv";
}

export function addOrderImportRoute(api: Api, store: Store): void {
  api.openapi(
    {
      method: "post",
      path: ORDER_IMPORT_PATH,
      summary: "Import an export as it is (CSV, XLSX or JSON Lines): all of it, or none; safe to repeat",
      request: {
        query: querySchema,
        body: { content: { "application/octet-stream": { schema: { type: "string", format: "binary" } } } },
      },
      responses: answers(
        z.object({
          added: z.int(),
          changed: z.int(),
          unchanged: z.int(),
          heldBack: z.int(),
          mapping: z.string().nullable(),
          dryRun: z.boolean(),
          notes: z.array(z.string()),
        }),
      ),
    },
    async (c) => {
      const { asOf, ...options } = c.req.valid("query");
      const bytes = await fileIn(c.req.raw);
      const file = { name: `export.${extensionOf(bytes)}`, size: bytes.length, open: () => Readable.from([bytes]) };
      const report = await importOrders(store, c.var.actor, c.var.merchantId, file, {
        ...options,
        asOf: asOf ? new Date(asOf) : undefined,
      }).catch((error: unknown) => {
        if (!(error instanceof FileRefused)) throw error;
        throw new InputError([error.message, ...error.remedies.map((remedy) => REMEDIES[remedy])].join("\n"));
      });
      const { added, changed, unchanged, mapping } = report;
      const [heldBack, notes] = [report.heldBack.count, describeImport(report, "en")];
      return c.json({ added, changed, unchanged, heldBack, mapping, dryRun: options.dryRun, notes }, 200);
    },
  );
}

/** The body itself, or the one file of a form. */
async function fileIn(request: Request): Promise<Buffer> {
  const isForm = request.headers.get("content-type")?.startsWith("multipart/form-data");
  const parts = isForm ? [...(await request.formData().catch(() => new FormData())).values()] : [request];
  const file = parts.find((part) => typeof part !== "string");
  const bytes = Buffer.from((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
  if (bytes.length === 0 || parts.length > 1)
    throw new InputError("Send one file as the body, with its options in the address");
  return bytes;
}
