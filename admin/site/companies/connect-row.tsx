import type { Offer } from "../../../core/cases/news/connecting.ts";
import { Check, Select } from "../ui/forms.tsx";
import { Badge } from "../ui/parts.tsx";
import { currentVisit, type Html, t } from "../visit.ts";

/** The id of the one list of names that every row's field suggests from. */
export const ACCOUNT_NAMES = "account-names";

export function OfferRow({ offer }: { offer: Offer }): Html {
  const { id, name, organisation, organisations, company, boundTo, isAnswered } = offer;
  const isSuggested = organisation && !offer.isContested && (offer.best || offer.candidates.length === 0);
  return (
    <tr data-suggested={isSuggested ? "" : undefined}>
      <td data-label={t("Channel", "频道")}>
        <div>
          <Check name={`bind.${id}`} label={`#${name}`} />
          <input type="hidden" name={`name.${id}`} value={name} />
          {isAnswered && <small>{t("Qinghe already works here", "青禾已在此工作")}</small>}
        </div>
      </td>
      <td data-label={t("Organisation", "对方组织")}>
        {organisation ? (
          <div>
            <p>{organisation.name ?? t("Not named", "名称未知")}</p>
            <small>
              {[organisation.domain && `${organisation.domain}.slack.com`, organisation.teamId]
                .filter(Boolean)
                .join(" · ")}
            </small>
            <input type="hidden" name={`team.${id}`} value={organisation.teamId} />
          </div>
        ) : (
          <p class="soft">
            {organisations.length > 0
              ? t(`${organisations.length} outside organisations`, `${organisations.length} 个外部组织`)
              : t("Nobody has joined yet", "对方尚未加入")}
          </p>
        )}
      </td>
      <td data-label={t("Account", "对应客户")}>
        <Account offer={offer} />
      </td>
      <td data-label={t("Orders", "订单")}>
        <div>
          {organisation && !boundTo?.sharesOrders && (
            <Check name={`share.${id}`} label={t("Share orders", "共享订单")} />
          )}
          {company?.sharesOrders && <small>{t("It already shares them", "该公司已开启共享")}</small>}
        </div>
      </td>
    </tr>
  );
}

function Account({
  offer: { id, name, organisation, boundTo, candidates, best, isContested },
}: {
  offer: Offer;
}): Html {
  if (!organisation || boundTo)
    return (
      <div class={boundTo ? undefined : "soft"}>
        {boundTo?.name ?? t("None: Qinghe only answers there", "无：青禾只在频道中答复")}
        <input type="hidden" name={`account.${id}`} value={boundTo ? `company:${boundTo.id}` : "none"} />
      </div>
    );
  const newName = organisation.name ?? name;
  const isOpen = !best && candidates.length > 0;
  const options = [
    ...(isOpen ? [["", t("Several are alike: choose…", "有多个相近的，请选择…")] as const] : []),
    ...candidates.map(
      (each) => [`${each.kind}:${each.id}`, each.id === each.name ? each.name : `${each.name} (${each.id})`] as const,
    ),
    [`new:${newName}`, t(`New account: ${newName}`, `新建公司：${newName}`)] as const,
    ["other", t("Another account…", "其他客户…")] as const,
    ["none", t("None: only answer there", "无：只在频道中答复")] as const,
  ];
  return (
    <div class="offer-account">
      <Select
        name={`account.${id}`}
        label={t(`Account for #${name}`, `#${name} 对应的客户`)}
        value={options[0]?.[0]}
        options={options}
      />
      <input
        type="text"
        name={`other.${id}`}
        list={ACCOUNT_NAMES}
        value={currentVisit().returned?.fields[`other.${id}`] ?? ""}
        aria-label={t("A company's or customer's name", "公司或客户的名称")}
        placeholder={t("A company's or customer's name", "公司或客户的名称")}
        autocomplete="off"
      />
      {isContested && (
        <Badge tone="waiting">{t("Another organisation goes by this account too", "另一个组织也对应这个客户")}</Badge>
      )}
    </div>
  );
}
