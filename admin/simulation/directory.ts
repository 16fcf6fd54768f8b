import type { Directory, SimulatedChannel, SimulatedUser } from "../../bot/workspace/directory.ts";
import { SIMULATED } from "../../core/merchants/installations.ts";

// Everyone here is fictional.

const STAFF = ["Alex Morgan", "Mei Chen 陈梅", "Omar Haddad", "Jun Li 李俊"];
const BUYERS = ["Nora", "Wei 伟", "Theo", "Priya", "Hana", "Luis", "Fang 芳"];
const PLACES = "Alder Birch Coral Delta Elm Fern Granite Heron Iris Juniper Kestrel Linden Meadow".split(" ");
const TRADES = "Cafés Hotels Grocers Studios Bakeries Clinics Florists Kitchens Schools Markets".split(" ");

const idOf = (kind: "U" | "T" | "C" | "B", name: string): string => `${kind}${SIMULATED}${name}`;

/** A workspace as a merchant has it on the first day: staff, their channels, and one shared with each account. */
export function simulatedDirectory(botToken: string, accounts: number): Directory {
  const [team_id, bot] = [idOf("T", "HOME"), idOf("U", "BOT")];
  const staff = STAFF.map((name, at): SimulatedUser => ({ id: idOf("U", `STAFF${at}`), name, team_id, title: "" }));
  const inside = [...staff.map(({ id }) => id), bot];
  const own = (name: string, is_private: boolean): SimulatedChannel => ({
    ...{ id: idOf("C", name.toUpperCase()), name, is_private },
    is_ext_shared: false,
    members: inside,
  });
  // The lists' lengths share no factor, so no name comes twice in the first 130.
  const companies = Array.from({ length: accounts }, (_each, at) => ({
    id: idOf("T", String(at)),
    name: `${PLACES[at % PLACES.length]} ${TRADES[at % TRADES.length]}`,
  }));
  const buyers = companies.map(
    ({ id, name }, at): SimulatedUser => ({
      id: idOf("U", `BUYER${at}`),
      name: BUYERS[at % BUYERS.length] ?? "",
      team_id: id,
      title: name,
    }),
  );
  const shared = buyers.map(
    ({ id, title }, at): SimulatedChannel => ({
      id: idOf("C", String(at)),
      name: `ext-${title.toLowerCase().replace("é", "e").replace(" ", "-")}`,
      is_private: false,
      is_ext_shared: true,
      members: [id, ...inside],
    }),
  );
  return {
    teams: companies,
    users: [...buyers, ...staff, { id: bot, name: "Qinghe", team_id, title: "", is_bot: true }],
    channels: [own("approvals", true), own("triage", true), own("general", false), ...shared],
    apps: [{ token: botToken, team_id, team: "Simulated workspace", user_id: bot, bot_id: idOf("B", "BOT") }],
  };
}
