import { boundPeopleOf, type Company, findCompany, membersOf } from "../../../core/customers/companies/lookups.ts";
import { changeCompany, slackTeamIdSchema } from "../../../core/customers/companies/save.ts";
import type { Customer } from "../../../core/customers/customers.ts";
import { unlinkPerson } from "../../../core/customers/people.ts";
import { identifyCustomer } from "../../../core/customers/search.ts";
import { nameOfWriter } from "../../../core/customers/writers.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { type Contact, contactsOf } from "../../../core/reports/accounts/activity.ts";
import { InputError } from "../../../core/values/input-error.ts";
import { done, type FormHandler, found } from "../routing.tsx";
import { Check, Field, Form } from "../ui/forms.tsx";
import { Avatar, Card, LinkTo, More, Table, Time } from "../ui/parts.tsx";
import { type Fields, type Html, may, t } from "../visit.ts";

type Change = (company: Company, fields: Fields, tx: Tx) => Partial<Company> | Promise<Partial<Company>>;

function changing(english: string, chinese: string, change: Change): FormHandler {
  return {
    right: "administer",
    async run({ within, actor, id }, { fields }) {
      found(await within((tx) => changeCompany(tx, actor, id, (company) => change(company, fields, tx))));
      return done(english, chinese);
    },
  };
}

/** Who is in a company, and what that lets them see. */
export const accessActions: Record<string, FormHandler> = {
  save: changing("Saved its name and sharing.", "已保存名称与共享设置。", (_company, { name = "", sharesOrders }) => ({
    name,
    sharesOrders: Boolean(sharesOrders),
  })),
  join: changing("Added the customer.", "已添加客户。", async ({ id, customerIds }, { customer = "" }, tx) => {
    const joining = await identifyCustomer(tx, customer);
    const other = joining.companyId && joining.companyId !== id && (await findCompany(tx, joining.companyId));
    if (other)
      throw new InputError(
        `${joining.name} is in ${other.name}. Take them out there first.`,
        `${joining.name}已属于${other.name}，请先从那家公司移出。`,
      ).on("customer");
    return { customerIds: [...customerIds, joining.id] };
  }),
  leave: changing("Took the customer out.", "已移出客户。", ({ customerIds }, { about }) => ({
    customerIds: customerIds.filter((id) => id !== about),
  })),
  bind: changing("Bound the organisation.", "已绑定该组织。", ({ slackTeamIds }, fields) => {
    const { data } = slackTeamIdSchema.safeParse(fields.slackTeamIds?.normalize("NFKC").toUpperCase());
    if (!data)
      throw new InputError(
        "That is not a Slack team id. It looks like T024BE7LD, or starts with E for an Enterprise organisation.",
        "这不是 Slack 团队编号。它形如 T024BE7LD；Enterprise 组织以 E 开头。",
      ).on("slackTeamIds");
    return { slackTeamIds: [...slackTeamIds, data] };
  }),
  unbind: changing("Unbound the organisation.", "已解绑该组织。", ({ slackTeamIds }, { about }) => ({
    slackTeamIds: slackTeamIds.filter((id) => id !== about),
  })),
  exclude: {
    right: "administer",
    run: ({ within, actor, id }, { fields }) =>
      within(async (tx) => {
        const people = await boundPeopleOf(tx, found(await findCompany(tx, id)));
        await unlinkPerson(tx, actor, found(people.find((person) => person.id === fields.about)));
        return done("Unlinked them. They see no orders now.", "已解除关联，此人不再能看到任何订单。");
      }),
  },
};

export function whoSees({ sharesOrders }: Company): string {
  return sharesOrders
    ? t("Its people see all of its orders.", "公司成员可以看到全公司的订单。")
    : t("Its people see only their own orders.", "公司成员只能看到自己的订单。");
}

export function Settings({ company: { name, sharesOrders } }: { company: Company }): Html {
  return (
    <Card
      title={t("Name and sharing", "名称与共享")}
      note={t(
        "With sharing on, each of its people can read any of its orders, with the address and invoice, and ask for a refund or a change. Conversations and consent stay private.",
        "开启共享后，每位成员都可以查看公司的任何订单（含地址和发票），并申请退款或修改。会话和同意记录仍归个人。",
      )}
    >
      <Form action="save" submit={t("Save", "保存")} edits>
        <Field name="name" label={t("Name", "名称")} value={name} required />
        <Check
          name="sharesOrders"
          label={t("Share orders within the company", "在公司内共享订单")}
          checked={sharesOrders}
        />
      </Form>
    </Card>
  );
}

