import type { App, BlockButtonAction } from "@slack/bolt";
import type { ModalView, WebClient } from "@slack/web-api";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { InputError } from "../../core/values/input-error.ts";
import { connectionOf, openDirectChannel } from "../slack/client.ts";
import { escapeMarkup } from "../slack/markup.ts";
import { readTarget, type Target } from "../views/targets.ts";

/** Who did something, and to what. Slack vouches for the user's id and for nothing else. */
export interface Act extends Target {
  slackId: string;
}

/** After a press: nothing more, a word to the presser alone, or a modal. */
export type Aftermath = undefined | { tell: string } | { open: ModalView };

export type PressHandler = (tx: Tx, act: Act) => Promise<Aftermath>;

/** Returns what is wrong, by field, to keep the modal open. */
export type SubmitHandler = (
  tx: Tx,
  act: Act,
  values: Record<string, string | undefined>,
) => Promise<Record<string, string> | undefined>;

/** The change is committed before Slack is answered, so a press that looked accepted is never lost. */
export function onPress(app: App, store: Store, actionId: string | RegExp, handle: PressHandler): void {
  app.action<BlockButtonAction>(actionId, async ({ action, body, ack }) => {
    const act = { ...readTarget(action.value ?? ""), slackId: body.user.id };
    const { client, result: aftermath } = await perform(
      app,
      store,
      act,
      (tx) => handle(tx, act),
      (tell): Aftermath => ({ tell }),
    );
    // The trigger lasts three seconds, so a modal cannot wait in the outbox.
    if (aftermath && "open" in aftermath)
      await client.views.open({ trigger_id: body.trigger_id, view: aftermath.open }).finally(ack);
    else await ack();
    if (!aftermath || !("tell" in aftermath)) return;
    const text = escapeMarkup(aftermath.tell);
    await client.chat
      .postEphemeral({ channel: body.channel?.id ?? "", user: act.slackId, thread_ts: body.message?.thread_ts, text })
      // Slack does not say whether people from another company can be sent one.
      .catch(async () => client.chat.postMessage({ channel: await openDirectChannel(client, act.slackId), text }));
  });
}

export function onSubmit(app: App, store: Store, callbackId: string, handle: SubmitHandler): void {
  app.view(callbackId, async ({ view, body, ack }) => {
    const act = { ...readTarget(view.private_metadata), slackId: body.user.id };
    const fields = Object.entries(view.state.values).map(([id, inputs]) => [
      id,
      (inputs[id]?.selected_option?.value ?? inputs[id]?.value)?.trim() || undefined,
    ]);
    const { result: errors } = await perform(
      app,
      store,
      act,
      (tx) => handle(tx, act, Object.fromEntries(fields)),
      (why) => ({ [String(fields[0]?.[0])]: why }),
    );
    await (errors ? ack({ response_action: "errors", errors }) : ack());
  });
}

/** Acts only for a merchant that has the app installed. Bad input changes nothing, and is explained. */
function perform<Result>(
  app: App,
  store: Store,
  { merchantId }: Act,
  work: (tx: Tx) => Promise<Result>,
  refusal: (why: string) => Result,
): Promise<{ client: WebClient; result: Result }> {
  const whileInstalled = (act: typeof work) =>
    store.within(merchantId, async (tx) => {
      const connection = await connectionOf(tx, app.client.slackApiUrl);
      if (!connection) throw new Error("The app is not installed");
      return { client: connection.client, result: await act(tx) };
    });
  return whileInstalled(work).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return whileInstalled(async (tx) => refusal(error.in((await currentMerchant(tx)).language)));
  });
}
