import type { CustomerInput } from "../../customers/customers.ts";
import type { OrderInput } from "../order.ts";
import type { Cells } from "./cells.ts";

/** What the rows of one order come to. A row with no order gives only a customer. */
export interface Entry {
  order?: OrderInput;
  customer?: CustomerInput & { slackIds?: string[] };
  refundedMinor?: number;
}

/** One way of laying orders out in a table, a row for each item. */
export interface Layout {
  /** Our name for each column that is read, and the headers that it may have. Other columns are never kept. */
  columns: Record<string, string[]>;
  required: string[];
  read(cells: Cells): Entry;
}

/** Items with no id of their own go by their name, numbered if it repeats. */
export function distinctIds(wanted: string[]): string[] {
  return wanted.map((id, position) => {
    const copies = wanted.slice(0, position).filter((other) => other === id).length;
    return copies > 0 ? `${id.slice(0, 190)} (${copies + 1})` : id;
  });
}
