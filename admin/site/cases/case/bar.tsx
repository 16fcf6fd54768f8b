import type { Writer } from "../../../../core/customers/writers.ts";
import { Icon } from "../../ui/icons.tsx";
import { addressOf, currentVisit, type Html, may, t } from "../../visit.ts";
import { listAddress, stepsIn } from "../list/addresses.ts";
import { IconLink, Menu } from "../menu.tsx";
import { Who } from "../standing.tsx";

/** Whose case it is, and the ways to leave it. */
export function CaseBar({ writer, rows }: { writer: Writer; rows: { id: string }[] }): Html {
  const { id } = currentVisit();
  const { previous, next } = stepsIn(rows);
  const account = t("About the account", "客户资料");
  return (
    <header class="pane-bar">
      <span class="to-list">
        <IconLink icon="left" label={t("Back to the list", "返回列表")} shortcut="u" href={listAddress()} />
      </span>
      <h1 id="case-title">
        <Who of={writer} />
      </h1>
      <span class="steps" data-live="steps">
        <IconLink icon="up" label={t("Previous case", "上一个会话")} shortcut="k" href={previous} />
        <IconLink icon="down" label={t("Next case", "下一个会话")} shortcut="j" href={next} />
      </span>
      <Menu icon="more" label={t("More", "更多")} isIconOnly>
        <a href={addressOf("cases", id, "/order")}>{t("New order", "新订单")}</a>
        {may("read_traces") && <a href={addressOf("cases", id, "/trace")}>{t("Trace", "追踪")}</a>}
      </Menu>
      <button type="button" class="ghost to-account" popovertarget="beside" title={account} data-key="o">
        <Icon name="company" /> <span class="unseen">{account}</span>
      </button>
    </header>
  );
}
