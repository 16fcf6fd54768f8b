import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import type { PolicyFile } from "../../../core/policies/import/conversion.ts";
import { readPolicyFile, refuseOversize } from "../../../core/policies/import/read-file.ts";
import { importDrafts } from "../../../core/policies/revisions/imported.ts";
import { revisionsInForce } from "../../../core/policies/revisions/in-force.ts";
import { publish } from "../../../core/policies/revisions/publication.ts";
import { searchPolicies } from "../../../core/policies/search/search.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { policyImportWords } from "../../../core/wording/policy-imports.ts";
import { print, printJson } from "../output.ts";
import { awaitSearchModel } from "../search-model.ts";
import { asMerchant, withStore } from "../session.ts";
import type { MerchantOptions } from "../usage/options.ts";

const LINES_MAX = 30;

/** Every file is read before any is saved, and all are saved together. */
export async function importPolicies(
  paths: string[],
  options: MerchantOptions & { publish?: boolean; replaceDraft?: boolean; dryRun?: boolean; encoding: string },
): Promise<void> {
  const files: PolicyFile[] = [];
  for (const path of paths) {
    refuseOversize(path, statSync(path).size);
    if (statSync(path).isDirectory()) throw new InputError("this is a folder; name the files in it").at(path);
    files.push(await readPolicyFile(basename(path), readFileSync(path), options.encoding));
  }
  if (options.dryRun) {
    if (options.json)
      return printJson(
        files.map(({ policyId, document, leftOut }) => ({ policy: policyId, document, left_out: leftOut })),
      );
    for (const file of files) print([`${file.policyId}: not saved`, ...describeReading(file, true)].join("\n"));
    return;
  }
  const results = await asMerchant(options.merchant, async (tx) => {
    // A draft that this command saved holds nobody's typing, so editing a file and importing it again just works.
    const imported = await importDrafts(tx, "cli", files, ({ savedBy }) => options.replaceDraft || savedBy === "cli");
    const saved = [];
    for (const [at, { revision, outcome }] of imported.entries()) {
      if (outcome === "draft_in_the_way") throw draftInTheWay(revision.policyId);
      const { status } = options.publish && revision.status === "draft" ? await publish(tx, "cli", revision) : revision;
      saved.push({
        policy: revision.policyId,
        revision: revision.number,
        status,
        changed: outcome !== "unchanged",
        sections: revision.document.sections.length,
        replaced_draft: outcome === "replaced_draft",
        left_out: files[at]?.leftOut,
      });
    }
    return saved;
  });
  if (options.json) return printJson(results);
  for (const [at, { policy, revision, status, changed, sections, replaced_draft }] of results.entries()) {
    print(`${policy}: revision ${revision}, ${status}, ${sections} sections${changed ? "" : " (text unchanged)"}`);
    if (replaced_draft) print("  Replaced the earlier draft.");
    if (changed && files[at]) print(describeReading(files[at], false).join("\n"));
  }
}

function draftInTheWay(policyId: string): InputError {
  return new InputError(
    `The policy "${policyId}" has a draft that was saved on the site, so nothing was imported. ` +
      "Publish or discard it there, or add --replace-draft.",
  );
}

function describeReading({ document, leftOut, hidesFormatting }: PolicyFile, inFull: boolean): string[] {
  const words = policyImportWords.en;
  const shortened = (lines: string[]): string[] =>
    inFull || lines.length <= LINES_MAX
      ? lines
      : [...lines.slice(0, LINES_MAX), `  ${words.more(lines.length - LINES_MAX)} --dry-run shows everything.`];
  const read = document.sections.flatMap(({ id, zh, en }) =>
    [zh, en].flatMap((section) => {
      if (!section) return [];
      const text = inFull ? `\n${section.text}`.replaceAll("\n", "\n    ") : ` ${opening(section.text)}`;
      return [`  Read ${section.heading || id}:${text}`];
    }),
  );
  const omitted = leftOut.map(({ reason, text }) => `  Left out. ${words.omissions[reason]}${text && `: ${text}`}`);
  return [...shortened(read), ...shortened(omitted), ...(hidesFormatting ? [`  ${words.formattingUnseen}`] : [])];
}

function opening(text: string): string {
  return text.replaceAll("\n", " ").replace(/^(.{70}).+/su, "$1…");
}

export async function search(
  words: string[],
  { merchant, limit, json }: MerchantOptions & { limit: number },
): Promise<void> {
  await withStore(async (store, config) => {
    const [{ timeZone }, revisions] = await store.within(merchant, (tx) =>
      Promise.all([currentMerchant(tx), revisionsInForce(tx)]),
    );
    await awaitSearchModel(config);
    for await (const query of words.length > 0 ? [words.join(" ")] : createInterface({ input: process.stdin })) {
      const hits = await searchPolicies(revisions, { text: query, limit, timeZone }, store);
      if (json)
        printJson(
          hits.map(({ source, policy, revision, section, language, text, fit }) => ({
            source,
            policy,
            revision,
            section,
            language,
            text,
            fit: Number(fit.toFixed(3)),
          })),
        );
      else print(hits.map(({ source, text }) => `${source}\n${text}\n`).join("\n") || "Nothing found.");
    }
  });
}
