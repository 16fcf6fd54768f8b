import { actionsOfCase } from "../../core/approvals/records.ts";
import type { SentFile } from "../../core/cases/inbox/tables.ts";
import { bytesOf, findFile, type NewFile } from "../../core/files/files.ts";
import { isPhoto } from "../../core/files/media-types.ts";
import { fileWords } from "../../core/wording/files.ts";
import { found, type Page, uuidIn } from "./routing.tsx";
import { addressOf, type Html, may, requireRight, siteLanguage, t } from "./visit.ts";

/** A photo is shown. Anything else is only ever a download, so that nothing in it runs as a part of the site. */
export const filePage: Page = {
  path: "/files/:id",
  rights: ["read_cases", "approve"],
  show: ({ within, id }) =>
    within(async (tx) => {
      const file = found(await findFile(tx, uuidIn(id)));
      // Someone who only approves sees an action's evidence, and no other.
      const isEvidence = may("approve") && file.messageId && (await actionsOfCase(tx, file.caseId ?? "")).length > 0;
      if (!isEvidence) requireRight("read_cases");
      const name = encodeURIComponent(file.name).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
      return new Response(found(await bytesOf(tx, file)), {
        headers: {
          "content-type": (isPhoto(file) && file.mediaType) || "application/octet-stream",
          "content-disposition": `${isPhoto(file) ? "inline" : "attachment"}; filename*=UTF-8''${name}`,
        },
      });
    }),
};

/** What a customer sent: our copy or, with the reason why there is none, the way to Slack's. */
export function SentFileView({ file: { name, link, copy, notKept } }: { file: SentFile }): Html {
  const label = name ?? t("a file, in Slack", "文件（见 Slack）");
  const href = copy ? addressOf("files", copy.id) : link;
  return (
    <p>
      {copy?.isPhoto && (
        <img class="photo" src={href} alt={t("A photo from the customer", "客户发来的照片")} loading="lazy" />
      )}
      {t("Attached: ", "附件：")}
      {href ? (
        <a href={href} data-turbo="false">
          {label}
        </a>
      ) : (
        label
      )}{" "}
      {notKept && <small>({fileWords[siteLanguage()].notKept[notKept]})</small>}
    </p>
  );
}

export function FileLink({ id, name }: { id: string; name: string }): Html {
  return (
    <a href={addressOf("files", id)} data-turbo="false">
      {name}
    </a>
  );
}

export function uploaded(files: File[]): Promise<NewFile[]> {
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: Buffer.from(await file.arrayBuffer()) })));
}
