import { type Customer, findCustomer } from "../../../core/customers/customers.ts";
import { findSlackUser, linkPerson } from "../../../core/customers/people.ts";
import { identifyCustomer } from "../../../core/customers/search.ts";
import { unlinkedWriters } from "../../../core/customers/writers.ts";
import { slackUserIdSchema } from "../../../core/merchants/staff.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { dayOf } from "../../../core/values/dates.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done, type FormHandler, found } from "../routing.tsx";
import { optionsOf } from "../settings/pickers.tsx";
import { Field, Form, Hidden, Select } from "../ui/forms.tsx";
import { Card, More } from "../ui/parts.tsx";
import { currentVisit, type Fields, type Html, t } from "../visit.ts";

type Pair = [slackId: string, customer: Customer];

/** Someone who speaks for another customer is moved only once the admin has seen whom they leave. */
function linking(pairIn: (tx: Tx, id: string, fields: Fields) => Promise<Pair>): FormHandler {
  return {
    right: "administer",
    run: ({ within, actor, id }, { fields }) =>
      within(async (tx) => {
        const [slackId, customer] = await pairIn(tx, id, fields);
        const leaving = (await findSlackUser(tx, slackId))?.customerId;
        if (!leaving || leaving === customer.id || fields.leaving === leaving) {
          await linkPerson(tx, actor, slackId, customer.id);
          return done(`Linked them to ${customer.name}.`, `已关联到${customer.name}。`);
        }
        if (fields.leaving)
          throw new InputError(
            "Their link has changed meanwhile, so nobody was moved.",
            "此人的关联刚刚有变动，因此没有转移。",
          );
        return { result: <Move slackId={slackId} from={found(await findCustomer(tx, leaving))} to={customer} /> };
      }),
  };
}

export const linkToThisCustomer: FormHandler = linking(async (tx, id, { slackId = "" }) => {
  const { data } = slackUserIdSchema.safeParse(slackId.normalize("NFKC").trim().toUpperCase());
  if (!data)
    throw new InputError(
      "That is not a Slack member id. Copy it from the person's Slack profile; it looks like U012AB3CD.",
      "这不是 Slack 用户编号。请从对方的 Slack 个人资料中复制，形如 U012AB3CD。",
    ).on("slackId");
  return [data, found(await findCustomer(tx, id))];
});

export const linkThisPerson: FormHandler = linking(async (tx, id, { customer = "" }) => [
  found((await findSlackUser(tx, id))?.slackId),
  await identifyCustomer(tx, customer),
]);

function Move({ slackId, from, to }: { slackId: string; from: Customer; to: Customer }): Html {
  return (
    <>
      <p>
        {t(
          `Nothing has changed yet: ${slackId} is linked to ${from.name}. If you move them, they lose sight of those orders and see those of ${to.name} (${to.id}).`,
          `尚未做任何更改：${slackId} 已关联到${from.name}。转移后，此人将看不到原客户的订单，改为看到${to.name}（${to.id}）的订单。`,
        )}
      </p>
      <Form action="link" about="move" submit={t(`Move them to ${to.name}`, `转移到${to.name}`)} tone="danger">
        <Hidden name="slackId" value={slackId} />
        <Hidden name="customer" value={to.id} />
        <Hidden name="leaving" value={from.id} />
      </Form>
      <a href={currentVisit().path}>{t("Leave them as they are", "保持不变")}</a>
    </>
  );
}

function whatALinkAllows(): string {
  return t(
    "A linked person can see all of the customer's orders and ask for refunds.",
    "关联后，此人可以查看该客户的全部订单并申请退款。",
  );
}

const NEWCOMERS_LISTED = 50;

export async function linkSlackUserCard(tx: Tx): Promise<Html> {
  const { merchant, returned } = currentVisit();
  // Anyone can take another's name, so each comes with what they cannot choose.
  const newcomers = (await unlinkedWriters(tx, NEWCOMERS_LISTED)).map((writer) => ({
    id: writer.slackId ?? "",
    name: [writer.slackName, writer.companyName, dayOf(writer.createdAt, merchant.timeZone), writer.slackId]
      .filter(Boolean)
      .join(" · "),
  }));
  const link = t("Link", "关联");
  return (
    <Card title={t("Link a Slack user", "关联 Slack 用户")} note={whatALinkAllows()}>
      {newcomers.length > 0 && (
        <Form action="link" about="newcomer" submit={link} inline>
          <Select
            name="slackId"
            label={t("Someone who has written. Confirm who they are first.", "来过信的人（请先核实身份）")}
            options={optionsOf(newcomers)}
            required
          />
        </Form>
      )}
      <Form action="code" submit={t("Issue a one-time code instead", "改为生成一次性验证码")} tone="plain" />
      <More
        title={t("Someone who is not listed", "未列出的人")}
        open={returned?.action === "link" && returned.fields.about !== "newcomer"}
      >
        <Form action="link" submit={link} inline>
          <Field name="slackId" label={t("Slack member id", "Slack 用户编号")} required />
        </Form>
      </More>
    </Card>
  );
}

export function LinkCustomer(): Html {
  return (
    <Card title={t("Link to a customer", "关联到客户")} note={whatALinkAllows()}>
      <Form action="link" submit={t("Link", "关联")} inline>
        <Field name="customer" label={t("Customer's name, e-mail or id", "客户名称、邮箱或编号")} required />
      </Form>
    </Card>
  );
}
