import { readFileSync } from "node:fs";
import type { SimulatedApp } from "../../bot/workspace/directory.ts";
import { saveReply } from "../../core/cases/queue/saved-replies.ts";
import { saveCustomers } from "../../core/customers/customers.ts";
import { linkPerson } from "../../core/customers/people.ts";
import { bindChannel } from "../../core/merchants/channels.ts";
import { install } from "../../core/merchants/installations.ts";
import { changeSettings, createMerchant } from "../../core/merchants/merchants.ts";
import { saveStaff } from "../../core/merchants/staff.ts";
import { RIGHTS, type Right } from "../../core/merchants/tables.ts";
import { Store, type Tx } from "../../core/platform/db/store.ts";
import type { KeySource } from "../../core/platform/keys/key-source.ts";
import { packageFile } from "../../core/platform/package-files.ts";
import type { PolicyFile } from "../../core/policies/import/conversion.ts";
import { readPolicyFile } from "../../core/policies/import/read-file.ts";
import { startDraft } from "../../core/policies/revisions/drafts.ts";
import { publish } from "../../core/policies/revisions/publication.ts";
import { saveProducts } from "../../core/shop/catalogue/save.ts";
import { addDays, DAY_MS, type Day, dayOf, later } from "../../core/values/dates.ts";
import { demoDirectory } from "./cast.ts";
import { DEMO_PRODUCTS } from "./catalogue.ts";
import { seedCompany } from "./company.ts";
import { seedHistory } from "./history.ts";
import { BEISHAN_ORDER, NAMED_ORDERS, saveDemoOrder } from "./orders.ts";
import { DEMO_SAVED_REPLIES } from "./saved-replies.ts";
import { seedTour } from "./tour-seed.ts";
import { seedTradeAccount } from "./trade-account.ts";

export const DEMO_MERCHANTS = ["qinghe", "beishan"];

/** Runs work as a merchant, that many days before the day of seeding. */
type Backdated = (merchantId: string, daysAgo: number, work: (tx: Tx) => Promise<void>) => Promise<void>;

/** Fills an empty database through the same verbs that people use, with the clock turned back. */
export async function seedDemo(
  url: string,
  keys: KeySource,
  { today = new Date(), history = true }: { today?: Date; history?: boolean } = {},
): Promise<void> {
  const clock = { now: today };
  const store = await Store.open(url, keys, () => clock.now);
  const at: Backdated = (merchantId, daysAgo, work) => {
    clock.now = later(today, -daysAgo * DAY_MS);
    return store.within(merchantId, work);
  };
  try {
    await seedQinghe(at);
    if (history) {
      await at("qinghe", 0, async (tx) => {
        await seedCompany(tx);
        await seedTradeAccount(tx);
        await seedTour(tx);
      });
      await seedHistory(store, clock, today);
    }
    // Last, and in one transaction: its presence shows that seeding finished.
    const policies = await readPolicies("beishan", "returns");
    await at("beishan", 0, (tx) => seedBeishan(tx, policies));
  } finally {
    await store.close();
  }
}

async function seedQinghe(at: Backdated): Promise<void> {
  const first = await readPolicies("qinghe", "returns-1", "delivery", "invoices", "warranty", "data-use");
  const [current, scheduled] = [await readPolicies("qinghe", "returns-2"), await readPolicies("qinghe", "returns-3")];
  await at("qinghe", 400, async (tx) => {
    await createMerchant(tx, "system", {
      name: "Qinghe Tea 青禾茶器 (demo)",
      currency: "CNY",
      timeZone: "Asia/Shanghai",
      demo: true,
    });
    await changeSettings(tx, "system", {
      provider: "simulated",
      requestsPerHour: null,
      twoApproversAboveMinor: 100_000,
      twoOrderApproversAboveMinor: 2_000_000,
      approvalsChannel: "CAPPROVALS",
      triageChannel: "CTRIAGE",
    });
    await connectSlack(tx, "TQINGHE", {
      UADMIN: [...RIGHTS],
      UAPPROVER1: ["read_cases", "approve", "approve_orders"],
      UAPPROVER2: ["read_cases", "approve", "approve_orders"],
      USUPPORT: ["read_cases"],
    });
    await addCustomer(tx, "lin", "Lin Xiaoyu 林晓雨", "ULIN");
    await addCustomer(tx, "sam", "Sam Carter", "USAM");
    await addCustomer(tx, "noor", "Noor Haddad", "UNOOR");
    await saveProducts(tx, "system", DEMO_PRODUCTS);
    for (const reply of DEMO_SAVED_REPLIES) await saveReply(tx, "system", reply);
    await publishAll(tx, first);
  });
  await at("qinghe", 120, (tx) => publishAll(tx, current));
  await at("qinghe", 0, async (tx) => {
    await publishAll(tx, scheduled, addDays(dayOf(tx.now, "Asia/Shanghai"), 60));
    for (const order of NAMED_ORDERS) await saveDemoOrder(tx, order);
  });
}

async function seedBeishan(tx: Tx, policies: PolicyFile[]): Promise<void> {
  await createMerchant(tx, "system", {
    name: "Beishan Outdoor 北山户外 (demo)",
    currency: "USD",
    timeZone: "America/Denver",
    demo: true,
  });
  await changeSettings(tx, "system", {
    provider: "simulated",
    requestsPerHour: null,
    approvalsChannel: "CBEISTAFF",
    triageChannel: "CBEISTAFF",
  });
  await connectSlack(tx, "TBEISHAN", { UBEIADMIN: [...RIGHTS] });
  await addCustomer(tx, "kai", "Kai Larsen", "UKAI");
  await publishAll(tx, policies);
  await saveDemoOrder(tx, BEISHAN_ORDER);
}

async function connectSlack(tx: Tx, teamId: string, rightsOf: Record<string, Right[]>): Promise<void> {
  const { apps, users, channels } = demoDirectory();
  const app = apps.find(({ team_id }) => team_id === teamId) as SimulatedApp;
  await install(
    tx,
    "system",
    { teamId, teamName: app.team, enterpriseId: null, botUserId: app.user_id, botId: app.bot_id },
    app.token,
  );
  for (const { id, name } of users)
    if (rightsOf[id]) await saveStaff(tx, "system", { slackId: id, name, rights: rightsOf[id] });
  for (const { id, name, is_ext_shared, members } of channels) {
    if (is_ext_shared && members.includes(app.user_id))
      await bindChannel(tx, "system", { id, name, mode: "all", alwaysPrivate: false });
  }
}

async function addCustomer(tx: Tx, id: string, name: string, slackId: string): Promise<void> {
  await saveCustomers(tx, [{ id, name, email: `${id}@example.com` }]);
  await linkPerson(tx, "system", slackId, id);
}

/** Read outside any transaction, which the server ends if it idles while the converter loads. */
function readPolicies(merchantId: string, ...names: string[]): Promise<PolicyFile[]> {
  const read = (name: string): Buffer => readFileSync(packageFile(`policies/${merchantId}/${name}.md`));
  return Promise.all(names.map((name) => readPolicyFile(`${name}.md`, read(name))));
}

async function publishAll(tx: Tx, files: PolicyFile[], on?: Day): Promise<void> {
  for (const { policyId, document } of files)
    await publish(tx, "system", await startDraft(tx, "system", policyId, document), { on });
}
