import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { refuseOversize } from "../../../core/policies/import/read-file.ts";
import { importDrafts } from "../../../core/policies/revisions/imported.ts";
import { publish, retire } from "../../../core/policies/revisions/publication.ts";
import { listProcedures, nameOf, procedureIn, seriesIdOf } from "../../../core/procedures/own.ts";
import { readProcedureFile } from "../../../core/procedures/read-file.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { print, printJson } from "../output.ts";
import { asMerchant } from "../session.ts";
import type { MerchantOptions } from "../usage/options.ts";

/** Every file is read before any is saved, and all are saved together. */
export async function importProcedures(
  paths: string[],
  options: MerchantOptions & { publish?: boolean; replaceDraft?: boolean; encoding: string },
): Promise<void> {
  const files = paths.map((path) => {
    refuseOversize(path, statSync(path).size);
    if (statSync(path).isDirectory()) throw new InputError("this is a folder; name the files in it").at(path);
    return readProcedureFile(basename(path), readFileSync(path), options.encoding);
  });
  const results = await asMerchant(options.merchant, async (tx) => {
    const imported = await importDrafts(tx, "cli", files, ({ savedBy }) => options.replaceDraft || savedBy === "cli");
    const saved = [];
    for (const { revision, outcome } of imported) {
      const procedure = nameOf(revision.policyId);
      if (outcome === "draft_in_the_way")
        throw new InputError(
          `The procedure "${procedure}" has a draft that was saved on the site, so nothing was imported. ` +
            "Publish or discard it there, or add --replace-draft.",
        );
      const { status } = options.publish && revision.status === "draft" ? await publish(tx, "cli", revision) : revision;
      saved.push({ procedure, revision: revision.number, status, changed: outcome !== "unchanged" });
    }
    return saved;
  });
  if (options.json) return printJson(results);
  for (const { procedure, revision, status, changed } of results)
    print(`${procedure}: revision ${revision}, ${status}${changed ? "" : " (unchanged)"}`);
}

export async function showProcedures({ merchant, json }: MerchantOptions): Promise<void> {
  const rows = (await asMerchant(merchant, listProcedures)).map(({ current, latest }) => ({
    procedure: nameOf(latest.policyId),
    title: procedureIn(current ?? latest).title,
    in_force: current?.number ?? null,
    draft: latest.status === "draft" ? latest.number : null,
  }));
  if (json) return printJson(rows);
  const lines = rows.map(({ procedure, title, in_force, draft }) => {
    const standing = in_force ? `revision ${in_force} in force` : "not in force";
    return `${procedure}: ${title} (${standing}${draft ? `, revision ${draft} in draft` : ""})`;
  });
  print(lines.join("\n") || "This merchant has no procedures of its own.");
}

export async function retireProcedure(name: string, { merchant, json }: MerchantOptions): Promise<void> {
  await asMerchant(merchant, (tx) => retire(tx, "cli", seriesIdOf(name)));
  if (json) printJson({ procedure: name, retired: true });
  else print(`${name}: retired`);
}
