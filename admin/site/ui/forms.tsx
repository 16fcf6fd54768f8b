import { type Child, createContext, useContext } from "hono/jsx";
import { z } from "zod";
import { type Day, daySchema } from "../../../core/values/dates.ts";
import { InputError } from "../../../core/values/input-error.ts";
import type { Language } from "../../../core/values/language.ts";
import { currentVisit, type Fields, type Html, t } from "../visit.ts";

/** What was typed into this form, when it has come back. */
const Typed = createContext<Fields | undefined>(undefined);

interface FormProps {
  action: string;
  submit: string;
  tone?: "primary" | "danger" | "plain";
  inline?: boolean;
  upload?: boolean;
  children?: Child;
  /** Tells apart several forms with one action, and is sent as `about`. */
  about?: string;
}

export function Form({ action, submit, tone = "primary", inline, upload, about, children }: FormProps): Html {
  const { path, returned } = currentVisit();
  const mine = returned?.action === action && returned.fields.about === about ? returned : undefined;
  return (
    <>
      <form
        method="post"
        action={`${path}/${action}`}
        class={inline ? "row" : "stack"}
        enctype={upload ? "multipart/form-data" : undefined}
      >
        {about && <input type="hidden" name="about" value={about} />}
        <Typed.Provider value={mine?.fields}>{children}</Typed.Provider>
        <div>
          <button type="submit" class={tone}>
            {submit}
          </button>
        </div>
      </form>
      {mine?.result && (
        <div class="result stack" role="status" tabindex={-1} autofocus>
          {mine.result}
        </div>
      )}
    </>
  );
}

/** A form whose fields become the page's query. */
export function Filter({ submit, to, children }: { submit?: string; to?: string; children: Child }): Html {
  const { path, query } = currentVisit();
  return (
    <form method="get" action={to ?? path} class="row">
      <Typed.Provider value={to ? undefined : query}>{children}</Typed.Provider>
      <button type="submit">{submit ?? t("Find", "查找")}</button>
    </form>
  );
}

interface FieldProps {
  name: string;
  label: string;
  value?: string | number | null;
  hint?: string;
  required?: boolean;
}

function shownValue(name: string, saved: FieldProps["value"]): string {
  const typed = useContext(Typed);
  return String((typed ? typed[name] : saved) ?? "");
}

function Labelled({ label, hint, children }: Pick<FieldProps, "label" | "hint"> & { children: Child }): Html {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

export function Field({
  name,
  value,
  required,
  type = "text",
  ...words
}: FieldProps & { type?: "text" | "number" | "date" | "month" | "time" | "datetime-local" | "password" }): Html {
  return (
    <Labelled {...words}>
      <input
        type={type}
        name={name}
        value={type === "password" ? "" : shownValue(name, value)}
        required={required}
        autocomplete="off"
      />
    </Labelled>
  );
}

export function TextArea({ name, value, required, lang, ...words }: FieldProps & { lang?: Language }): Html {
  return (
    <Labelled {...words}>
      <textarea name={name} required={required} lang={lang} rows={4}>
        {shownValue(name, value)}
      </textarea>
    </Labelled>
  );
}

export function Select({
  name,
  value,
  options,
  ...words
}: FieldProps & { options: (readonly [value: string, label: string])[] }): Html {
  const chosen = shownValue(name, value);
  return (
    <Labelled {...words}>
      <select name={name}>
        {options.map(([option, label]) => (
          <option value={option} selected={option === chosen}>
            {label}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

export function Check({
  name,
  label,
  checked,
  required,
}: {
  name: string;
  label: string;
  checked?: boolean;
  required?: boolean;
}): Html {
  return (
    <label class="check">
      <input type="checkbox" name={name} checked={shownValue(name, checked ? "on" : "") !== ""} required={required} />{" "}
      {label}
    </label>
  );
}

export function Hidden({ name, value }: Pick<FieldProps, "name" | "value">): Html {
  return <input type="hidden" name={name} value={shownValue(name, value)} />;
}

export function Upload({
  label,
  hint,
  accept,
  multiple,
}: Pick<FieldProps, "label" | "hint"> & { accept: string; multiple?: boolean }): Html {
  const encodings = ["utf-8", "gb18030", "big5", "utf-16le", "windows-1252"].map(
    (name) => [name, name.toUpperCase()] as const,
  );
  return (
    <div class="columns">
      <Labelled label={label} hint={hint}>
        <input type="file" name="file" accept={accept} multiple={multiple} required />
      </Labelled>
      <Select name="encoding" label={t("Text encoding", "文本编码")} options={encodings} />
    </div>
  );
}

/** A whole number from a form, refused under the label that the person saw. */
export function wholeNumberIn(written: string | undefined, label: string, min: number, max: number): number {
  const { data } = z.coerce.number().int().min(min).max(max).safeParse(written);
  if (data === undefined)
    throw new InputError(
      `${label}: give a whole number from ${min} to ${max}`,
      `${label}：请填写 ${min} 到 ${max} 之间的整数`,
    );
  return data;
}

export function dayIn(written: string | undefined): Day {
  const { data } = daySchema.safeParse(written);
  if (!data) throw new InputError("Give a date like 2026-03-31", "请填写日期，如 2026-03-31");
  return data;
}
