import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { lockDemoFolder } from "../../../admin/demo/folder-lock.ts";
import { EventFeed } from "../../../bot/workspace/event-feed.ts";
import { Journal } from "../../../bot/workspace/journal.ts";
import { temporaryFolder } from "../../support/postgres.ts";

function scratch() {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("a line torn by a full disk costs only itself, wherever it stands", () => {
  const path = join(scratch(), "messages.jsonl");
  appendFileSync(path, '["old","kept"]\n');
  const journal = new Journal(path);
  journal.set("before", "早");
  appendFileSync(path, '\n["torn","ha');
  journal.set("after", "晚");
  appendFileSync(path, '\n["torn too');
  new Journal(path).set("restarted", "again");
  expect(new Journal(path).values()).toEqual(["kept", "早", "晚", "again"]);
});

test("a change that cannot be written is refused, and says why", () => {
  const path = join(scratch(), "messages.jsonl");
  const journal = new Journal(path);
  mkdirSync(path);
  expect(() => journal.set("lost", "words")).toThrow("cannot write to its data folder (EISDIR)");
  expect(journal.values()).toEqual([]);
});

test("an event outlasts an outage of a minute and more", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const feed = new EventFeed();
  let attempts = 0;
  feed.connect(async () => ({ ok: ++attempts > 20 }));
  await feed.emit({ team_id: "T1", user_id: "UBOT" }, { type: "message" });
  await vi.advanceTimersByTimeAsync(120_000);
  expect([attempts, feed.backlog]).toEqual([21, 0]);
});

test("a second demo on one folder is refused until the first stops", async () => {
  const folder = scratch();
  const unlock = await lockDemoFolder(folder);
  await expect(lockDemoFolder(folder)).rejects.toThrow("A demo is already running");
  await unlock();
  await (await lockDemoFolder(folder))();
});
