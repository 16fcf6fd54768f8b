import { expect, test } from "vitest";
import { findMentions } from "../../../core/shop/order-numbers.ts";

const ordersIn = (text) => findMentions(text).flatMap(({ key, looksLikeOrder }) => (looksLikeOrder ? [key] : []));

test.each(["order 100 N95 masks", "Can we order 250 paper cups?", "please order 1500 large kraft bags by Friday"])(
  "a count of goods is no order number: %s",
  (text) => expect(ordersIn(text)).toEqual([]),
);

test.each([
  "order 123 is late",
  "order 123 status",
  "order 123 has broken cups",
  "order 123 arrived without lids",
  "order 123 shipping address",
  "order #123 cups",
])("a number that names an order still does: %s", (text) => expect(ordersIn(text)).toEqual(["123"]));
