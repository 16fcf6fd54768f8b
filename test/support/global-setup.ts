import { startPostgres } from "./postgres.ts";

export default async function setup(project) {
  const postgres = await startPostgres();
  project.provide("postgres", postgres.details);
  return postgres.stop;
}
