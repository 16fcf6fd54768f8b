import type { Command } from "commander";
import { lazily, merchantCommand } from "./options.ts";

const commands = () => import("../commands/shopify.ts");

export function addShopifyCommands(program: Command): void {
  const shopify = program.command("shopify").description("connect a Shopify shop, and keep its orders in step");
  merchantCommand(
    shopify,
    "connect <shop>",
    "connect NAME.myshopify.com with SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET, or SHOPIFY_ACCESS_TOKEN",
  )
    .option("--test-orders", "sync test orders too, as on a development store")
    .option("--no-test-orders", "leave test orders out, as a new connection does")
    .action(lazily(async () => (await commands()).connect));
  merchantCommand(
    shopify,
    "status",
    "show what the app may do, how far the sync is, and the orders it could not read",
  ).action(lazily(async () => (await commands()).status));
  merchantCommand(
    shopify,
    "sync",
    "sync now, going on where the last one stopped; a running worker does so every minute",
  )
    .option("--all", "read every order again")
    .action(lazily(async () => (await commands()).sync));
  merchantCommand(
    shopify,
    "disconnect",
    "forget the credentials; the orders stay, and are no longer refunded through Shopify",
  )
    .option("--yes", "confirm it")
    .action(lazily(async () => (await commands()).disconnect));
}
