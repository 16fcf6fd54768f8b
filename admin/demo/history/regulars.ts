import type { Directory } from "../../../bot/workspace/directory.ts";
import { setCompanyChannel } from "../../../core/cases/news/channels.ts";
import { saveCompanies } from "../../../core/customers/companies/save.ts";
import { saveCustomers } from "../../../core/customers/customers.ts";
import { linkPerson, meetSlackUser } from "../../../core/customers/people.ts";
import { bindChannel } from "../../../core/merchants/channels.ts";
import type { Tx } from "../../../core/platform/db/store.ts";

// The customers whose past fills the queue and the reports. All are fictional.

export const REGULARS = {
  chen: { name: "Chen Jing 陈静", language: "zh", company: "osmanthus" },
  wang: { name: "Wang Lei 王磊", language: "zh", company: "osmanthus" },
  zhao: { name: "Zhao Min 赵敏", language: "zh", company: "pine" },
  ines: { name: "Inês Duarte", language: "en", company: "lotus" },
  theo: { name: "Theo Marsh", language: "en", company: "lotus" },
} as const;
export type Regular = keyof typeof REGULARS;

const COMPANIES = {
  osmanthus: "Osmanthus Teahouse 桂香茶馆",
  pine: "Pine Books 松间书店",
  lotus: "Lotus Hotels 莲庭酒店",
};

export const EVERY_REGULAR = Object.keys(REGULARS) as Regular[];

export const slackIdOf = (who: string): string => `U${who.toUpperCase()}`;
const slackNameOf = (regular: Regular): string => REGULARS[regular].name.split(" ")[0] as string;
export const channelOf = (regular: Regular): string => `C${REGULARS[regular].company.toUpperCase()}`;

const ACCOUNTS = Object.entries(COMPANIES).map(([id, name]) => ({
  id,
  name,
  members: EVERY_REGULAR.filter((regular) => REGULARS[regular].company === id),
  teamId: `T${id.toUpperCase()}`,
  channel: { id: `C${id.toUpperCase()}`, name: `${id}-support` },
}));

/** Adds the regulars to the workspace, with a Slack Connect channel for each of their companies. */
export function withRegulars({ users, channels, apps, teams = [] }: Directory): Directory {
  const home = users.filter(({ team_id }) => team_id === "TQINGHE").map(({ id }) => id);
  const outsiders = ACCOUNTS.flatMap(({ teamId, name, members }) =>
    members.map((regular) => ({
      id: slackIdOf(regular),
      name: slackNameOf(regular),
      team_id: teamId,
      title: name,
    })),
  );
  const shared = ACCOUNTS.map(({ channel, members }) => ({
    ...channel,
    is_ext_shared: true,
    is_private: false,
    members: [...members.map(slackIdOf), ...home],
  }));
  const theirs = ACCOUNTS.map(({ teamId, name }) => ({ id: teamId, name }));
  return { apps, users: [...users, ...outsiders], channels: [...channels, ...shared], teams: [...teams, ...theirs] };
}

export async function saveRegulars(tx: Tx): Promise<void> {
  await saveCustomers(
    tx,
    EVERY_REGULAR.map((id) => ({ id, name: REGULARS[id].name, email: `${id}@example.com` })),
  );
  for (const regular of EVERY_REGULAR) {
    await meetSlackUser(tx, slackIdOf(regular), slackNameOf(regular));
    await linkPerson(tx, "system", slackIdOf(regular), regular);
  }
  await saveCompanies(
    tx,
    "system",
    ACCOUNTS.map(({ id, name, members, teamId }) => ({ id, name, customerIds: members, slackTeamIds: [teamId] })),
  );
  for (const { id, channel, members } of ACCOUNTS) {
    await bindChannel(tx, "system", { ...channel, mode: "all", alwaysPrivate: false });
    const { language } = REGULARS[members[0] as Regular];
    await setCompanyChannel(tx, "system", id, { channelId: channel.id, language, getsNews: false });
  }
}
