import { randomUUID } from "node:crypto";
import type { HandOff } from "../cases/desk/hand-off.ts";
import type { Attachment } from "../cases/outbox/notice.ts";
import type { Reader } from "../customers/companies/sharing.ts";
import type { Merchant } from "../merchants/merchants.ts";
import type { Tx } from "../platform/db/store.ts";
import type { Language } from "../values/language.ts";
import { type DocumentKind, fileWords } from "../wording/files.ts";
import { documentsOf } from "./documents.ts";
import { FILES_PER_MESSAGE_MAX, saveFile } from "./files.ts";
import { statementFor } from "./statement.ts";

export type WantedFile = { kind: "statement" } | { kind: DocumentKind; orderId: string };

interface Sending {
  files: Attachment[];
  statusLines: string[];
  /** The orders that the files show. */
  orderIds: string[];
  /** Staff are asked for a document that is not on record. */
  handOff?: HandOff;
}

/** The files for a reply, and the lines that say what they are. With no case, a statement is not kept. */
export async function filesToSend(
  tx: Tx,
  {
    reader,
    caseId,
    language,
    merchant,
  }: { reader: Reader; caseId: string | null; language: Language; merchant: Merchant },
  wanted: WantedFile[],
): Promise<Sending> {
  const words = fileWords[language];
  const { files, statusLines, orderIds }: Sending = { files: [], statusLines: [], orderIds: [] };
  const lacking: string[] = [];
  const attach = (file: Required<Attachment>): void => {
    files.push(file);
    statusLines.push(file.line);
  };
  for (const each of wanted) {
    if (each.kind === "statement") {
      const { file, lines, orderIds: open } = await statementFor(tx, reader, language, merchant.timeZone);
      const id = randomUUID();
      if (caseId) await saveFile(tx, { id, caseId }, file);
      orderIds.push(...open);
      statusLines.push(lines.join("\n"));
      attach({ id, name: file.name, line: words.statement.sent(file.name) });
      continue;
    }
    const { orderId, kind } = each;
    const held = (await documentsOf(tx, [orderId])).filter((document) => document.kind === kind);
    orderIds.push(orderId);
    for (const { id, name } of held.slice(-FILES_PER_MESSAGE_MAX))
      attach({ id, name, line: words.sent(words.kinds[kind], orderId, name) });
    if (held.length === 0) lacking.push(words.noneOnRecord(words.kinds[kind], orderId));
  }
  const handOff = lacking.length > 0 ? ({ reason: "document", summary: lacking.join("\n") } as const) : undefined;
  return { files, statusLines: [...statusLines, ...lacking], orderIds, handOff };
}
