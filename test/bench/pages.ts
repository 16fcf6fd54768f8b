import { PAGES } from "../../admin/site/site.tsx";
import { historyOf, startDraft } from "../../core/policies/revisions/drafts.ts";
import { lastDays } from "../../core/reports/period/period.ts";
import { VIEWS } from "../../core/reports/queue/views.ts";
import { dayOf } from "../../core/values/dates.ts";
import { onServer } from "../support/postgres.ts";
import { openRig } from "../support/rig.ts";
import { signIn } from "../support/site.ts";
import { percentile, rounded, sized, timed } from "./measure.ts";
import { caseId, growMerchant } from "./pages/merchant.ts";

const TARGET_MS = 150;
const RUNS = sized(9, 1);

/** Each with whether it finds a case. */
const SEARCHES = {
  zephyr: true,
  青花瓷: true,
  damaged: true,
  order: true,
  订单: true,
  thanks: true,
  christmas: true,
  "order 订单": false,
  xylophone: false,
  "Buyer 1": true,
  teahouse: true,
  "Theo damaged": true,
  "Theo thanks": true,
  "PO-5": true,
};

const VARIANTS = [
  ...VIEWS.map((view) => `/cases?view=${view}`),
  "/cases?view=all&company=a1",
  "/cases?view=all&tag=vip",
  "/cases?view=open&find=thanks",
  "/cases?view=all&find=damaged",
  "/cases?view=open&find=christmas",
  ...["damaged", "thanks", "Theo+damaged"].map((find) => `/cases/${caseId(1)}?view=all&find=${find}`),
  "/orders?number=Buyer+1",
  "/reports?company=a1",
  "/reports?by=company",
  "/reports/cases?figure=handedOff",
  "/reports/cases?figure=resolutionP90Seconds",
  `/reports?from=${lastDays(90, dayOf(new Date(), "UTC")).from}`,
];

/** An address for every page of the site, but for those that need a file or a procedure of the merchant's own. */
async function addresses({ store, url }) {
  const [[{ id: action }], { published, draft }] = await Promise.all([
    onServer(url, "select id from proposals where order_id = 'CR-100000'"),
    store.within("qinghe", async (tx) => {
      const [, current] = await historyOf(tx, "returns");
      return { published: current.id, draft: (await startDraft(tx, "cli", "returns", current.document)).id };
    }),
  ]);
  const ids = {
    ...{ cases: caseId(1), refunds: action, actions: action, orders: "G-1", customers: "g1", companies: "a1" },
    ...{ people: "UP1", policies: "returns", revisions: published, drafts: draft },
  };
  const pages = PAGES.flatMap(({ path }) => {
    const section = /(\w+)\/:id/.exec(path)?.[1];
    return !section || ids[section] ? [[path, path.replace(":id", ids[section]).replace(/\/$/, "")]] : [];
  });
  return [...pages, ...VARIANTS.map((path) => [path, path])];
}

/** Each with a test of the page's text, so that nothing is quick by being wrong. */
export async function pagesOf(rig) {
  const searches = Object.entries(SEARCHES).map(([find, hasCases]) => [
    `/search?q=${find}`,
    `/search?q=${encodeURIComponent(find)}`,
    (text) => /\/admin\/cases\/[\da-f]{8}-/.test(text) === hasCases,
  ]);
  return [...(await addresses(rig)), ...searches];
}

export async function measurePages(rig, chosen) {
  const ada = await signIn(rig, "UADMIN");
  const results = {};
  for (const [name, path, isRight = () => true] of chosen) {
    const times = [];
    while (times.length <= RUNS)
      times.push(
        await timed(async () => {
          const { status, text } = await ada.get(`/admin${path}`);
          if (status >= 400 || !isRight(text)) throw new Error(`${path} went wrong, with status ${status}`);
        }),
      );
    results[name] = { first_ms: rounded(times[0]), median_ms: percentile(times.slice(1), 50) };
  }
  const over = (key) => Object.keys(results).filter((name) => results[name][key] > TARGET_MS);
  return { median_over_target: over("median_ms"), first_over_target: over("first_ms"), pages: results };
}

/** Every page, from the request to its last byte, for an admin of a merchant with 100,000 cases and 1,000 accounts. */
export default async function pages(postgres, size = sized(100_000, 200)) {
  const rig = await openRig(postgres);
  try {
    const [cases, accounts] = [Number(size), Number(size) / 100];
    const seedingMs = await timed(() => growMerchant(rig, cases, accounts));
    const measured = await measurePages(rig, await pagesOf(rig));
    return { cases, accounts, seeding_s: Math.round(seedingMs / 1000), ...measured };
  } finally {
    await rig.close();
  }
}
