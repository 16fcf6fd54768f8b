import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { type PolicyFile, readPolicyFile, refuseOversize } from "../../../core/policies/import/read-file.ts";
import { importDrafts } from "../../../core/policies/revisions/drafts.ts";
import { revisionsInForce } from "../../../core/policies/revisions/in-force.ts";
import { publish } from "../../../core/policies/revisions/publication.ts";
import { searchPolicies } from "../../../core/policies/search/search.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { print, printJson } from "../output.ts";
import { asMerchant } from "../session.ts";
import type { MerchantOptions } from "../usage/options.ts";

/** Every file is read before any is saved, and all are saved together. */
export async function importPolicies(
  paths: string[],
  options: MerchantOptions & { publish?: boolean; encoding: string },
): Promise<void> {
  const files: PolicyFile[] = [];
  for (const path of paths) {
    refuseOversize(path, statSync(path).size);
    if (statSync(path).isDirectory()) throw new InputError("this is a folder; name the files in it").at(path);
    files.push(await readPolicyFile(basename(path), readFileSync(path), options.encoding));
  }
  const results = await asMerchant(options.merchant, async (tx) => {
    const imported = [];
    for (const { revision, changed } of await importDrafts(tx, "cli", files)) {
      const { policyId: policy, document } = revision;
      const { status } = options.publish && revision.status === "draft" ? await publish(tx, "cli", revision) : revision;
      imported.push({ policy, revision: revision.number, status, changed, sections: document.sections.length });
    }
    return imported;
  });
  if (options.json) return printJson(results);
  for (const { policy, revision, status, changed, sections } of results)
    print(`${policy}: revision ${revision}, ${status}, ${sections} sections${changed ? "" : " (text unchanged)"}`);
}

export async function search(
  words: string[],
  { merchant, limit, json }: MerchantOptions & { limit: number },
): Promise<void> {
  const [revisions, { timeZone }] = await asMerchant(merchant, (tx) =>
    Promise.all([revisionsInForce(tx), currentMerchant(tx)]),
  );
  for await (const query of words.length > 0 ? [words.join(" ")] : createInterface({ input: process.stdin })) {
    const hits = await searchPolicies(revisions, { text: query, limit, timeZone });
    if (json)
      printJson(
        hits.map(({ source, policy, revision, section, language, text }) => ({
          source,
          policy,
          revision,
          section,
          language,
          text,
        })),
      );
    else print(hits.map(({ source, text }) => `${source}\n${text}\n`).join("\n") || "Nothing found.");
  }
}
