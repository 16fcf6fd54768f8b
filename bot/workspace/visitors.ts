import { randomUUID } from "node:crypto";
import { z } from "zod";
import { asSlackShows, type Posted, refuse } from "./directory.ts";
import type { Acknowledgement } from "./transport.ts";
import type { Workspace } from "./workspace.ts";

// What people do in the simulated Slack, and the payloads that the app gets for it.

const elementsSchema = z.object({ elements: z.array(z.looseObject({ action_id: z.string().optional() })).default([]) });

const inputSchema = z.object({
  block_id: z.string(),
  optional: z.boolean().default(false),
  element: z.object({
    type: z.string(),
    action_id: z.string(),
    options: z.array(z.looseObject({ value: z.string() })).optional(),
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
  await workspace.announce(message.channel, { ...message, team: workspace.user(message.user).team_id });
  return message;
}

export interface Click {
  user: string;
  channel: string;
  ts: string;
  action_id: string;
}

/** `shown` is the message as the person's client last drew it, which may be out of date. */
export function click(
  workspace: Workspace,
  { user, channel, ts, action_id }: Click,
  shown: Posted = workspace.message(channel, ts),
): Promise<Acknowledgement> {
  const { name } = workspace.channelFor(user, channel);
  const elements = [...(shown.blocks ?? []), ...(shown.former_blocks ?? [])].flatMap(
    (block) => elementsSchema.parse(block).elements,
  );
  const button = elements.find((element) => element.action_id === action_id) ?? refuse("button_not_found");
  const app = workspace.directory.apps.find(({ bot_id }) => bot_id === shown.bot_id) ?? refuse("app_not_found");
  return workspace.feed.transport("interaction", {
    type: "block_actions",
    ...actor(workspace, user),
    team: { id: app.team_id },
    channel: { id: channel, name },
    container: { type: "message", message_ts: ts, channel_id: channel, is_ephemeral: false },
    message: asSlackShows(shown),
    actions: [{ ...button, block_id: "actions", action_ts: workspace.nextTs() }],
  });
}

/** The modal stays open when the app answers with errors, or not at all. */
export async function submitModal(
  workspace: Workspace,
  user: string,
  entered: Record<string, string>,
): Promise<Acknowledgement> {
  const { id, app, view } = workspace.modals.get(user) ?? refuse("view_not_found");
  const inputs = z
    .array(z.unknown())
    .parse(view.blocks)
    .flatMap((block) => inputSchema.safeParse(block).data ?? []);
  const values = inputs.map(({ block_id, optional, element }) => {
    const { type, action_id, options, initial_value, initial_option } = element;
    const value =
      (entered[block_id] ?? initial_value ?? initial_option?.value) || (optional ? null : refuse("input_required"));
    const state = options ? { selected_option: options.find((option) => option.value === value) ?? null } : { value };
    return [block_id, { [action_id]: { type, ...state } }];
  });
  const acknowledgement = await workspace.feed.transport("interaction", {
    type: "view_submission",
    ...actor(workspace, user),
    // Someone from another company submits under their own team.
    team: { id: workspace.user(user).team_id },
    view: { ...view, id, app_installed_team_id: app.team_id, state: { values: Object.fromEntries(values) } },
  });
  if (acknowledgement.ok && !acknowledgement.body) closeModal(workspace, user);
  return acknowledgement;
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
