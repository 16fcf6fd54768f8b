import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { asSlackShows, type Posted, refuse, SlackRefusal } from "./directory.ts";
import { JournalFailure } from "./journal.ts";
import type { Acknowledgement } from "./transport.ts";
import { click, clickInHome, closeModal, openHome, pickInModal, say, submitModal } from "./visitors.ts";
import type { Workspace } from "./workspace.ts";

const where = z.object({ user: z.string(), channel: z.string() });
const messageSchema = where.extend({
  text: z.string().min(1).max(40_000),
  thread_ts: z
    .string()
    .nullish()
    .transform((ts) => ts ?? undefined),
});
const fileSchema = messageSchema.extend({
  text: z.string().max(40_000).default(""),
  name: z.string().min(1).max(255),
  base64: z.string().refine((text) => text !== "" && !/[^\w+/=\s-]/.test(text), "is not base64"),
});
const pressSchema = z.object({ user: z.string(), action_id: z.string(), value: z.string().optional() });
const clickSchema = pressSchema.extend({ channel: z.string(), ts: z.string() });
const submissionSchema = z.object({
  user: z.string(),
  values: z.record(z.string(), z.string()).nullable(),
  picked: z.string().optional(),
});

/** What the demo page and the tests use to act as people in the workspace. */
export function pageApi(workspace: Workspace): Hono {
  const shownTo = (user: string, channel: string): Posted[] => workspace.messagesFor(user, channel).map(asSlackShows);
  const acknowledged = (c: Context, { ok, body }: Acknowledgement): Response =>
    ok ? c.json({ ok, response: body }) : c.json({ error: "The app did not acknowledge in time" }, 502);
  return new Hono()
    .post("/messages", async (c) => c.json({ ts: (await say(workspace, messageSchema.parse(await c.req.json()))).ts }))
    .post("/files", async (c) => {
      const { name, base64, ...message } = fileSchema.parse(await c.req.json());
      workspace.channelFor(message.user, message.channel);
      const files = [workspace.files.add(message.user, name, Buffer.from(base64, "base64"))];
      return c.json({ ts: (await say(workspace, { ...message, files })).ts });
    })
    .get("/files/:id", (c) => {
      const id = c.req.param("id");
      if (workspace.sharesOf(c.req.query("user") ?? "", id).length === 0) refuse("file_not_found");
      const headers = { "content-type": "application/octet-stream", "content-disposition": "attachment" };
      return c.body(workspace.files.bytesOf(id), 200, headers);
    })
    .get("/messages", (c) => {
      const { user, channel } = where.parse(c.req.query());
      const isOutsider = workspace.directory.channels.some(
        ({ id, members }) => id === channel && !members.includes(user),
      );
      return c.json({ messages: isOutsider ? [] : shownTo(user, channel) });
    })
    .post("/clicks", async (c) => acknowledged(c, await click(workspace, clickSchema.parse(await c.req.json()))))
    .post("/home", async (c) => {
      const { user } = pressSchema.pick({ user: true }).parse(await c.req.json());
      return acknowledged(c, { ok: await openHome(workspace, user) });
    })
    .post("/home/clicks", async (c) =>
      acknowledged(c, await clickInHome(workspace, pressSchema.parse(await c.req.json()))),
    )
    .post("/modal", async (c) => {
      const { user, values, picked } = submissionSchema.parse(await c.req.json());
      if (values && picked) return acknowledged(c, await pickInModal(workspace, user, values, picked));
      if (values) return acknowledged(c, await submitModal(workspace, user, values));
      closeModal(workspace, user);
      return c.json({ ok: true });
    })
    .get("/people", (c) =>
      c.json({ users: workspace.directory.users, homeTeams: workspace.directory.apps.map(({ team_id }) => team_id) }),
    )
    .get("/view", (c) => {
      const { id } = workspace.user(c.req.query("user") ?? "");
      const joined = workspace.directory.channels.filter(({ members }) => members.includes(id));
      const [modal, home] = [workspace.modals, workspace.homes].map((all) => {
        const surface = all.get(id);
        return surface && { id: surface.id, hash: surface.hash, ...surface.view };
      });
      return c.json({
        channels: joined.map((channel) => ({ ...channel, messages: shownTo(id, channel.id) })),
        modal,
        home,
      });
    })
    .get("/changes", (c) =>
      streamSSE(c, async (stream) => {
        const notify = (): void => void stream.writeSSE({ data: "change" });
        workspace.changes.on("change", notify);
        notify();
        const leave = (): void => stream.abort();
        workspace.changes.on("close", leave);
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        workspace.changes.off("change", notify).off("close", leave);
      }),
    )
    .onError((error, c) => {
      if (error instanceof SlackRefusal)
        return c.json({ error: error.message }, error.message.endsWith("not_found") ? 404 : 403);
      if (error instanceof z.ZodError) return c.json({ error: z.prettifyError(error) }, 400);
      if (error instanceof SyntaxError) return c.json({ error: "The body is not JSON" }, 400);
      if (error instanceof JournalFailure) return c.json({ error: error.message }, 507);
      throw error;
    });
}
