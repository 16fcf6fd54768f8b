import { type Child, createContext, useContext } from "hono/jsx";
import type { Language } from "../../../core/values/language.ts";
import { fingerprint } from "../stale.ts";
import { MARK } from "../submission.ts";
import { currentVisit, type Fields, type Html, type Returned, type SavedField, t } from "../visit.ts";
import { sentenceOf, takeFaults } from "./returned.tsx";

/** What the fields know of the form that they stand in. */
export const Within = createContext<{
  typed?: Fields;
  isPosted?: boolean;
  returned?: Returned;
  edits?: boolean;
  saved?: SavedField[];
}>({});

interface FieldProps {
  name: string;
  label: string;
  value?: string | number | null;
  hint?: string;
  required?: boolean;
}

function shownValue(name: string, saved: FieldProps["value"]): string {
  const { typed } = useContext(Within);
  return String((typed ? typed[name] : saved) ?? "");
}

interface Control {
  /** For the control itself. */
  attributes: { name: string; required?: boolean; autofocus?: boolean; "aria-invalid"?: "true" };
  /** For its label: its faults, and the marks that go with it. */
  notes: Html;
}

/** `words` is the saved value as a person reads it. */
function useControl({ name, label, value, required }: FieldProps, words?: string): Control {
  const { returned, edits, saved } = useContext(Within);
  const text = String(value ?? "");
  saved?.push({ name, value: text, words: words ?? (text || t("empty", "空")) });
  const faults = returned ? takeFaults(returned, name, label) : [];
  // A form that was only carried here has not been held against the saved values yet.
  const carried = returned && !returned.error ? currentVisit().submission?.marks[MARK.seen + name] : undefined;
  return {
    attributes: { name, required, ...(faults.length > 0 && { autofocus: true, "aria-invalid": "true" }) },
    notes: (
      <>
        {faults.map((fault) => (
          <small class="fault" role="alert">
            {sentenceOf(fault)}
          </small>
        ))}
        {edits && <input type="hidden" name={MARK.seen + name} value={carried ?? fingerprint(text)} />}
      </>
    ),
  };
}

function Labelled(props: Pick<FieldProps, "label" | "hint"> & { isBare?: boolean; children: Child }): Html {
  const { label, hint, isBare, children } = props;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span class={isBare ? "unseen" : undefined}>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

type FieldType = "text" | "number" | "date" | "month" | "time" | "datetime-local" | "password";

export function Field({ type = "text", ...field }: FieldProps & { type?: FieldType }): Html {
  const { attributes, notes } = useControl(field);
  const isSecret = type === "password";
  const isPosted = useContext(Within).isPosted;
  return (
    <Labelled {...field}>
      <input
        // A browser's own number field refuses "60,000" and full-width digits.
        type={type === "number" ? "text" : type}
        inputmode={type === "number" ? "numeric" : undefined}
        value={isSecret ? "" : shownValue(field.name, field.value)}
        autocomplete="off"
        {...attributes}
      />
      {notes}
      {isPosted && (
        <input type="hidden" name={(isSecret ? MARK.secret : MARK.label) + field.name} value={field.label} />
      )}
    </Labelled>
  );
}

/** A bare one shows its label inside itself, until something is typed. */
export function TextArea({ lang, ...field }: FieldProps & { lang?: Language; isBare?: boolean }): Html {
  const { attributes, notes } = useControl(field);
  return (
    <Labelled {...field}>
      <textarea lang={lang} rows={4} placeholder={field.isBare ? field.label : undefined} {...attributes}>
        {shownValue(field.name, field.value)}
      </textarea>
      {notes}
      <input type="hidden" name={MARK.label + field.name} value={field.label} />
    </Labelled>
  );
}

export function Select({
  options,
  ...field
}: FieldProps & { options: (readonly [value: string, label: string])[] }): Html {
  const { attributes, notes } = useControl(field, options.find(([option]) => option === (field.value ?? ""))?.[1]);
  const chosen = shownValue(field.name, field.value);
  return (
    <Labelled {...field}>
      <select {...attributes}>
        {options.map(([option, label]) => (
          <option value={option} selected={option === chosen}>
            {label}
          </option>
        ))}
      </select>
      {notes}
    </Labelled>
  );
}

export function Check({ checked, ...field }: Omit<FieldProps, "value" | "hint"> & { checked?: boolean }): Html {
  const value = checked ? "on" : "";
  const words = checked ? t("ticked", "已勾选") : t("not ticked", "未勾选");
  const { attributes, notes } = useControl({ ...field, value }, words);
  return (
    <label class="check">
      <input type="checkbox" checked={shownValue(field.name, value) !== ""} {...attributes} /> {field.label}
      {notes}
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

/** For files that are kept as they are. Its form needs `upload`. */
export function FilePicker(
  props: Pick<FieldProps, "label" | "hint"> & { required?: boolean; multiple?: boolean },
): Html {
  return (
    <Labelled label={props.label} hint={props.hint}>
      <input type="file" name="file" multiple={props.multiple} required={props.required} />
    </Labelled>
  );
}
