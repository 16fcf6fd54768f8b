import type { PolicyDocument } from "../../../core/policies/revisions/document.ts";
import { PROCEDURE_IDS } from "../../../core/procedures/built-in.ts";
import { documentOf, WITHHOLDABLE, type WrittenProcedure } from "../../../core/procedures/own.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { Check, Field, Select, TextArea } from "../ui/forms.tsx";
import { type Fields, type Html, t } from "../visit.ts";
import { builtInLabel, toolLabel } from "./names.ts";

export function ProcedureFields({ saved }: { saved?: WrittenProcedure }): Html {
  const builtIns = PROCEDURE_IDS.map((id) => [id, builtInLabel(id)] as const);
  return (
    <>
      <Field name="title" label={t("Name", "名称")} value={saved?.title} required />
      <TextArea
        name="examples"
        label={t("Example requests", "示例请求")}
        value={saved?.examples.join("\n")}
        hint={t(
          "One a line, in each language that customers use. A single telling word will do. " +
            "With none, it applies whenever the built-in one does.",
          "每行一条，客户用到的每种语言都写几条，只写一个关键词也可以。留空则适用于所选内置流程的全部请求。",
        )}
      />
      <TextArea
        name="steps"
        label={t("Steps", "处理步骤")}
        value={saved?.steps}
        required
        hint={t(
          "In plain words. Customers never see them, so put prices, periods and links in a policy.",
          "用平常的话写即可。客户看不到这些内容，价格、期限和链接请写在政策里。",
        )}
      />
      <Select
        name="builtIn"
        label={t("Built-in procedure to add to", "要补充的内置流程")}
        value={saved?.builtIn}
        options={[["", t("None: this one stands alone", "无：这是独立的流程")], ...builtIns]}
      />
      <Check name="replaces" label={t("Replace its steps instead", "改为替换它的步骤")} checked={saved?.replaces} />
      <Check name="handsOff" label={t("Always hand off to staff", "一律转人工")} checked={saved?.handsOff} />
      <fieldset class="stack">
        <legend>{t("Under this procedure the agent may not", "在此流程下，助手不得")}</legend>
        <div class="columns">
          {WITHHOLDABLE.map((tool) => (
            <Check name={`without_${tool}`} label={toolLabel(tool)} checked={saved?.withheld.includes(tool)} />
          ))}
        </div>
      </fieldset>
    </>
  );
}

export function documentIn(fields: Fields): PolicyDocument {
  try {
    return documentOf({
      title: fields.title ?? "",
      examples: (fields.examples ?? "").split("\n").filter((line) => line.trim()),
      steps: (fields.steps ?? "").replaceAll("\r\n", "\n"),
      builtIn: fields.builtIn ?? null,
      replaces: Boolean(fields.replaces),
      withheld: WITHHOLDABLE.filter((tool) => fields[`without_${tool}`]),
      handsOff: Boolean(fields.handsOff),
    });
  } catch (error) {
    // A fault in one example belongs by the field that holds them all.
    const isOfExample = error instanceof InputError && error.parts.every(({ place }) => place?.startsWith("examples"));
    throw isOfExample ? error.on("examples") : error;
  }
}
