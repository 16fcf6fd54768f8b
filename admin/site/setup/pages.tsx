import type { Tx } from "../../../core/platform/db/store.ts";
import { setUpSoFar } from "../../../core/reports/set-up.ts";
import type { Page } from "../routing.tsx";
import { Layout } from "../ui/layout.tsx";
import { Card } from "../ui/parts.tsx";
import { type Html, t } from "../visit.ts";
import { accountsStep } from "./accounts.tsx";
import { businessStep } from "./business.tsx";
import { claudeStep } from "./claude.tsx";
import { Holds, StepList } from "./frame.tsx";
import { liveStep } from "./live.tsx";
import { ordersStep } from "./orders.tsx";
import { policiesStep } from "./policies.tsx";
import { slackStep } from "./slack.tsx";
import { staffStep } from "./staff.tsx";
import { addressOfStep, isLive, type Step, stepsOf } from "./steps.ts";
import { trialStep } from "./trial.tsx";

function Progress({ steps, next }: { steps: Step[]; next: Step | undefined }): Html {
  const count = steps.filter(({ state }) => state === "done").length;
  return (
    <Card
      title={t(`Set-up: ${count} of ${steps.length} steps done`, `初始设置：已完成 ${count} 步，共 ${steps.length} 步`)}
    >
      <StepList steps={steps} />
      <p>
        <a class="button primary" href={next ? addressOfStep(next.id) : "/admin/cases?view=open"}>
          {next ? t(`Next: ${next.label}`, `下一步：${next.label}`) : t("Go to the inbox", "前往收件箱")}
        </a>
      </p>
    </Card>
  );
}

const setUpPage: Page = {
  path: "/setup",
  rights: ["administer"],
  async show({ within }) {
    const steps = stepsOf(await within(setUpSoFar));
    const next = steps.find(({ state }) => state === "open");
    return (
      <Layout
        title={t("Set-up", "初始设置")}
        lead={t("Each step is kept. Open any of them at any time.", "每一步都会保存，随时可以再打开。")}
      >
        {steps.at(-1)?.state === "done" && !next && (
          <Holds>{t("Qinghe is at work in your channels.", "青禾已经在您的频道中工作。")}</Holds>
        )}
        <Progress steps={steps} next={next} />
      </Layout>
    );
  },
};

/** For the overview. Someone who is live without Claude has made that choice. */
export async function UnfinishedSetUp({ tx }: { tx: Tx }): Promise<Html> {
  const soFar = await setUpSoFar(tx);
  const steps = stepsOf(soFar);
  const next = steps.find(({ id, state }) => state === "open" && !(id === "claude" && isLive(soFar)));
  return next ? <Progress steps={steps} next={next} /> : <span hidden />;
}

export const SET_UP_PAGES: Page[] = [
  setUpPage,
  businessStep,
  slackStep,
  claudeStep,
  staffStep,
  policiesStep,
  ordersStep,
  accountsStep,
  trialStep,
  liveStep,
];
