import type { Child } from "hono/jsx";
import { markStep } from "../../../core/merchants/set-up.ts";
import { type SetUpSoFar, setUpSoFar } from "../../../core/reports/set-up.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { type FormHandler, found, type Page, seeOther } from "../routing.tsx";
import { Form } from "../ui/forms.tsx";
import { Icon } from "../ui/icons.tsx";
import { Layout } from "../ui/layout.tsx";
import { Alert } from "../ui/parts.tsx";
import { type Html, siteLanguage, t, type Visit } from "../visit.ts";
import { addressOfStep, type Step, type StepId, stepsOf } from "./steps.ts";

export function StepList({ steps, current }: { steps: Step[]; current?: Step }): Html {
  const states = { done: t("Done", "已完成"), skipped: t("Skipped", "已跳过"), open: "" };
  return (
    <ol class="set-up-steps">
      {steps.map((step, at) => (
        <li data-state={step.state}>
          <a href={addressOfStep(step.id)} aria-current={step === current ? "step" : undefined}>
            <span class="set-up-mark" aria-hidden="true">
              {step.state === "done" ? <Icon name="check" /> : at + 1}
            </span>
            <span>{step.label}</span> <small>{states[step.state]}</small>
          </a>
        </li>
      ))}
    </ol>
  );
}

function afterStep(steps: Step[], id: StepId): string {
  const next = steps[steps.findIndex((step) => step.id === id) + 1];
  return next ? addressOfStep(next.id) : "/admin/setup";
}

/** One step's page: the list of steps, its own content, and the way on. */
export function stepPage(
  id: StepId,
  content: (visit: Visit, soFar: SetUpSoFar) => Child | Promise<Child>,
  actions: Record<string, FormHandler> = {},
): Page {
  return {
    path: `/setup/${id}`,
    rights: ["administer"],
    async show(visit) {
      const soFar = await visit.within(setUpSoFar);
      const steps = stepsOf(soFar);
      const step = found(steps.find((each) => each.id === id));
      return (
        <Layout title={step.label} lead={step.lead}>
          <div class="set-up">
            <nav aria-label={t("Steps of the set-up", "设置步骤")}>
              <StepList steps={steps} current={step} />
            </nav>
            <div class="stack">
              {await content(visit, soFar)}
              {step.state === "done" ? (
                <p>
                  <a class={id === "business" ? "button" : "button primary"} href={afterStep(steps, id)}>
                    {t("Continue", "继续")}
                  </a>
                </p>
              ) : (
                <Form action="skip" submit={t("Skip for now", "暂时跳过")} tone="plain" />
              )}
            </div>
          </div>
        </Layout>
      );
    },
    actions: {
      ...actions,
      skip: {
        run: ({ within, merchant }) =>
          within(async (tx) => {
            if (!merchant.settings.setUpSteps[id]) await markStep(tx, id, "skipped");
            return seeOther(afterStep(stepsOf(await setUpSoFar(tx)), id));
          }),
      },
    },
  };
}

/** What a step's own check found to be in order. */
export function Holds({ children }: { children: Child }): Html {
  return (
    <p class="notice set-up-holds">
      <Icon name="check" /> <span>{children}</span>
    </p>
  );
}

export function NeedsSlack(): Html {
  return (
    <p class="bubble">
      {t("This step reads from Slack. ", "这一步需要从 Slack 读取信息。")}
      <a href={addressOfStep("slack")}>{t("Connect Slack first", "请先连接 Slack")}</a>
    </p>
  );
}

/** A page that Slack cannot fill still shows its frame, so that the step can be left. */
export function unlessSlackFails(drawing: Promise<Child>): Promise<Child> {
  return drawing.catch((error: unknown) => {
    if (error instanceof InputError) return <Alert>{error.in(siteLanguage())}</Alert>;
    throw error;
  });
}

/** Opens beside the set-up, which stays where it is. */
export function Elsewhere({ to, primary, children }: { to: string; primary?: boolean; children: Child }): Html {
  return (
    <a class={primary ? "button primary" : "button"} href={to} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
