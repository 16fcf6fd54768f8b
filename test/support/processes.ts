import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../../dist/admin/cli/main.js", import.meta.url));

/** The built command, with only the given settings, and no search model unless they name one. */
export function spawnQinghe(args, env, main = MAIN) {
  const child = spawn(process.execPath, [main, ...args], {
    env: { PATH: process.env.PATH, QINGHE_EMBEDDINGS: "off", ...env },
  });
  const run = {
    child,
    stdout: "",
    stderr: "",
    exited: once(child, "close").then(([code]) => code),
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      child.kill("SIGCONT");
      await run.exited;
    },
    async until(pattern) {
      while (!pattern.test(run.stdout)) {
        if (child.exitCode !== null) throw new Error(`qinghe ${args[0]} stopped: ${run.stderr}`);
        await sleep(20);
      }
      return pattern.exec(run.stdout)[0];
    },
  };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      run[stream] += text;
    });
  }
  return run;
}

export async function runQinghe(args, env, input = "") {
  const run = spawnQinghe(args, env);
  run.child.stdin.on("error", () => {}).end(input);
  const code = await run.exited;
  return { code, stdout: run.stdout, stderr: run.stderr };
}
