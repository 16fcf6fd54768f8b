import type { App, BlockAction, ButtonAction, OverflowAction, ViewOutput } from "@slack/bolt";
import type { ModalView, WebClient } from "@slack/web-api";
import { currentMerchant } from "../../core/merchants/merchants.ts";
import type { Store, Tx } from "../../core/platform/db/store.ts";
import { InputError } from "../../core/values/input-error.ts";
import type { Language } from "../../core/values/language.ts";
import { connectionOf, openDirectChannel } from "../slack/client.ts";
import { escapeMarkup } from "../slack/markup.ts";
import { readTarget, type Target } from "../views/button-target.ts";
import { showHome } from "./home.ts";

/** Who did something, and to what. Slack vouches for the user's id and for nothing else. */
export interface Act extends Target {
  slackId: string;
}

/** After a press: nothing more, a word to the presser alone, or a modal. */
export type Aftermath = undefined | { tell: string } | { open: ModalView };

export type PressHandler = (tx: Tx, act: Act) => Promise<Aftermath>;

/** What is wrong, by field, or the form drawn afresh. Either keeps the modal open. */
export type Objection = undefined | Record<string, string> | [redrawn: ModalView];

type Values = Record<string, string | undefined>;

export type SubmitHandler = (tx: Tx, act: Act, values: Values) => Promise<Objection>;

/** Marks a modal that was opened from App Home, which Slack does not redraw by itself. */
const FROM_HOME = "home:";

/** The change is committed before Slack is answered, so a press that looked accepted is never lost. */
export function onPress(app: App, store: Store, actionId: string | RegExp, handle: PressHandler): void {
  app.action<BlockAction<ButtonAction | OverflowAction>>(actionId, async ({ action, body, ack }) => {
    const value = action.type === "overflow" ? action.selected_option.value : action.value;
    const act = { ...readTarget(value ?? ""), slackId: body.user.id };
    const isFromHome = body.view?.type === "home";
    const { client, result: aftermath } = await perform(
      app,
      store,
      act,
      (tx) => handle(tx, act),
      (error, language): Aftermath => ({ tell: error.in(language) }),
    );
    // The trigger lasts three seconds, so a modal cannot wait in the outbox.
    if (aftermath && "open" in aftermath)
      return void (await client.views
        .open({ trigger_id: body.trigger_id, view: marked(aftermath.open, isFromHome) })
        .finally(ack));
    await ack();
    if (isFromHome) return showHome({ store, apiUrl: app.client.slackApiUrl }, act, aftermath?.tell);
    if (!aftermath) return;
    const text = escapeMarkup(aftermath.tell);
    await client.chat
      .postEphemeral({ channel: body.channel?.id ?? "", user: act.slackId, thread_ts: body.message?.thread_ts, text })
      // Slack does not say whether people from another company can be sent one.
      .catch(async () => client.chat.postMessage({ channel: await openDirectChannel(client, act.slackId), text }));
  });
}

export function onSubmit(app: App, store: Store, callbackId: string, handle: SubmitHandler): void {
  app.view(callbackId, async ({ view, body, ack }) => {
    const { act, values, isFromHome } = formIn(view, body.user.id);
    // A fault that names no field goes by the first, and a picker is only a way to fill another in.
    const pickers = view.blocks.filter((block) => "dispatch_action" in block && block.dispatch_action);
    const fields = Object.keys(values).filter((id) => pickers.every(({ block_id }) => block_id !== id));
    const { result: objection } = await perform(
      app,
      store,
      act,
      (tx) => handle(tx, act, values),
      (error, language): Objection => ({
        [String(fields.find((id) => id === error.parts[0]?.place) ?? fields[0])]: error.in(language),
      }),
    );
    if (Array.isArray(objection)) return ack({ response_action: "update", view: marked(objection[0], isFromHome) });
    if (objection) return ack({ response_action: "errors", errors: objection });
    await ack();
    if (isFromHome) await showHome({ store, apiUrl: app.client.slackApiUrl }, act);
  });
}

/** A choice in an open form, which is then drawn again. One that is refused leaves the form as it is. */
export function onPick(
  app: App,
  store: Store,
  blockId: string,
  redraw: (tx: Tx, act: Act, values: Values) => Promise<ModalView>,
): void {
  app.action<BlockAction>({ type: "block_actions", block_id: blockId }, async ({ body: { view, user }, ack }) => {
    await ack();
    if (!view) return;
    const { act, values, isFromHome } = formIn(view, user.id);
    const drawing = (tx: Tx): Promise<ModalView | null> => redraw(tx, act, values);
    const { client, result } = await perform(app, store, act, drawing, () => null);
    if (result) await client.views.update({ view_id: view.id, hash: view.hash, view: marked(result, isFromHome) });
  });
}

function formIn(view: ViewOutput, slackId: string): { act: Act; values: Values; isFromHome: boolean } {
  const isFromHome = view.private_metadata.startsWith(FROM_HOME);
  const values = Object.entries(view.state.values).map(([id, inputs]) => {
    const [input] = Object.values(inputs);
    return [id, (input?.selected_option?.value ?? input?.value)?.trim() || undefined];
  });
  return {
    act: { ...readTarget(view.private_metadata.slice(isFromHome ? FROM_HOME.length : 0)), slackId },
    values: Object.fromEntries(values),
    isFromHome,
  };
}

function marked(view: ModalView, isFromHome: boolean): ModalView {
  return isFromHome ? { ...view, private_metadata: FROM_HOME + view.private_metadata } : view;
}

/** Acts only for a merchant that has the app installed. Bad input changes nothing, and is explained. */
function perform<Result>(
  app: App,
  store: Store,
  { merchantId }: Act,
  work: (tx: Tx) => Promise<Result>,
  refusal: (error: InputError, language: Language) => Result,
): Promise<{ client: WebClient; result: Result }> {
  const whileInstalled = (act: typeof work) =>
    store.within(merchantId, async (tx) => {
      const connection = await connectionOf(tx, app.client.slackApiUrl);
      if (!connection) throw new Error("The app is not installed");
      return { client: connection.client, result: await act(tx) };
    });
  return whileInstalled(work).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return whileInstalled(async (tx) => refusal(error, (await currentMerchant(tx)).language));
  });
}
