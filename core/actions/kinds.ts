import { CHANGE_KINDS } from "../policies/revisions/document.ts";
import { changeKind } from "./changes/kind.ts";
import { kindOfChange } from "./changes/list.ts";
import type { Kind } from "./kind.ts";
import { orderKind } from "./order/kind.ts";
import { refundKind } from "./refund/kind.ts";

/** Every kind of action. The names are stored, so none may change. */
export const KINDS: Record<string, Kind> = {
  refund: refundKind,
  order: orderKind,
  ...Object.fromEntries(
    CHANGE_KINDS.map((name) => [name, { ...changeKind, writes: kindOfChange(name).isPersonal && {} }]),
  ),
};
