import { NAMED_ORDERS, saveDemoOrder } from "../../admin/demo/orders.ts";
import { issueSignInLink } from "../../admin/site/auth/auth.ts";
import { verify } from "../../core/approvals/reconciliation/verify.ts";
import { saveReply } from "../../core/cases/queue/saved-replies.ts";
import { saveCompanies } from "../../core/customers/companies/save.ts";
import { saveCustomers } from "../../core/customers/customers.ts";
import { saveFile } from "../../core/files/files.ts";
import { issueApiKey } from "../../core/merchants/api-keys.ts";
import { bindChannel } from "../../core/merchants/channels.ts";
import { saveStaff } from "../../core/merchants/staff.ts";
import { historyOf, startDraft } from "../../core/policies/revisions/drafts.ts";
import { publish } from "../../core/policies/revisions/publication.ts";
import { readProcedureFile } from "../../core/procedures/read-file.ts";
import { defaultProviders } from "../../core/worker.ts";

/** Presses the button on the page that a sign-in link opens. */
export function confirmSignIn(link, origin = new URL(link).origin) {
  return fetch(link, { method: "POST", redirect: "manual", headers: { origin }, body: new URLSearchParams() });
}

/** A signed-in member of staff, without a browser. */
export async function signIn({ store, origin }, slackId, merchantId = "qinghe") {
  const link = await issueSignInLink(store, { merchantId, slackId });
  const response = await confirmSignIn(link);
  return { link, ...visitor(origin, cookiesOf(response)) };
}

export function cookiesOf({ headers }) {
  return headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

export function visitor(origin, cookie = "") {
  const send = async (path, request) => {
    const response = await fetch(`${origin}${path}`, {
      redirect: "manual",
      ...request,
      headers: { cookie, origin, ...request.headers },
    });
    return {
      status: response.status,
      location: response.headers.get("location"),
      headers: response.headers,
      /** What a change says that it did. */
      said: decodeURIComponent(/qinghe\.said=([^;]*)/.exec(cookiesOf(response))?.[1] ?? ""),
      text: Buffer.from(await response.arrayBuffer()).toString(),
    };
  };
  return {
    cookie,
    get: (path, headers = {}) => send(path, { headers }),
    post(path, fields = {}, headers = {}) {
      const body = new FormData();
      for (const [name, value] of Object.entries(fields)) body.set(name, value);
      return send(path, { method: "POST", body, headers });
    },
  };
}

/** Gives every page something to show, with `text` wherever people's words can go. Returns an address for each page. */
export async function furnish(desk, text = "Fine") {
  await desk.within(async (tx) => {
    await saveCustomers(tx, [{ id: "lin", name: `Lin ${text}` }]);
    await saveCompanies(tx, "cli", [
      { id: "maple", name: `Maple ${text}`, customerIds: ["lin"], slackTeamIds: ["TMAPLE"] },
    ]);
    await saveDemoOrder(tx, {
      ...NAMED_ORDERS[1],
      returned: false,
      goods: [["cups", `Cups ${text}`, `杯子 ${text}`, 5900]],
    });
    await saveStaff(tx, "cli", { slackId: "UAPPROVER1", name: `Mei ${text}`, rights: ["read_cases", "approve"] });
    await bindChannel(tx, "cli", { id: "CCONNECT", name: `maple ${text}`, mode: "all", alwaysPrivate: false });
    await saveReply(tx, "cli", { title: `Thanks ${text}`, en: `Thank you, {customer}. ${text}` });
    await issueApiKey(tx, "cli", `Warehouse ${text}`);
    const file = `# Trade ${text}\n\nAsk how many. ${text}\n\n## Examples\n\n- wholesale or bulk prices`;
    const { policyId, document } = readProcedureFile("trade.md", Buffer.from(file));
    await publish(tx, "cli", await startDraft(tx, "cli", policyId, document));
    await startDraft(tx, "cli", policyId, document);
  });
  await desk.lin.says("Please refund QH-1001");
  await desk.mei.presses(desk.cards()[0], "refund_approve");
  await desk.lin.presses(await desk.lin.asks("How long is the warranty? Reply in English"), "reply_remember");
  await desk.lin.says(`Please refund QH-1002. ${text}`);
  await desk.sam.says(`Do you offer gift wrapping? ${text}`);
  await desk.guest.says("转人工");
  const [refund] = await desk.refunds();
  const { draft, published } = await desk.within(async (tx) => {
    const [, current] = await historyOf(tx, "returns");
    const [first, ...rest] = current.document.sections;
    const sections = [{ ...first, en: { heading: `Window ${text}`, text: `Within 14 days. ${text}` } }, ...rest];
    const document = {
      ...current.document,
      title: { en: `Returns ${text}`, zh: "退货" },
      sections,
      rules: { ...current.document.rules, windowDays: 14 },
    };
    return { published: current, draft: await startDraft(tx, "cli", "returns", document) };
  });
  await verify(desk.store, defaultProviders(desk.store), "qinghe");
  const sent = { name: `${text}.html`, bytes: Buffer.from(`<p>${text}</p>`) };
  const [{ id: messageId }] = await desk.owner`select id from inbox where case_id = ${refund.caseId}`;
  const file = await desk.within((tx) => saveFile(tx, { caseId: refund.caseId, messageId }, sent));
  const ids = {
    files: file.id,
    cases: refund.caseId,
    refunds: refund.id,
    actions: refund.id,
    orders: "QH-1002",
    customers: "lin",
    companies: "maple",
    people: "ULIN",
    policies: "warranty",
    procedures: "trade",
    revisions: published.id,
    drafts: draft.id,
  };
  return (route) => route.replace(/(\w+)\/:id/, (_match, section) => `${section}/${ids[section]}`);
}
