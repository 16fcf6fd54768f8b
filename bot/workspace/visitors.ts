import { randomUUID } from "node:crypto";
import { z } from "zod";
import { modalSchema } from "./block-kit.ts";
import { asSlackShows, type Posted, refuse } from "./directory.ts";
import type { Acknowledgement } from "./transport.ts";
import type { Workspace } from "./workspace.ts";

// What people do in the simulated Slack, and the payloads that the app gets for it.

const elementSchema = z.looseObject({
  action_id: z.string().optional(),
  options: z.array(z.looseObject({ value: z.string() })).optional(),
});
const elementsSchema = z.object({ elements: z.array(elementSchema).default([]) });
const updateSchema = z.object({ response_action: z.literal("update"), view: z.unknown() });

const inputSchema = z.object({
  block_id: z.string(),
  optional: z.boolean().default(false),
  element: z.object({
    type: z.string(),
    action_id: z.string(),
    options: z.array(z.looseObject({ value: z.string() })).optional(),
    max_length: z.int().optional(),
    initial_value: z.string().optional(),
    initial_option: z.object({ value: z.string() }).optional(),
  }),
});

/** Slack's client escapes what is typed, and turns a mention into a token. */
function asMarkup(workspace: Workspace, typed: string): string {
  return typed.replace(/<@(\w+)>|@(\w+)|[&<>]/g, (match, token?: string, name?: string) => {
    const user = workspace.directory.users.find((each) => each.id === token || each.id === name || each.name === name);
    return user ? `<@${user.id}>` : match.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  });
}

export async function say(
  workspace: Workspace,
  { text, ...where }: Pick<Posted, "user" | "channel" | "text" | "thread_ts" | "files">,
): Promise<Posted> {
  const message = workspace.record({
    ...where,
    ...(where.files && { subtype: "file_share" }),
    text: asMarkup(workspace, text),
  });
  const isShared = workspace.channelFor(message.user, message.channel).is_ext_shared;
  const files = message.files?.map((file) =>
    isShared && file.id ? { id: file.id, file_access: "check_file_info" } : file,
  );
  await workspace.announce(message.channel, { ...message, files, team: workspace.user(message.user).team_id });
  return message;
}

/** `value` picks a menu's option, or one among buttons that share an id. */
export interface Press {
  user: string;
  action_id: string;
  value?: string;
}

export interface Click extends Press {
  channel: string;
  ts: string;
}

function actionIn(workspace: Workspace, blocks: unknown[], { action_id, value }: Press): Record<string, unknown> {
  const offered = blocks
    .flatMap((block) => elementsSchema.parse(block).elements)
    .filter((element) => element.action_id === action_id)
    .flatMap<{ chosen: unknown; action: object }>(({ options, ...element }) =>
      options
        ? options.map((option) => ({ chosen: option.value, action: { ...element, selected_option: option } }))
        : [{ chosen: value && element.value, action: element }],
    );
  const { action } = offered.find(({ chosen }) => chosen === value) ?? refuse("button_not_found");
  return { ...action, block_id: "actions", action_ts: workspace.nextTs() };
}

/** `shown` is the message as the person's client last drew it, which may be out of date. */
export function click(
  workspace: Workspace,
  press: Click,
  shown: Posted = workspace.message(press.channel, press.ts),
): Promise<Acknowledgement> {
  const { user, channel, ts } = press;
  const { name } = workspace.channelFor(user, channel);
  if ((shown.visible_to ?? user) !== user) refuse("message_not_found");
  const action = actionIn(workspace, [...(shown.blocks ?? []), ...(shown.former_blocks ?? [])], press);
  const app = workspace.directory.apps.find(({ bot_id }) => bot_id === shown.bot_id) ?? refuse("app_not_found");
  const is_ephemeral = shown.visible_to !== undefined;
  return workspace.feed.transport("interaction", {
    type: "block_actions",
    ...actor(workspace, user),
    team: { id: app.team_id },
    channel: { id: channel, name },
    container: { type: "message", message_ts: ts, channel_id: channel, is_ephemeral },
    ...(!is_ephemeral && { message: asSlackShows(shown) }),
    actions: [action],
  });
}

