import { onServer, startPostgres } from "./postgres.ts";

export default async function setup(project) {
  const postgres = await startPostgres();
  // No test cuts the machine's power, and each copies and drops a database. Benchmarks keep the disk's waits.
  await onServer(postgres.details.url, "alter system set fsync = off");
  await onServer(postgres.details.url, "select pg_reload_conf()");
  project.provide("postgres", postgres.details);
  return postgres.stop;
}
