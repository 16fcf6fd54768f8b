import type { Child } from "hono/jsx";
import { bindChannel, listChannels } from "../../../core/merchants/channels.ts";
import { addChannel } from "../../../core/merchants/new-channel.ts";
import { markStep } from "../../../core/merchants/set-up.ts";
import type { SetUpSoFar } from "../../../core/reports/set-up.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done } from "../routing.tsx";
import { Check, Form } from "../ui/forms.tsx";
import { Card } from "../ui/parts.tsx";
import { type Fields, type Html, t, type Visit } from "../visit.ts";
import { Elsewhere, Holds, NeedsSlack, stepPage, unlessSlackFails } from "./frame.tsx";
import { addressOfStep, isSlackConnected } from "./steps.ts";

type Named = { id: string; name: string };

export const liveStep = stepPage(
  "live",
  (visit, soFar) => {
    if (!isSlackConnected(soFar)) return <NeedsSlack />;
    if (visit.merchant.settings.approvalsChannel) return unlessSlackFails(channelCards(visit, soFar));
    return (
      <p class="bubble">
        {t("Drafts and hand-offs have nowhere to go yet. ", "草稿和转人工的问题还没有地方可发。")}
        <a href={addressOfStep("staff")}>{t("Choose your team's channels first", "请先选择团队的频道")}</a>
      </p>
    );
  },
  {
    shadow: {
      async run({ within, actor, slackAccess, merchant }, { fields }) {
        const shared = (await slackAccess.channels(merchant.id)).filter(({ audience }) => audience === "shared");
        const ticked = tickedIn(fields, shared);
        await within(async (tx) => {
          for (const { id, name } of ticked)
            await addChannel(tx, actor, { id, name, mode: "shadow", alwaysPrivate: false });
          await markStep(tx, "live", "done");
        });
        return done(`Channels started in shadow: ${ticked.length}.`, `${ticked.length} 个频道已开始试运行。`);
      },
    },
    finish: {
      async run({ within }) {
        await within((tx) => markStep(tx, "live", "done"));
        return done("The set-up is finished.", "设置已完成。", "/admin/setup");
      },
    },
    answer: {
      run: ({ within, actor }, { fields }) =>
        within(async (tx) => {
          const ticked = tickedIn(
            fields,
            (await listChannels(tx)).filter(({ mode }) => mode === "shadow"),
          );
          for (const channel of ticked) await bindChannel(tx, actor, { ...channel, mode: "all" });
          await markStep(tx, "live", "done");
          return done(`Channels now live: ${ticked.length}.`, `${ticked.length} 个频道已正式启用。`);
        }),
    },
  },
);

function tickedIn<Channel extends Named>(fields: Fields, channels: Channel[]): Channel[] {
  const ticked = channels.filter(({ id }) => fields[`channel.${id}`]);
  if (ticked.length === 0) throw new InputError("Tick at least one channel.", "请至少勾选一个频道。");
  return ticked;
}

function Ticks({ channels }: { channels: Named[] }): Html {
  return (
    <div class="set-up-ticks">
      {channels.map(({ id, name }) => (
        <Check name={`channel.${id}`} label={`#${name}`} checked />
      ))}
    </div>
  );
}

async function channelCards({ slackAccess, merchant }: Visit, { channels }: SetUpSoFar): Promise<Child> {
  const known = await slackAccess.channels(merchant.id);
  const unbound = known.filter(({ id, audience }) => audience === "shared" && !channels.some((each) => each.id === id));
  const inShadow = channels.filter(({ mode }) => mode === "shadow");
  const live = channels.filter(({ mode }) => mode === "all" || mode === "mentions").length;
  const { triageChannel, approvalsChannel, setUpSteps } = merchant.settings;
  const triage = `#${known.find(({ id }) => id === (triageChannel ?? approvalsChannel))?.name ?? "…"}`;
  const shadow = t(
    `In shadow, each answer waits in ${triage} until someone presses Send. Only direct messages to Qinghe are answered at once.`,
    `试运行时，每条回答先发到 ${triage}，有人点“发送”后客户才会看到。只有发给青禾的私信会直接回复。`,
  );
  return (
    <>
      {live > 0 && <Holds>{t(`Channels that are live: ${live}.`, `已正式启用的频道：${live} 个。`)}</Holds>}
      {inShadow.length > 0 && (
        <Holds>
          {t(`Channels in shadow: ${inShadow.length}. `, `试运行中的频道：${inShadow.length} 个。`)}
          {shadow}
        </Holds>
      )}
      {slackAccess.isSimulated && channels.length > 0 && (
        <Card
          title={t("Ask as a buyer", "以买家身份提问")}
          note={t(
            "The simulated Slack shows a buyer on one side and your staff on the other.",
            "模拟的 Slack 一侧是买家，另一侧是您的员工。",
          )}
        >
          <p>
            <Elsewhere to="/demo">{t("Open the simulated Slack", "打开模拟的 Slack")}</Elsewhere>
          </p>
        </Card>
      )}
      {unbound.length > 0 && (
        <Card title={t("Start in shadow", "开始试运行")} note={shadow}>
          <Form action="shadow" submit={t("Start in shadow", "开始试运行")}>
            <Ticks channels={unbound} />
          </Form>
        </Card>
      )}
      {unbound.length + channels.length === 0 && (
        <p class="bubble">
          {t(
            "Qinghe is in no shared channel yet. Type /invite @Qinghe in one, and load this page again.",
            "青禾还没有加入任何共享频道。请在频道中输入 /invite @Qinghe，然后刷新本页。",
          )}
        </p>
      )}
      {channels.length > 0 && (live === 0 || setUpSteps.start) && setUpSteps.live !== "done" && (
        <Form action="finish" submit={t("Finish the set-up", "完成设置")} />
      )}
      {inShadow.length > 0 && (
        <Card
          title={t("When you trust its drafts", "对草稿放心之后")}
          note={t(
            "Qinghe then answers by itself. Every refund, change and order still waits for a person's approval.",
            "青禾将自行回答。每笔退款、变更和订单仍然需要人工批准。",
          )}
        >
          <Form action="answer" submit={t("Go live in these channels", "在这些频道正式启用")} tone="plain">
            <Ticks channels={inShadow} />
          </Form>
        </Card>
      )}
    </>
  );
}