/** Only the people of a workspace that has installed the app have its Home tab. */
export function openHome(workspace: Workspace, user: string): Promise<boolean> {
  const { team_id } = workspace.user(user);
  const app = workspace.directory.apps.find((each) => each.team_id === team_id) ?? refuse("app_not_found");
  const channel = workspace.directChannel(app, user).id;
  return workspace.feed.emit(app, {
    type: "app_home_opened",
    user,
    channel,
    tab: "home",
    event_ts: workspace.nextTs(),
  });
}

/** A press in App Home comes with no channel and no message. */
export function clickInHome(workspace: Workspace, press: Press): Promise<Acknowledgement> {
  const { id, app, view } = workspace.homes.get(press.user) ?? refuse("view_not_found");
  return workspace.feed.transport("interaction", {
    type: "block_actions",
    ...actor(workspace, press.user),
    team: { id: app.team_id },
    container: { type: "view", view_id: id },
    view: { ...view, id, app_installed_team_id: app.team_id },
    actions: [actionIn(workspace, z.array(z.unknown()).parse(view.blocks), press)],
  });
}

/** The open modal as the app is told of it, with what its fields hold. */
function filledIn(workspace: Workspace, user: string, entered: Record<string, string>, isSent: boolean) {
  const { id, hash, app, view } = workspace.modals.get(user) ?? refuse("view_not_found");
  const inputs = z
    .array(z.unknown())
    .parse(view.blocks)
    .flatMap((block) => inputSchema.safeParse(block).data ?? []);
  const states = inputs.map(({ block_id, optional, element }) => {
    const { type, action_id, options, max_length = 3000, initial_value, initial_option } = element;
    const value =
      (entered[block_id] ?? initial_value ?? initial_option?.value) ||
      (optional || !isSent ? null : refuse("input_required"));
    if (value && !options && value.length > max_length) refuse("input_too_long");
    const state = options ? { selected_option: options.find((option) => option.value === value) ?? null } : { value };
    return { block_id, action_id, state: { type, ...state } };
  });
  const values = Object.fromEntries(states.map(({ block_id, action_id, state }) => [block_id, { [action_id]: state }]));
  const payload = {
    ...actor(workspace, user),
    // Someone from another company acts under their own team.
    team: { id: workspace.user(user).team_id },
    view: { ...view, id, hash, app_installed_team_id: app.team_id, state: { values } },
  };
  return { payload, states };
}

/** A choice in a field that tells the app at once. `entered` is what all the fields hold. */
export function pickInModal(
  workspace: Workspace,
  user: string,
  entered: Record<string, string>,
  picked: string,
): Promise<Acknowledgement> {
  const { payload, states } = filledIn(workspace, user, entered, false);
  const { state, ...ids } = states.find(({ block_id }) => block_id === picked) ?? refuse("button_not_found");
  return workspace.feed.transport("interaction", {
    type: "block_actions",
    ...payload,
    container: { type: "view", view_id: payload.view.id },
    actions: [{ ...ids, ...state, action_ts: workspace.nextTs() }],
  });
}

/** The modal stays open when the app answers with errors, with a new view, or not at all. */
export async function submitModal(
  workspace: Workspace,
  user: string,
  entered: Record<string, string>,
): Promise<Acknowledgement> {
  const { payload } = filledIn(workspace, user, entered, true);
  const acknowledgement = await workspace.feed.transport("interaction", { type: "view_submission", ...payload });
  const update = updateSchema.safeParse(acknowledgement.body).data;
  if (update) redrawModal(workspace, user, update.view);
  else if (acknowledgement.ok && !acknowledgement.body) closeModal(workspace, user);
  return acknowledgement;
}

export function redrawModal(workspace: Workspace, user: string, drawn: unknown): void {
  const view = modalSchema.safeParse(drawn).data ?? refuse("invalid_arguments");
  const open = workspace.modals.get(user);
  if (open) workspace.modals.set(user, { ...open, hash: workspace.nextTs(), view });
  workspace.changes.emit("change");
}

export function closeModal(workspace: Workspace, user: string): void {
  workspace.modals.delete(user);
  workspace.changes.emit("change");
}

function actor(workspace: Workspace, id: string): Record<string, unknown> {
  const { name, team_id } = workspace.user(id);
  const trigger_id = randomUUID();
  workspace.triggers.set(trigger_id, { user: id, at: Date.now(), used: false });
  return { user: { id, username: name, team_id }, trigger_id };
}
