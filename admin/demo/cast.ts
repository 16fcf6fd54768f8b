import type { Directory, SimulatedChannel, SimulatedUser } from "../../bot/workspace/directory.ts";

// Everyone and everything here is fictional.

const STAFF = ["UAPPROVER1", "UAPPROVER2", "USUPPORT", "UADMIN"];

export function demoDirectory(): Directory {
  const person = (id: string, name: string, team_id: string, title: string): SimulatedUser => ({
    id,
    name,
    team_id,
    title,
  });
  const channel = (id: string, name: string, is_ext_shared: boolean, members: string[]): SimulatedChannel => ({
    id,
    name,
    is_ext_shared,
    is_private: !is_ext_shared,
    members,
  });
  return {
    users: [
      person("ULIN", "Lin", "TMAPLE", "Maple Studio 枫叶工作室"),
      person("USAM", "Sam", "TMAPLE", "Maple Studio 枫叶工作室"),
      person("UGUEST", "Guest", "TMAPLE", "not linked 未关联"),
      person("UNOOR", "Noor", "THARBOUR", "Harbour Café 海港咖啡"),
      person("UYAN", "Yan", "TCEDAR", "Cedar Hotels, buyer 雪松酒店采购"),
      person("UTOM", "Tom", "TCEDAR", "Cedar Hotels, finance 雪松酒店财务"),
      person("UIRIS", "Iris", "TWILLOW", "Willow Teahouses, buyer 柳岸茶馆采购"),
      person("UHAO", "Hao", "TWILLOW", "Willow Teahouses, stockroom 柳岸茶馆仓管"),
      person("UPIA", "Pia", "TWILLOW", "Willow Teahouses, accounts 柳岸茶馆财务"),
      person("UADMIN", "Ada", "TQINGHE", "admin and approver 管理员"),
      person("UAPPROVER1", "Mei", "TQINGHE", "approver 审批人"),
      person("UAPPROVER2", "Omar", "TQINGHE", "approver 审批人"),
      person("USUPPORT", "Jun", "TQINGHE", "support, may not approve 客服"),
      person("UBEIADMIN", "Bo", "TBEISHAN", "another merchant's admin 另一商家"),
      person("UKAI", "Kai", "TRIDGE", "another merchant's customer 另一商家的客户"),
      { ...person("UQINGHE", "Qinghe", "TQINGHE", ""), is_bot: true },
      { ...person("UBEIBOT", "Beishan", "TBEISHAN", ""), is_bot: true },
    ],
    channels: [
      channel("CAPPROVALS", "approvals", false, [...STAFF, "UQINGHE"]),
      channel("CTRIAGE", "triage", false, [...STAFF, "UQINGHE"]),
      channel("CCONNECT", "maple-support", true, ["ULIN", "USAM", "UGUEST", ...STAFF, "UQINGHE"]),
      channel("CCOMMUNITY", "community", true, ["ULIN", "USAM", "UGUEST", "UNOOR", ...STAFF, "UQINGHE"]),
      channel("CCEDAR", "cedar-support", true, ["UYAN", "UTOM", ...STAFF, "UQINGHE"]),
      channel("CWILLOW", "willow-orders", true, ["UIRIS", "UHAO", "UPIA", ...STAFF, "UQINGHE"]),
      channel("CBEISTAFF", "beishan-staff", false, ["UBEIADMIN", "UBEIBOT"]),
      channel("CBEISHAN", "beishan-support", true, ["UKAI", "UBEIADMIN", "UBEIBOT"]),
    ],
    teams: [
      { id: "TMAPLE", name: "Maple Studio" },
      { id: "THARBOUR", name: "Harbour Café" },
      { id: "TCEDAR", name: "Cedar Hotels" },
      { id: "TWILLOW", name: "Willow Teahouses" },
    ],
    apps: [
      {
        token: "xoxb-simulated-qinghe",
        team_id: "TQINGHE",
        team: "Qinghe Tea (demo)",
        user_id: "UQINGHE",
        bot_id: "BQINGHE",
      },
      {
        token: "xoxb-simulated-beishan",
        team_id: "TBEISHAN",
        team: "Beishan Outdoor (demo)",
        user_id: "UBEIBOT",
        bot_id: "BBEISHAN",
      },
    ],
  };
}
