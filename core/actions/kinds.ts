import type { Kinds } from "../approvals/kind.ts";
import { refundKind } from "./refund/kind.ts";

/** Every kind of action. The names are stored, so none may change. */
export const KINDS: Kinds = { refund: refundKind };
