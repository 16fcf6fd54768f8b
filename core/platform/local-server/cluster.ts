import { execFile, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import {
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import getPort from "get-port";
import { z } from "zod";
import { InputError } from "../../values/input-error.ts";
import { findServerBinaries } from "./server-binaries.ts";

// PostgreSQL refuses to run as root, so root runs it as "nobody".
const serverUser = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : null;

const recordSchema = z.object({ password: z.string(), elsewhere: z.string().nullable() });

/** The files and the server process of the PostgreSQL that belongs to a data folder. */
export class Cluster {
  readonly #home: string;
  readonly #data: string;
  readonly #password: string;

  constructor(dataDir: string) {
    const recordPath = join(dataDir, "postgres.json");
    if (!existsSync(recordPath)) {
      const elsewhere = serverCanReach(dataDir) ? null : mkdtempSync("/var/tmp/qinghe-postgres-");
      writeFileSync(recordPath, JSON.stringify({ password: randomBytes(24).toString("hex"), elsewhere }), {
        mode: 0o600,
      });
    }
    const record = recordSchema.parse(JSON.parse(readFileSync(recordPath, "utf8")));
    this.#password = record.password;
    this.#home = record.elsewhere ?? join(dataDir, "postgres");
    this.#data = join(this.#home, "data");
  }

  /** Where the server last said it listens. It may have died since. */
  get url(): string | null {
    const pidFile = join(this.#data, "postmaster.pid");
    const port = existsSync(pidFile) && readFileSync(pidFile, "utf8").split("\n")[3];
    return port ? `postgres://qinghe:${this.#password}@127.0.0.1:${port}/postgres` : null;
  }

  async start(): Promise<void> {
    if (!existsSync(this.#data)) await this.#initialise();
    const port = await getPort({ host: "127.0.0.1", port: this.#lastPorts() });
    const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200`;
    await this.#run("pg_ctl", ["start", "-w", "-D", this.#data, "-l", join(this.#home, "server.log"), "-o", settings]);
  }

  async stop(): Promise<void> {
    await this.#run("pg_ctl", ["stop", "-w", "-m", "fast", "-D", this.#data]);
  }

  /** Processes that outlived the server still look for it where it was. */
  #lastPorts(): number[] {
    const optionsFile = join(this.#data, "postmaster.opts");
    const port = existsSync(optionsFile) && /"-p" "(\d+)"/.exec(readFileSync(optionsFile, "utf8"))?.[1];
    return port ? [Number(port)] : [];
  }

  /** Built aside and renamed, so that an interrupted first start leaves no half-made cluster. */
  async #initialise(): Promise<void> {
    const unfinished = join(this.#home, "unfinished");
    const passwordFile = join(this.#home, "password");
    mkdirSync(this.#home, { recursive: true, mode: 0o700 });
    rmSync(unfinished, { recursive: true, force: true });
    writeFileSync(passwordFile, this.#password, { mode: 0o600 });
    if (serverUser) for (const path of [this.#home, passwordFile]) chownSync(path, serverUser.uid, serverUser.gid);
    const access = ["-U", "qinghe", "-A", "scram-sha-256", "--pwfile", passwordFile];
    await this.#run("initdb", ["-D", unfinished, "-E", "UTF8", "--locale=C", ...access]);
    rmSync(passwordFile);
    renameSync(unfinished, this.#data);
  }

  async #run(program: string, args: string[]): Promise<void> {
    const path = join(await this.#binaries(), program);
    await promisify(execFile)(path, args, { ...serverUser, cwd: "/" }).catch((error: { stderr?: string }) => {
      throw new InputError(
        `The local PostgreSQL in ${this.#home} failed (see server.log there): ${error.stderr?.trim()}`,
      );
    });
  }

  async #binaries(): Promise<string> {
    const versionFile = join(this.#data, "PG_VERSION");
    const { folder, packaged } = await findServerBinaries(
      existsSync(versionFile) ? Number(readFileSync(versionFile, "utf8")) : null,
    );
    if (!packaged || serverCanReach(folder)) return folder;
    const copy = join(this.#home, "native");
    if (!existsSync(copy)) {
      cpSync(join(folder, ".."), `${copy}.new`, { recursive: true, dereference: true });
      renameSync(`${copy}.new`, copy);
    }
    return join(copy, "bin");
  }
}

function serverCanReach(folder: string): boolean {
  return !serverUser || spawnSync("/bin/sh", ["-c", 'test -x "$0"', folder], { ...serverUser, cwd: "/" }).status === 0;
}