export async function membersCard(tx: Tx, company: Company): Promise<Html> {
  const members = await membersOf(tx, company.id);
  const takeOut = ({ id, name }: Customer): Html | false =>
    may("administer") && (
      <Form
        action="leave"
        about={id}
        submit={t("Take out", "移出")}
        tone="plain"
        confirm={t(
          `Take ${name} out of ${company.name}? They keep their own orders, which the company no longer sees, and lose sight of the rest.`,
          `把${name}移出${company.name}？其名下的订单不再与公司共享，此人也看不到公司的其他订单。`,
        )}
      />
    );
  return (
    <Card title={t("Customers", "客户")} note={t("Their orders are the company's.", "这些客户的订单就是公司的订单。")}>
      {members.length === 0 && <p class="soft">{t("No customers yet.", "还没有客户。")}</p>}
      {members.map((member) => (
        <div class="spread account-row">
          <div>
            <LinkTo section="customers" id={member.id}>
              {member.name}
            </LinkTo>
            <small>{member.email}</small>
          </div>
          {takeOut(member)}
        </div>
      ))}
      {may("administer") && (
        <More title={t("Add a customer", "添加客户")} actions={["join"]} open={members.length === 0}>
          <Form action="join" submit={t("Add", "添加")} tone="plain">
            <Field name="customer" label={t("Customer's name, e-mail or id", "客户名称、邮箱或编号")} required />
          </Form>
        </More>
      )}
    </Card>
  );
}

export function Organisations({ company }: { company: Company }): Html {
  const { name, slackTeamIds, sharesOrders } = company;
  const unbind = (teamId: string): Html | false =>
    may("administer") && (
      <Form
        action="unbind"
        about={teamId}
        submit={t("Unbind", "解绑")}
        tone="plain"
        confirm={t(
          `Unbind ${teamId}? Whoever sees the orders of ${name} only through it loses sight of them at once.`,
          `解绑 ${teamId}？仅凭该组织查看${name}订单的人会立即失去权限。`,
        )}
      />
    );
  return (
    <Card
      title={t("Slack organisation", "Slack 组织")}
      note={t(
        "Every full member of a bound organisation is one of the company's people, with no link of their own. Guests are not, nor is anyone whom you have unlinked or linked to a customer outside the company.",
        "绑定后，该组织的每位正式成员都是公司成员，无需逐个关联。访客、已被解除关联的人，以及关联到公司以外客户的人除外。",
      )}
    >
      {slackTeamIds.length > 0 && !sharesOrders && (
        <p class="notice">
          {t("Sharing is off, so the binding shows them no orders.", "尚未开启共享，绑定不会让他们看到任何订单。")}
        </p>
      )}
      <Table
        rows={slackTeamIds}
        empty={t("None is bound.", "尚未绑定。")}
        columns={[
          [t("Team id", "团队编号"), (teamId) => teamId],
          [t("Change", "操作"), (teamId) => unbind(teamId) || "–"],
        ]}
      />
      {may("administer") && (
        <>
          <p>
            <a class="button" href="/admin/connect">
              {t("Pick one by its channel", "按频道选择组织")}
            </a>
          </p>
          <More title={t("One with no channel of its own", "没有单独频道的组织")} actions={["bind"]}>
            <Form action="bind" submit={t("Bind", "绑定")} inline>
              <Field name="slackTeamIds" label={t("Slack team id", "Slack 团队编号")} required />
            </Form>
          </More>
        </>
      )}
    </Card>
  );
}

export async function peopleCard(tx: Tx, { id }: Company): Promise<Html> {
  const contacts = await contactsOf(tx, id);
  const exclude = (contact: Contact): Html => (
    <Form
      action="exclude"
      about={contact.id}
      submit={t("Unlink", "解除关联")}
      tone="plain"
      confirm={t(
        `Unlink ${nameOfWriter(contact)}? They see no orders until you link them to a customer.`,
        `解除 ${nameOfWriter(contact)} 的关联？在您把此人关联到某位客户之前，此人看不到任何订单。`,
      )}
    />
  );
  return (
    <Card title={t("People", "联系人")}>
      {contacts.length === 0 && (
        <p class="soft">{t("They appear when they first write.", "对方首次来信后会显示在这里。")}</p>
      )}
      {contacts.map((contact) => (
        <div class="spread account-row">
          <Avatar name={nameOfWriter(contact)} />
          <div>
            <LinkTo section="people" id={contact.slackId}>
              {nameOfWriter(contact)}
            </LinkTo>
            <small>
              {contact.customerId ? t("Linked", "已关联") : t("In its organisation", "组织成员")}
              {!contact.slackName && ` · ${contact.slackId}`}
              {contact.wroteAt && (
                <>
                  {" · "}
                  <Time at={contact.wroteAt} dayOnly />
                </>
              )}
            </small>
          </div>
          {!contact.customerId && may("administer") && exclude(contact)}
        </div>
      ))}
    </Card>
  );
}
