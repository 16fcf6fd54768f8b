import { notesOnCompanies } from "../../../core/customers/companies/notes.ts";
import { findStaff } from "../../../core/merchants/staff.ts";
import type { Tx } from "../../../core/platform/db/store.ts";
import { booksOf } from "../../../core/reports/accounts/books.ts";
import type { Surroundings } from "../../../core/reports/queue/surroundings.ts";
import { excerpt } from "../../../core/values/text.ts";
import { Facts, LinkTo } from "../ui/parts.tsx";
import { addressOf, type Html, t } from "../visit.ts";
import { Balance, Overdue, UnderWay } from "./books.tsx";

const [ORDERS_SHOWN, NOTES_SHOWN, NOTE_CHARACTERS] = [3, 2, 240];

/** The account beside a conversation. A customer in no company is an account of one, and a stranger has none. */
export async function accountPane(
  tx: Tx,
  { company, customer }: Pick<Surroundings, "company" | "customer">,
): Promise<Html | null> {
  if (!company && !customer) return null;
  const [books, notes, owner] = await Promise.all([
    booksOf(tx, { companyId: company?.id ?? null, customerId: customer?.id }, ORDERS_SHOWN),
    company ? notesOnCompanies(tx, [company.id]) : [],
    company?.ownerId ? findStaff(tx, company.ownerId) : undefined,
  ]);
  const { balances, underWay } = books;
  if (!company && balances.length + underWay.total === 0) return null;
  const page = company ? addressOf("companies", company.id) : addressOf("customers", customer?.id ?? "");
  return (
    <>
      <section class="account-part">
        <h2>
          {company ? (
            <LinkTo section="companies" id={company.id}>
              {company.name}
            </LinkTo>
          ) : (
            t("Account", "账户")
          )}
        </h2>
        <Facts
          rows={[
            [
              t("Owner", "客户经理"),
              company && ((owner?.rights.includes("read_cases") ? owner.name : null) ?? t("Nobody", "未指定")),
            ],
            [t("Balance", "应收余额"), <Balance of={books} />],
            [t("Overdue", "已逾期"), books.unpaid.some(({ isLate }) => isLate) && <Overdue of={books} />],
          ]}
        />
        {notes.slice(0, NOTES_SHOWN).map(({ text }) => (
          <p class="account-note">{excerpt(text, NOTE_CHARACTERS)}</p>
        ))}
        {notes.length > NOTES_SHOWN && (
          <a href={`${page}#notes`}>{t(`All ${notes.length} notes`, `全部 ${notes.length} 条备注`)}</a>
        )}
      </section>
      {underWay.total > 0 && (
        <section class="account-part">
          <h2>
            {t("Open orders", "未完成的订单")} <a href={`${page}#orders`}>{String(underWay.total)}</a>
          </h2>
          <UnderWay orders={underWay.rows} />
        </section>
      )}
    </>
  );
}
