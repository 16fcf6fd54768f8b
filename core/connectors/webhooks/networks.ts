import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import { InputError } from "../../values/input-error.ts";

const URL_LENGTH_MAX = 2000;
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Whether a webhook may go to an IP address. Plain HTTP stays inside the networks that the operator has allowed. */
export function mayReach(address: string, protocol: string, allowedNetworks: string[]): boolean {
  const ip = ipaddr.process(address);
  const isIn = (network: ReturnType<typeof ipaddr.parseCIDR>): boolean =>
    ip.kind() === network[0].kind() && ip.match(network);
  if (allowedNetworks.some((network) => isIn(ipaddr.parseCIDR(network)))) return true;
  return protocol === "https:" && ip.range() === "unicast" && (ip.kind() === "ipv4" || isIn(GLOBAL_IPV6));
}

/** The addresses of a URL's host, or null if any of them is out of bounds. */
export async function reachableAddresses(url: URL, allowedNetworks: string[]): Promise<LookupAddress[] | null> {
  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ""), { all: true });
  return addresses.every(({ address }) => mayReach(address, url.protocol, allowedNetworks)) ? addresses : null;
}

/** Tells an admin at once what every send would find. */
export async function checkedUrl(typed: string, allowedNetworks: string[]): Promise<URL> {
  const refuse = (english: string, chinese: string): never => {
    throw new InputError(english, chinese).on("url");
  };
  const url = typed.length <= URL_LENGTH_MAX ? URL.parse(typed) : null;
  if (!url || !["https:", "http:"].includes(url.protocol))
    return refuse("Give a whole address that starts with https://", "请填写以 https:// 开头的完整地址");
  const addresses = await reachableAddresses(url, allowedNetworks).catch(() =>
    refuse(`No server called ${url.hostname} was found.`, `找不到名为 ${url.hostname} 的服务器。`),
  );
  if (!addresses)
    refuse(
      "Use an https:// address on the public internet. For a private network, or for plain http://, ask whoever runs Qinghe to allow that network.",
      "请使用公网上的 https:// 地址。如需使用内网地址或 http://，请让青禾的运维人员放行该网络。",
    );
  return url;
}
