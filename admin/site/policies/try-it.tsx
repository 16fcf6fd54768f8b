import { identifyCustomer } from "../../../core/customers/search.ts";
import { type RehearsedTurn, rehearse } from "../../../core/evals/rehearse.ts";
import type { Revision } from "../../../core/policies/tables.ts";
import { Field, Form } from "../ui/forms.tsx";
import { Card } from "../ui/parts.tsx";
import { currentVisit, type Fields, type Html, may, t } from "../visit.ts";

export function TryCard({ note }: { note: string }): Html {
  return (
    <Card title={t("Try it", "试一试")} note={note}>
      <Form action="try" submit={t("Ask", "提问")} tone="plain">
        <div class="columns">
          <Field name="message" label={t("Message", "消息")} required />
          {may("read_cases") && (
            <Field
              name="customer"
              label={t("As this customer, by name (optional)", "以这位客户的身份（填名称，可选）")}
            />
          )}
        </div>
      </Form>
    </Card>
  );
}

/** Answers the card's message as if the draft were in force for every order. */
export async function tryOut(draft: Revision | undefined, fields: Fields): Promise<RehearsedTurn | undefined> {
  const { store, assistant, merchant, within } = currentVisit();
  const named = may("read_cases") && fields.customer;
  const [turn] = await rehearse(store, assistant, {
    merchantId: merchant.id,
    customerId: named ? (await within((tx) => identifyCustomer(tx, named))).id : null,
    messages: [fields.message ?? ""],
    trial: draft && { ...draft, effectiveAt: store.clock(), forEarlierOrders: true },
  });
  return turn;
}
