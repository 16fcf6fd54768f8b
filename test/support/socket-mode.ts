import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { ACKNOWLEDGE_WITHIN_MS } from "../../bot/workspace/transport.ts";

/** Makes a simulated Slack reach its app through Socket Mode. */
export async function withSocketMode(slack) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const acknowledgements = new EventEmitter();
  slack.fail("apps.connections.open", (c) => c.json({ ok: true, url: `ws://127.0.0.1:${server.address().port}` }), {
    times: Number.POSITIVE_INFINITY,
  });
  server.on("connection", (socket) => {
    socket.on("message", (data) => acknowledgements.emit(JSON.parse(data).envelope_id, JSON.parse(data).payload));
    socket.send(JSON.stringify({ type: "hello" }));
    slack.workspace.feed.connect((kind, payload, retry = 0) => {
      const envelope_id = randomUUID();
      socket.send(
        JSON.stringify({
          type: kind === "event" ? "events_api" : "interactive",
          envelope_id,
          payload,
          retry_attempt: retry,
        }),
      );
      return once(acknowledgements, envelope_id, { signal: AbortSignal.timeout(ACKNOWLEDGE_WITHIN_MS) }).then(
        ([body]) => ({ ok: true, body }),
        () => ({ ok: false }),
      );
    });
  });
  onTestFinished(() => server.close());
  return Object.assign(slack, { sockets: server.clients });
}
