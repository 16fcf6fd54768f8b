import { expect, test } from "vitest";
import { lockCase } from "../../../core/cases/cases.ts";
import { setPriority, setTags, writeNote } from "../../../core/cases/desk/triage.ts";
import { issueApiKey } from "../../../core/merchants/api-keys.ts";
import { unbindChannel } from "../../../core/merchants/channels.ts";
import { saveStaff } from "../../../core/merchants/staff.ts";
import { erasePerson } from "../../../core/privacy/erasure.ts";
import { exportPerson } from "../../../core/privacy/export.ts";
import { rotateKeys } from "../../../core/privacy/key-rotation.ts";
import { openDesk } from "../../support/desk.ts";
import { everythingDecrypted, everythingStored, MARKER } from "../../support/secrecy.ts";
import { shown } from "../../support/slack.ts";

async function openHandOff() {
  const desk = await openDesk();
  const callAs = async (merchantId) => {
    const key = await desk.within((tx) => issueApiKey(tx, "cli", "help desk"), merchantId);
    return async (path, body = undefined) => {
      const response = await fetch(`${desk.origin}/api/v1${path}`, {
        headers: { authorization: `Bearer ${key}` },
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      });
      await desk.settle();
      return { status: response.status, ...(await response.json()) };
    };
  };
  const thread = await desk.lin.says("talk to a human");
  const call = await callAs("qinghe");
  const [{ id }] = (await call("/cases")).cases;
  const onCase = (verb, value) => desk.within(async (tx) => verb(tx, "staff:USUPPORT", await lockCase(tx, id), value));
  return { ...desk, thread, call, callAs, id, onCase, replies: `/cases/${id}/replies` };
}

test("a program replies in a staff member's name, once, and only for those of its own merchant who may", async () => {
  const { lin, call, callAs, thread, replies, onCase, within, owner, ask } = await openHandOff();
  const reply = { staff: "USUPPORT", text: "Hello <!channel>", key: "ticket-1" };
  await within((tx) => saveStaff(tx, "cli", { slackId: "UAPPROVER2", name: "Omar", rights: ["approve"] }));
  const stranger = await callAs("beishan");
  for (const [answer, status, cause] of [
    [await stranger(replies, { ...reply, staff: "UBEIADMIN" }), 404, "no case"],
    [await call("/cases/7/replies", reply), 404, "no case"],
    [await call(replies, { ...reply, staff: "UBEIADMIN" }), 400, "not a member of staff"],
    [await call(replies, { ...reply, staff: "UAPPROVER2" }), 400, "right to read cases"],
    [await call(replies, { ...reply, text: " " }), 400, "Write something"],
    [await call(replies, { ...reply, text: "x".repeat(3001) }), 400, "3000"],
  ])
    expect(answer).toEqual({ status, error: expect.stringContaining(cause) });
  expect((await stranger("/cases")).cases).toEqual([]);
  expect((await call("/cases")).cases).toMatchObject([{ assignee: null, priority: "normal", tags: [] }]);

  for (const _twice of [1, 2]) expect(await call(replies, reply)).toEqual({ status: 200, ok: true });
  expect((await call(replies, { ...reply, text: "Other" })).error).toContain("already sent with this key");
  expect(lin.fromBot().slice(1)).toMatchObject([{ thread_ts: thread.ts, text: "Jun: Hello &lt;!channel&gt;" }]);
  expect([...(await owner`select actor from audit_log where action = 'case.replied'`)]).toEqual([
    { actor: expect.stringMatching(/^api:/) },
  ]);

  await onCase(setPriority, "high");
  await onCase(setTags, ["Lid"]);
  await owner`update cases set due_at = '2031-01-02T03:04:05Z'`;
  expect((await call("/cases")).cases).toMatchObject([
    { assignee: "USUPPORT", priority: "high", tags: ["lid"], dueAt: "2031-01-02T03:04:05.000Z" },
  ]);

  await within((tx) => unbindChannel(tx, "cli", "CCONNECT"));
  expect((await call(replies, { staff: "USUPPORT", text: "Still there?" })).error).toContain("no longer bound");
  await ask("sam", "talk to a human");
  const [{ id }] = (await call("/cases?customerId=sam")).cases;
  expect((await call(`/cases/${id}/replies`, reply)).error).toContain("did not come from Slack");
});

test("notes and replies are sealed, survive a change of keys, are exported, and go with an erasure", async () => {
  const desk = await openHandOff();
  const { store, call, replies, onCase, cards, settle } = desk;
  await call(replies, { staff: "USUPPORT", text: `Reply ${MARKER}` });
  await onCase(writeNote, `Note ${MARKER}`);
  await onCase(setTags, ["difficult"]);
  await settle();
  expect(await everythingStored(desk)).not.toContain(MARKER);

  await rotateKeys(store, "cli");
  const exported = async (options) =>
    JSON.stringify(await exportPerson(store, "cli", "qinghe", { customerId: "lin" }, options));
  expect(await exported({})).toMatch(new RegExp(`Reply ${MARKER}.*Note ${MARKER}`));
  const forCustomer = await exported({ internalNotes: false });
  expect(forCustomer).toContain(`Reply ${MARKER}`);
  for (const internal of [`Note ${MARKER}`, "difficult"]) expect(forCustomer).not.toContain(internal);

  expect(shown(cards("CTRIAGE")[0])).toContain(MARKER);
  await erasePerson(store, "cli", "qinghe", { customerId: "lin" });
  await settle();
  expect(await everythingDecrypted(desk)).not.toContain(MARKER);
  expect(await everythingStored(desk)).not.toContain("difficult");
  expect(cards("CTRIAGE").map(shown)).toEqual(["No longer held."]);
});
