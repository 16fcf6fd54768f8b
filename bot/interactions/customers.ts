import type { App } from "@slack/bolt";
import { type Pressed, pressButton, rateReply } from "../../core/agent/presses.ts";
import { redeemLinkCode } from "../../core/customers/link-codes.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { languageSchema } from "../../core/values/language.ts";
import { pressRefusals } from "../../core/wording/buttons.ts";
import { triageWords } from "../../core/wording/triage.ts";
import { codeModal } from "../views/triage-cards.ts";
import { type Aftermath, onPress, onSubmit } from "./handlers.ts";

export function listenToCustomers(app: App, store: Store): void {
  onPress(app, store, /^reply_/, async (tx, { merchantId, slackId, id, key }) => {
    const pressed = await pressButton(tx, slackId, id, key);
    return pressed.outcome === "done" && key === "enter_code"
      ? { open: codeModal(merchantId, id, pressed.language) }
      : explain(pressed);
  });

  onPress(app, store, /^rate_/, async (tx, { slackId, id, key }) =>
    explain(await rateReply(tx, slackId, id, key === "helpful")),
  );

  onSubmit(app, store, "code_entry", async (tx, { slackId, key }, { code = "" }) =>
    (await redeemLinkCode(tx, slackId, code)) ? undefined : { code: triageWords[languageSchema.parse(key)].code.wrong },
  );
}

function explain({ outcome, language }: Pressed): Aftermath {
  return outcome === "done" ? undefined : { tell: pressRefusals[language][outcome] };
}
