import { html } from "hono/html";
import type { Child } from "hono/jsx";
import { z } from "zod";
import { dayOf, formatTime } from "../../../core/values/dates.ts";
import { addressOf, currentVisit, type Html, t, withQuery } from "../visit.ts";

/** Draws now what would be drawn later, for a part that depends on what its children did. */
export async function drawn(children: Child): Promise<Html> {
  return html`${children}`;
}

export function Card({ title, note, children }: { title: string; note?: Child; children?: Child }): Html {
  return (
    <section class="card stack">
      <h2>{title}</h2>
      {note && <p class="soft">{note}</p>}
      {children}
    </section>
  );
}

export function Alert({ children }: { children: Child }): Html {
  return (
    <p class="alert" role="alert">
      {children}
    </p>
  );
}

/** Folded away, unless one of its forms has come back. */
export function More({
  title,
  actions = [],
  open,
  children,
}: {
  title: string;
  actions?: string[];
  open?: boolean;
  children: Child;
}): Html {
  return (
    <details open={open || actions.includes(currentVisit().returned?.action ?? "")}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export type Tone = "good" | "waiting" | "bad" | "quiet";

export function Badge({ tone = "quiet", children }: { tone?: Tone; children: Child }): Html {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** Stands beside a name, so a screen reader passes over it. */
export function Avatar({ name }: { name: string }): Html {
  return (
    <span class="avatar" aria-hidden="true">
      {[...name][0]?.toUpperCase()}
    </span>
  );
}

export function Time({ at, dayOnly }: { at: Date | string | null | undefined; dayOnly?: boolean }): Html {
  const { timeZone } = currentVisit().merchant;
  return at ? (
    <time datetime={new Date(at).toISOString()}>{(dayOnly ? dayOf : formatTime)(at, timeZone)}</time>
  ) : (
    <span>–</span>
  );
}

export function Facts({ rows }: { rows: [label: string, value: Child][] }): Html {
  return (
    <dl>
      {rows.map(
        ([label, value]) =>
          value && (
            <div>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function LinkTo({ section, id, children }: { section: string; id: string | null; children?: Child }): Html {
  return id ? <a href={addressOf(section, id)}>{children ?? id}</a> : <span>–</span>;
}

/** A column of buttons has an empty heading. */
export type Column<Item> = [heading: string, cell: (row: Item) => Child];

export function Table<Item>({ rows, empty, columns }: { rows: Item[]; empty: string; columns: Column<Item>[] }): Html {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  return (
    <table>
      <thead>
        <tr>
          {columns.map(([heading]) => (
            <th scope="col">{heading || <span class="unseen">{t("What you can do", "操作")}</span>}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {columns.map(([heading, cell]) => {
              const content = cell(row);
              return (
                <td data-label={heading} class={content === "–" ? "nothing" : undefined}>
                  <div>{content}</div>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const PAGE_ROWS = 30;

function pageNumber(): number {
  return z.coerce.number().int().min(1).max(1_000_000).catch(1).parse(currentVisit().query.page);
}

export function paging(): { limit: number; offset: number } {
  return { limit: PAGE_ROWS, offset: (pageNumber() - 1) * PAGE_ROWS };
}

/** There is no total, since counting a million rows would cost more than listing a page. */
export function Pager({ shown, to: addressOfPage }: { shown: number; to?(page: string): string }): Html {
  const { path, query } = currentVisit();
  const to = (step: number): string => {
    const page = String(pageNumber() + step);
    return addressOfPage?.(page) ?? withQuery(path, { ...query, page });
  };
  return (
    <p class="row">
      {pageNumber() > 1 && (
        <a class="button" href={to(-1)}>
          {t("Previous page", "上一页")}
        </a>
      )}
      {shown === PAGE_ROWS && (
        <a class="button" href={to(1)}>
          {t("Next page", "下一页")}
        </a>
      )}
    </p>
  );
}
