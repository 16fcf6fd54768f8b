import { randomUUID } from "node:crypto";
import type { Child } from "hono/jsx";
import { MARK } from "../submission.ts";
import { currentVisit, type Html, t, withQuery } from "../visit.ts";
import { Within } from "./fields.tsx";
import { drawn } from "./parts.tsx";
import { RemainingFaults } from "./returned.tsx";

// A page takes all that its forms need from here.
export { Check, Field, FilePicker, Hidden, Select, TextArea, Upload } from "./fields.tsx";
export { dayIn, wholeNumberIn } from "./typed-values.ts";

interface FormProps {
  action: string;
  /** Left out where the buttons are among the children. */
  submit?: string;
  tone?: "primary" | "danger" | "plain";
  inline?: boolean;
  upload?: boolean;
  children?: Child;
  /** Tells apart several forms with one action, and is sent as `about`. */
  about?: string;
  /** A question to ask first, which names what goes. */
  confirm?: string;
  /** Its fields show saved values, so it is sent back if those have changed since it was drawn. */
  edits?: boolean;
  /** For a form with two steps, the action of the other step. */
  otherStep?: string;
  /** Comes back to the same view, filters and page of a list. */
  keepsQuery?: boolean;
  /** What is typed waits, with no question asked, while its writer looks at other pages. */
  draft?: boolean;
  /** It answers with a file, which the browser must fetch itself. */
  downloads?: boolean;
}

export async function Form(props: FormProps): Promise<Html> {
  const { action, inline, upload, about, edits, otherStep, children } = props;
  const { addressOfForm, query, returned, survey } = currentVisit();
  const steps = [action, otherStep];
  const mine = returned && steps.includes(returned.action) && returned.fields.about === about ? returned : undefined;
  const saved = survey && steps.includes(survey.action) && survey.about === about ? survey.saved : undefined;
  const fields = await drawn(
    <Within.Provider value={{ typed: mine?.fields, isPosted: true, returned: mine, edits, saved }}>
      {children}
    </Within.Provider>,
  );
  if (mine) mine.isDrawn = true;
  return (
    <>
      <form
        method="post"
        action={withQuery(addressOfForm(action), props.keepsQuery ? query : {})}
        class={inline ? "row" : "stack"}
        enctype={upload ? "multipart/form-data" : undefined}
        data-form={keyOf(props)}
        data-draft={props.draft ? "" : undefined}
        data-turbo={props.downloads ? "false" : undefined}
        data-returned={mine && ""}
        data-unsaved={mine && (!mine.result || mine.isFilledIn) ? "" : undefined}
      >
        {about && <input type="hidden" name="about" value={about} />}
        <input type="hidden" name={MARK.once} value={randomUUID()} />
        <RemainingFaults returned={mine} />
        {fields}
        {props.submit && <Submit {...props} />}
      </form>
      {mine?.result && (
        <div class="result stack" role="status" tabindex={-1} autofocus>
          {mine.result}
          {props.submit && <WaitsFor action={action} about={about} submit={props.submit} />}
        </div>
      )}
    </>
  );
}

const keyOf = ({ action, about = "" }: Pick<FormProps, "action" | "about">): string => `${action}/${about}`;

/** The buttons beside this wait while that form holds changes that have not been sent. */
export function WaitsFor(form: Pick<FormProps, "action" | "about" | "submit">): Html {
  return (
    <p class="alert" data-waits-for={keyOf(form)} hidden>
      {t(
        `The form above has changed. Press “${form.submit}” to go on.`,
        `上方的表单已有改动，请先按“${form.submit}”再继续。`,
      )}
    </p>
  );
}

function Submit({ submit, tone = "primary", confirm }: FormProps): Html {
  const button = (
    <button type="submit" class={tone}>
      {submit}
    </button>
  );
  if (!confirm) return <div>{button}</div>;
  const id = randomUUID();
  return (
    <div>
      {/* Enter presses a form's first submit button, and must not skip the question. */}
      <input type="submit" disabled hidden />
      <button type="button" class={tone} popovertarget={id}>
        {submit}
      </button>
      <div id={id} class="question card" popover="auto" role="alertdialog" aria-label={confirm}>
        <p>{confirm}</p>
        <div class="row">
          <button type="button" popovertarget={id} popovertargetaction="hide">
            {t("No, go back", "不，返回")}
          </button>
          {button}
        </div>
      </div>
    </div>
  );
}

/** A form whose fields become the page's query. */
export function Filter({ submit, to, children }: { submit?: string; to?: string; children: Child }): Html {
  const { path, query } = currentVisit();
  return (
    <form method="get" action={to ?? path} class="row">
      <Within.Provider value={{ typed: to ? undefined : query }}>{children}</Within.Provider>
      <button type="submit">{submit ?? t("Find", "查找")}</button>
    </form>
  );
}
