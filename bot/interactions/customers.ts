import type { App } from "@slack/bolt";
import { redeemLinkCode } from "../../core/customers/link-codes.ts";
import type { Store } from "../../core/platform/db/store.ts";
import { openForm, submitForm } from "../../core/presses/filling-in.ts";
import { type Pressed, pressButton, rateReply, submitParcel } from "../../core/presses/presses.ts";
import { languageSchema } from "../../core/values/language.ts";
import { pressRefusals } from "../../core/wording/buttons.ts";
import { returnWords } from "../../core/wording/returns.ts";
import { triageWords } from "../../core/wording/staff/triage.ts";
import { writeTarget } from "../views/button-target.ts";
import { codeModal } from "../views/desk/triage-cards.ts";
import { formModal } from "../views/form.ts";
import { trackingModal } from "../views/tracking-modal.ts";
import { type Aftermath, onPress, onSubmit } from "./handlers.ts";

export function listenToCustomers(app: App, store: Store): void {
  onPress(app, store, /^reply_|^action_confirm|^action_pick/, async (tx, { merchantId, slackId, id, key }) => {
    const pressed = await pressButton(tx, slackId, id, key);
    if (pressed.outcome === "done" && key.startsWith("return_tracking/"))
      return { open: trackingModal(writeTarget(merchantId, id, key), pressed.language) };
    return pressed.outcome === "done" && key === "enter_code"
      ? { open: codeModal(merchantId, id, pressed.language) }
      : explain(pressed);
  });

  onPress(app, store, /^action_form/, async (tx, act) => {
    const { opened, ...pressed } = await openForm(tx, act);
    return opened ? { open: formModal(writeTarget(act.merchantId, act.id, act.key), opened.form) } : explain(pressed);
  });

  onSubmit(app, store, "change_details", async (tx, act, answers) => {
    const { outcome, language, errors } = await submitForm(tx, act, answers);
    return outcome === "done" ? errors : { [Object.keys(answers)[0] ?? ""]: pressRefusals[language][outcome] };
  });

  onPress(app, store, /^rate_/, async (tx, { slackId, id, key }) =>
    explain(await rateReply(tx, slackId, id, key === "helpful")),
  );

  onSubmit(app, store, "return_tracking", async (tx, { slackId, id, key }, { number = "", carrier }) => {
    const { outcome, language, fault } = await submitParcel(tx, slackId, id, key, { trackingNumber: number, carrier });
    if (outcome !== "done") return { number: pressRefusals[language][outcome] };
    return fault && { [fault === "carrierTooLong" ? "carrier" : "number"]: returnWords[language].tracking[fault] };
  });

  onSubmit(app, store, "code_entry", async (tx, { slackId, key }, { code = "" }) =>
    (await redeemLinkCode(tx, slackId, code)) ? undefined : { code: triageWords[languageSchema.parse(key)].code.wrong },
  );
}

function explain({ outcome, language }: Pressed): Aftermath {
  return outcome === "done" ? undefined : { tell: pressRefusals[language][outcome] };
}
