import { rmSync } from "node:fs";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "./postgres.ts";
import { runQinghe, spawnQinghe } from "./processes.ts";

/** The real `qinghe demo` in a data folder of its own, with its own PostgreSQL. */
export async function openDemo(settings = {}) {
  const env = { QINGHE_DATA_DIR: temporaryFolder(), ...settings };
  const demo = {
    env,
    async start(...args) {
      demo.process = spawnQinghe(["demo", "--port", "0", ...args], env);
      demo.origin = await demo.process.until(/http:\/\/127\.0\.0\.1:\d+/);
    },
    async call(path, body = undefined) {
      const response = await fetch(
        `${demo.origin}/demo/api/${path}`,
        body && { method: "POST", body: JSON.stringify(body) },
      );
      return { status: response.status, ...(await response.json()) };
    },
    fromBot: async (user, channel) =>
      (await demo.call(`messages?user=${user}&channel=${channel}`)).messages.filter(({ bot_id }) => bot_id),
    run: (...args) => runQinghe(args, env),
    json: async (...args) => JSON.parse((await demo.run(...args, "--merchant", "qinghe", "--json")).stdout),
    refundsOn: async (order) => (await demo.json("refunds", "list")).filter((refund) => refund.order === order),
  };
  onTestFinished(async () => {
    await demo.process.stop();
    // After a kill, the last command to leave stops the server.
    await demo.run("migrate");
    rmSync(env.QINGHE_DATA_DIR, { recursive: true });
  });
  await demo.start();
  return demo;
}
