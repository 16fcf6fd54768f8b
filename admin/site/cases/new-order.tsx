import { type Form as Questions, reviewOf } from "../../../core/actions/form.ts";
import { formForStaff, orderForCustomer } from "../../../core/actions/order/by-staff.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done, found, type Page, uuidIn } from "../routing.tsx";
import { Field, Form, Select } from "../ui/forms.tsx";
import { Layout } from "../ui/layout.tsx";
import { More } from "../ui/parts.tsx";
import { addressOf, type Html, siteLanguage, t } from "../visit.ts";

async function questionsIn(tx: Tx, caseId: string): Promise<Questions> {
  return found(await formForStaff(tx, uuidIn(caseId), siteLanguage()));
}

type Question = Questions["fields"][number];

const isOfLine = ({ id }: Question): boolean => /^(?:find|count)_/.test(id);

function question({ id, label, hint, options, range }: Question): Html {
  const choices = options?.map((each) => [each.value, each.label] as const);
  return choices ? (
    <Select name={id} label={label} options={[["", "–"], ...choices]} />
  ) : (
    <Field name={id} label={label} hint={hint} type={range ? "number" : "text"} />
  );
}

/** Four lines, of a product and a quantity each. */
const FIELDS_IN_SIGHT = 8;

function Lines({ fields }: { fields: Question[] }): Html {
  return (
    <div class="order-lines">
      <b aria-hidden="true">{t("Product", "商品")}</b>
      <b aria-hidden="true">{t("Quantity", "数量")}</b>
      {fields.map((field) => question({ ...field, hint: undefined }))}
    </div>
  );
}

/** The buyer's own form, filled in for them. */
export const newOrderPage: Page = {
  path: "/cases/:id/order",
  rights: ["read_cases"],
  async show({ within, id }) {
    const { title, fields } = await within((tx) => questionsIn(tx, id));
    const lines = fields.filter(isOfLine);
    return (
      <Layout
        title={title}
        lead={t(
          "It is priced at the customer's own prices and shown to them in this case. Someone else must approve it.",
          "按该客户的价格计价，并在这个会话中告知客户。需要由其他人批准。",
        )}
        tools={
          <a class="button" href={addressOf("cases", id)}>
            {t("Back to the case", "返回会话")}
          </a>
        }
      >
        <div class="card">
          <Form action="propose" submit={t("Send for approval", "提交审批")}>
            <Lines fields={lines.slice(0, FIELDS_IN_SIGHT)} />
            <small>
              {t("Type a name, or the SKU where several products share one.", "填写名称；多个商品同名时请填写 SKU。")}
            </small>
            <More title={t("More products", "更多商品")} actions={["propose"]}>
              <Lines fields={lines.slice(FIELDS_IN_SIGHT)} />
            </More>
            <div class="columns ruled">{fields.filter((field) => !isOfLine(field)).map(question)}</div>
          </Form>
        </div>
      </Layout>
    );
  },
  actions: {
    propose: {
      async run({ store, merchant, within, id, member: { slackId } }, { fields }) {
        const reviewed = await within(async (tx) => {
          const questions = await questionsIn(tx, id);
          const answers = Object.fromEntries(questions.fields.map(({ id: name }) => [name, fields[name] || undefined]));
          return reviewOf(questions, answers, id, siteLanguage());
        });
        if ("errors" in reviewed) {
          const [[name, error] = ["", ""]] = Object.entries(reviewed.errors);
          throw new InputError(error, error).on(name);
        }
        const proposalId = await orderForCustomer(store, { merchantId: merchant.id, slackId }, id, reviewed.request);
        return done("The order has gone for approval.", "订单已提交审批。", addressOf("actions", proposalId));
      },
    },
  },
};
