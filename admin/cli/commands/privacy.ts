import type { Command } from "commander";
import { forget, remember } from "../../../core/customers/consent.ts";
import { linkPerson, peopleOf, speakerFor } from "../../../core/customers/people.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { rotateKeys } from "../../../core/privacy/key-rotation.ts";
import { previewSweep, sweep } from "../../../core/privacy/retention.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { type MerchantOptions, merchantCommand, type PersonOptions, personCommand, subjectOf } from "../options.ts";
import { print, report } from "../output.ts";
import { asMerchant, withStore } from "../session.ts";

export function addPrivacyCommands(program: Command): void {
  personCommand(program, "remember", "save a person's reply language, with their consent")
    .requiredOption("--language <zh|en>", "the language")
    .option("--consent", "confirm that the person has agreed to this")
    .action(async (options: PersonOptions & { language: string; consent?: boolean }) => {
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
    });

  personCommand(program, "forget", "withdraw a person's saved preference").action(async (options: PersonOptions) => {
    const withdrawn = await asMerchant(options.merchant, async (tx) => {
      const [person] = await peopleOf(tx, subjectOf(options));
      return (
        person !== undefined &&
        forget(tx, "cli", person.id, { via: "cli", wording: "The operator withdrew the preference" })
      );
    });
    report(options, { withdrawn }, withdrawn ? "The preference is withdrawn." : "No preference was saved.");
  });

  const customer = program.command("customer").description("link, export and erase people");
  personCommand(customer, "export", "print everything held on a person, as JSON").action(
    async (options: PersonOptions) => {
      console.log(
        JSON.stringify(
          await withStore((store) => exportPerson(store, "cli", options.merchant, subjectOf(options))),
          null,
          2,
        ),
      );
    },
  );
  personCommand(customer, "erase", "erase a person's cases, traces, preference and Slack link")
    .option("--yes", "confirm; this cannot be undone")
    .action(erase);
  merchantCommand(customer, "link", "let a Slack user see a customer's orders")
    .requiredOption("--customer <id>", "the customer")
    .requiredOption("--user <slack-id>", "the Slack user")
    .action(async (options: Required<PersonOptions>) => {
      await asMerchant(options.merchant, (tx) => linkPerson(tx, "cli", options.user, options.customer));
      report(options, { linked: true }, `${options.user} is linked to "${options.customer}".`);
    });

  merchantCommand(program, "sweep", "remove what has passed its retention period; workers do this hourly")
    .option("--dry-run", "only count what would go")
    .action(async (options: MerchantOptions & { dryRun?: boolean }) => {
      const swept = await withStore((store) =>
        options.dryRun ? previewSweep(store, options.merchant) : sweep(store, "cli", options.merchant),
      );
      report(
        options,
        swept,
        `${options.dryRun ? "Would remove" : "Removed"} ${swept.cases} cases, ${swept.events} events and ${swept.traces} trace steps.`,
      );
    });

  program
    .command("keys")
    .description("manage the encryption keys")
    .command("rotate")
    .description("re-encrypt everything under the newest keys; safe while serving, and resumable")
    .action(async () => {
      const rotation = await withStore((store) => rotateKeys(store, "cli"));
      for (const [ring, { keyId, rows }] of Object.entries(rotation))
        print(`${ring}: now under ${keyId}; ${rows} rows re-encrypted`);
    });
}

async function erase(options: PersonOptions & { yes?: boolean }): Promise<void> {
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
