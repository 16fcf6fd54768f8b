import type { Child } from "hono/jsx";
import { Icon, type IconName } from "../ui/icons.tsx";
import { currentVisit, type Html } from "../visit.ts";

interface MenuProps {
  icon: IconName;
  label: string;
  shortcut?: string;
  isIconOnly?: boolean;
  /** Something in it wants a look. */
  isMarked?: boolean;
  /** It comes back open if this field of this action's form is at fault. */
  field?: { action: string; name: string };
  children: Child;
}

/** Opens over the page. Only one is open at a time. */
export function Menu({ icon, label, shortcut, isIconOnly, isMarked, field, children }: MenuProps): Html {
  const { returned } = currentVisit();
  const isAtFault = returned?.action === field?.action && returned?.faults.some(({ place }) => place === field?.name);
  return (
    <details class="menu" name="menu" open={isAtFault}>
      <summary class={`button ghost ${isMarked ? "marked" : ""}`} title={withKey(label, shortcut)} data-key={shortcut}>
        <Icon name={icon} /> <span class={isIconOnly ? "unseen" : "label"}>{label}</span>
      </summary>
      <div class="menu-list">{children}</div>
    </details>
  );
}

/** A tooltip that teaches the key. */
export function withKey(label: string, shortcut: string | undefined): string {
  return shortcut ? `${label} (${shortcut.toUpperCase()})` : label;
}

/** With nowhere to lead it keeps its room, so that its neighbours stay under the pointer. */
export function IconLink(props: { icon: IconName; label: string; shortcut?: string; href: string | undefined }): Html {
  const { icon, label, shortcut, href } = props;
  return href ? (
    <a class="button ghost" href={href} title={withKey(label, shortcut)} aria-label={label} data-key={shortcut}>
      <Icon name={icon} />
    </a>
  ) : (
    <span class="button ghost spent">
      <Icon name={icon} />
    </span>
  );
}
