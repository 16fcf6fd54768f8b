import { onTestFinished } from "vitest";
import { listen } from "../../admin/cli/listener.ts";
import { assemble } from "../../admin/cli/service.ts";
import { waysIn } from "../../admin/cli/welcome.ts";
import { simulateSlack } from "../../admin/simulation/simulation.tsx";
import { chatHandlers } from "../../bot/jobs.ts";
import { jobHandlers, runJobs } from "../../core/worker.ts";
import { startClaude } from "./claude.ts";
import { openStore } from "./desk.ts";
import { confirmSignIn, cookiesOf, visitor } from "./site.ts";
import { startSlack } from "./slack.ts";

/** A database that is up to date and has no merchant. */
export async function openEmptyStore() {
  const shop = await openStore();
  await shop.owner`truncate merchants, secrets cascade`;
  return { ...shop, within: (work, merchantId = "shop") => shop.within(work, merchantId) };
}

/** What `serve` runs when its environment names no Slack app and no key. The real Slack is a stand-in too. */
export async function serving(shop, { simulates = false, publicUrl = undefined } = {}) {
  const { store, dataDir } = shop;
  const [server, slack, claude] = await Promise.all([listen("127.0.0.1", 0), startSlack(), startClaude()]);
  const { origin } = server;
  const simulation = simulates ? await simulateSlack(store, { dataDir, origin, accounts: 3 }) : undefined;
  const assistant = { withOwnKey: { baseURL: claude.url } };
  const service = await assemble({
    ...{ store, assistant, simulation },
    publicUrl: publicUrl ?? origin,
    slack: { apiUrl: simulation?.apiUrl ?? slack.apiUrl },
  });
  server.answerWith(simulation?.around(service.routes) ?? service.routes);
  simulation?.connect();
  const chat = chatHandlers({ store, apiUrl: slack.apiUrl });
  const worker = await runJobs(store, { ...jobHandlers({ store, assistant, chat }), schedule: async () => {} });
  let stopping = null;
  const stop = () => {
    stopping ??= worker
      .stop()
      .then(() => Promise.all([simulation?.stop(), service.stop(), server.close(), slack.stop(), claude.stop()]));
    return stopping;
  };
  onTestFinished(stop);
  const printed = async () => (await waysIn(store, origin, simulates)).join("\n");
  return { ...shop, origin, slack, claude, stop, printed, link: async () => /http\S+/.exec(await printed())?.[0] };
}

/** Presses the button behind a set-up or sign-in link. */
export async function enteringBy(link) {
  return visitor(new URL(link).origin, cookiesOf(await confirmSignIn(link)));
}

/** The options of a page's list, as `{ label: value }`. */
export function optionsIn(page, name) {
  const [list] = new RegExp(`<select[^>]* name="${name}".*?</select>`, "s").exec(page);
  return Object.fromEntries([...list.matchAll(/value="([^"]+)"[^>]*>([^<]+)/g)].map(([, id, label]) => [label, id]));
}
