import { forget, remember } from "../../../core/customers/consent.ts";
import { linkPerson, peopleOf, speakerFor } from "../../../core/customers/people.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { rotateKeys } from "../../../core/privacy/key-rotation.ts";
import { previewSweep, sweep } from "../../../core/privacy/retention.ts";
import { InputError } from "../../../core/values/input-error.ts";
import type { Language } from "../../../core/values/language.ts";
import { exportDocument } from "../../site/customers/export/document.tsx";
import { print, report } from "../output.ts";
import { asMerchant, subjectOf, withStore } from "../session.ts";
import type { MerchantOptions, PersonOptions } from "../usage/options.ts";

export async function rememberLanguage(
  options: PersonOptions & { language: string; consent?: boolean },
): Promise<void> {
  if (!options.consent)
    throw new InputError(
      "Nothing was saved: a preference needs the person's consent. Once they have agreed, add --consent.",
    );
  const consent = {
    via: "cli",
    wording: "--consent: the operator confirmed that the person agreed to their reply language being saved",
  } as const;
  await asMerchant(options.merchant, async (tx) =>
    remember(tx, "cli", (await speakerFor(tx, subjectOf(options))).id, { language: options.language }, consent),
  );
  report(options, { language: options.language }, `Saved: replies in ${options.language}.`);
}

export async function forgetLanguage(options: PersonOptions): Promise<void> {
  const withdrawn = await asMerchant(options.merchant, async (tx) => {
    const [person] = await peopleOf(tx, subjectOf(options));
    return (
      person !== undefined &&
      forget(tx, "cli", person.id, { via: "cli", wording: "The operator withdrew the preference" })
    );
  });
  report(options, { withdrawn }, withdrawn ? "The preference is withdrawn." : "No preference was saved.");
}

export async function printExport(
  options: PersonOptions & { format: "json" | "html"; language?: Language; internalNotes?: boolean },
): Promise<void> {
  const { format, language, json, internalNotes = format === "json" } = options;
  if (json && format === "html") throw new InputError("--json and --format html cannot be used together");
  const printed = await withStore(async (store) => {
    const data = await exportPerson(store, "cli", options.merchant, subjectOf(options), { internalNotes });
    if (format === "json") return JSON.stringify(data, null, 2);
    return exportDocument(data, await store.within(options.merchant, currentMerchant), language);
  });
  console.log(printed);
}

export async function link(options: Required<PersonOptions>): Promise<void> {
  await asMerchant(options.merchant, (tx) => linkPerson(tx, "cli", options.user, options.customer));
  report(options, { linked: true }, `${options.user} is linked to "${options.customer}".`);
}

export async function sweepNow(options: MerchantOptions & { dryRun?: boolean }): Promise<void> {
  const swept = await withStore((store) =>
    options.dryRun ? previewSweep(store, options.merchant) : sweep(store, "cli", options.merchant),
  );
  report(
    options,
    swept,
    `${options.dryRun ? "Would remove" : "Removed"} ${swept.cases} cases, ${swept.events} events and ${swept.traces} trace steps.`,
  );
}

export async function rotate(): Promise<void> {
  const rotation = await withStore((store) => rotateKeys(store, "cli"));
  for (const [ring, { keyId, rows }] of Object.entries(rotation))
    print(`${ring}: now under ${keyId}; ${rows} rows re-encrypted`);
}

export async function erase(options: PersonOptions & { yes?: boolean }): Promise<void> {
  if (!options.yes) throw new InputError("Nothing was erased. Erasure cannot be undone; add --yes to confirm.");
  const result = await withStore((store) => erasePerson(store, "cli", options.merchant, subjectOf(options)));
  const erased = Object.entries(result.erased).map(([what, count]) => `${what} ${count}`);
  const kept = result.kept.map(({ what, count, why }) => `  ${what}${count ? ` (${count})` : ""}: ${why}`);
  report(
    options,
    result,
    [`Erased: ${erased.join(", ")}.`, `Proposals withdrawn: ${result.withdrawnProposals}.`, "Kept:", ...kept].join(
      "\n",
    ),
  );
}
