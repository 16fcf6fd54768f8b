import { expect, onTestFinished, test, vi } from "vitest";
import { changeMerchant } from "../../../admin/cli/commands/merchants.ts";
import { demoDirectory } from "../../../admin/demo/cast.ts";
import { currentMerchant } from "../../../core/merchants/merchants.ts";
import { openStore } from "../../support/desk.ts";
import { startSlack } from "../../support/slack.ts";

test("merchant set refuses a staff channel that others can read, and warns of one that the bot cannot see", async () => {
  const directory = demoDirectory();
  const members = ["UADMIN", "UQINGHE"];
  directory.channels.push(
    { id: "CPARTNER", name: "partner", is_private: true, is_ext_shared: true, members },
    { id: "CGENERAL", name: "general", is_private: false, is_ext_shared: false, members },
  );
  const [shop, slack] = await Promise.all([openStore(), startSlack({ directory })]);
  vi.stubEnv("DATABASE_URL", shop.url).stubEnv("QINGHE_DATA_DIR", shop.dataDir).stubEnv("SLACK_API_URL", slack.apiUrl);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(async () => {
    vi.unstubAllEnvs().restoreAllMocks();
    await slack.stop();
  });
  const set = (changes) => changeMerchant({ merchant: "qinghe", ...changes }).then(() => log.mock.lastCall[0]);
  const saved = async () => (await shop.within(currentMerchant)).settings;

  const before = await saved();
  await expect(set({ approvalsChannel: "CPARTNER", provider: "manual" })).rejects.toThrow("#partner is shared");
  await expect(set({ triageChannel: "CGENERAL" })).rejects.toThrow("#general is public");
  expect(await saved()).toEqual(before);

  expect(await set({ approvalsChannel: "CTRIAGE" })).toBe("Saved.");
  expect(await set({ triageChannel: "CUNSEEN" })).toBe("Saved. The bot cannot see CUNSEEN. Invite it.");
  expect(await saved()).toMatchObject({ approvalsChannel: "CTRIAGE", triageChannel: "CUNSEEN" });
});
