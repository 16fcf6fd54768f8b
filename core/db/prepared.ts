import type postgres from "postgres";

/**
 * Drizzle sends everything through `unsafe`, unprepared: each statement then costs a second round trip
 * and a fresh plan. The driver bounds how many prepared statements it keeps.
 */
export function preparing(client: postgres.Sql): postgres.Sql {
  const { begin } = client;
  return Object.assign(prepareEach(client), {
    begin: (work: (tx: postgres.TransactionSql) => unknown) => begin((tx) => work(prepareEach(tx))),
  });
}

function prepareEach<Client extends Pick<postgres.Sql, "unsafe">>(client: Client): Client {
  const { unsafe } = client;
  return Object.assign(client, {
    unsafe: (query: string, parameters: never[] = []) => unsafe(query, parameters, { prepare: true }),
  });
}
