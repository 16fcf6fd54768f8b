import { z } from "zod";

/** What a button or a modal is about. It names the merchant, since the presser's own team may be the customer's. */
export interface Target {
  merchantId: string;
  id: string;
  key: string;
}

export function writeTarget(merchantId: string, id: string, key: string = ""): string {
  return `${merchantId}/${id}/${key}`;
}

export function readTarget(written: string): Target {
  const [merchantId = "", id, ...key] = written.split("/");
  return { merchantId, id: z.uuid().parse(id), key: key.join("/") };
}
