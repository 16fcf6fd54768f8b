import { z } from "zod";
import { DOCUMENT_KINDS } from "../../wording/files.ts";
import { orderTool } from "./order-tools.ts";
import { NOT_LINKED, type Tool, tool } from "./tool.ts";

export const documentTools = {
  send_document: orderTool(
    "Send the customer a copy of one of an order's documents. If none is on record, the application calls staff.",
    { kind: z.enum(DOCUMENT_KINDS) },
    ({ id }, { kind }) => ({ outcome: "ok", arranges: { files: [{ kind, orderId: id }] } }),
  ),
  send_statement: tool(
    "Send a statement of account as a file: every open invoice, its credits and due date. The application also tells the balance.",
    {},
    (_input, records) =>
      records.isLinked ? { outcome: "ok", arranges: { files: [{ kind: "statement" }] } } : NOT_LINKED,
  ),
  describe_photos: tool(
    "When the customer's photos bear on a claim, say in one line what they show, for whoever decides it. Judge nothing.",
    { description: z.string().trim().min(1).max(300) },
    ({ description }, _records, progress) => {
      if (!progress.filesRead) return { outcome: "not_allowed", detail: "You were shown no photo." };
      progress.photosShow = description.replace(/\s+/g, " ");
      return { outcome: "ok", note: progress.photosShow };
    },
  ),
} satisfies Record<string, Tool>;
