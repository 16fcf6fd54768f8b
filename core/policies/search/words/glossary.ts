/**
 * What shoppers and policies call the same thing, in any trade and in both languages. It is all that carries a question
 * across languages when there is no search model. A dash joins the two words of a phrase.
 */
export const GLOSSARY: string[][] = `
  refund reimburse reimbursement repay money-back 退款 退钱 退费 退还 退
  return returnable send-back sent-back ship-back bring-back post-back 退货 退回 寄回 退掉 退换 退
  exchange replace replacement swap resend 换货 更换 换新 补寄 补发 调换 退换 换
  cancel cancellation terminate 取消 撤销 撤单 退订 不要了
  change modify amend edit update 修改 更改 变更 改
  delivery deliver shipping ship shipment postage freight carriage 配送 快递 物流 运送 寄送 邮寄 寄到 寄往 送货 运费 邮费 快递费 包邮
  dispatch despatch ship 发货 发出 寄出 出库 出货
  arrive arrival reach 送达 送到 到货 到达 能到 能收到 配送 时效
  receive 收到 签收 收货
  package parcel 包裹 快件
  packaging packing 包装
  courier carrier 快递 承运 快递公司
  track tracking 追踪 跟踪 单号 物流
  shortage short missing 短少 短缺 少货 少发 漏发
  report notify 报告 告知 反馈 通知
  surplus overstock unsold leftover 剩余 滞销 多余
  lost lose missing 丢失 丢件 丢 遗失 寄丢
  late delay overdue 延误 延迟 逾期 超时 迟到
  overdue arrears past-due 逾期 欠款 拖欠 晚付
  interest penalty late-fee 利息 计息 罚息 滞纳金 违约金
  due payable settle settlement net 账期 月结 结算 结清 付清 到期
  credit-limit credit-line credit-facility 额度 授信
  increase raise higher 提高 调高 提额 上调 涨价
  statement 对账单 对账
  quote quotation 报价 报价单
  rebate cashback 返利 返点
  credit-note credit-memo 贷项 红字 冲抵
  express urgent rush expedite overnight 加急 急件 特快
  address 地址 收件信息
  collect collection pickup pick 自提 自取 取货 取件 提货 拉货 拿货
  cutoff cut same-day 截单 截止
  restock restocking 重新上架 上架费 折旧费
  exempt exemption resale 免税 转售
  licence license permit 执照 许可证 资质 证件
  sds msds datasheet data-sheet 安全数据表
  certificate certification cert coa 证书 证明 认证 检测报告
  private-label own-label own-brand white-label oem 贴牌 代工
  recall 召回
  training course 培训
  cost fee charge price rate expense 运费 邮费 费用 收费 快递费 收取 手续费 要钱 加钱 扣钱
  price pricing 价格 价钱 售价
  pay payment remit remittance 付款 支付 付钱 付费 扣款 打款 货款
  pay bear 承担 负担 谁出 自理
  free 包邮 免费 免运费 免邮
  abroad overseas international internationally worldwide foreign country 海外 国外 境外 国际 跨境
  customs duty tariff 关税 海关 清关
  invoice fapiao receipt bill 发票 开票 收据
  vat tax 增值税 专票 开专票 专用 税号 税
  company business corporate 公司 企业 单位
  card visa mastercard amex 信用卡 银行卡 刷卡
  cash 现金 货到付款
  cheque check mail-check pay-check take-check accept-check 支票
  surcharge fee 附加费 手续费
  transfer wire bacs ach 转账 汇款 转帐
  instalment installment financing 分期 免息
  deposit 押金 定金 订金
  balance prepaid 余额 储值 充值
  discount promotion 折扣 优惠 打折 促销
  coupon voucher promo discount-code 优惠券 折扣码 优惠码 代金券 券
  price-match price-drop price-protection 降价 保价 价保
  cheaper 便宜 差价 降价 保价 价保
  combine stack 叠加 一起用
  member membership loyalty reward 会员
  point loyalty reward 积分 点数
  expire expiry expiration lapse valid validity 过期 到期 失效 有效期 清零 作废
  shelf-life fresh short-dated 效期 保质期 新鲜 临期
  gift 礼品 礼物 赠品 送礼 礼包
  wrap wrapping 包装 礼盒
  birthday 生日
  student 学生
  bulk wholesale volume price-break 批发 团购 量大 批量 阶梯
  carton case box pack 整箱 拆箱 拆零 散卖 零卖
  pallet skid 托盘 栈板
  unload forklift liftgate tail-lift dock 卸货 叉车 尾板
  warehouse depot 仓库
  dropship drop-ship 代发 直发
  minimum moq smallest 起订 起订量 起批 最低 最少 起送
  subscription subscribe 订阅 续费
  pause suspend skip 暂停
  stock inventory availability 库存 现货 缺货 没货 有货 补货
  preorder backorder back-order pre-order 预售 预购 预订
  warranty guarantee 保修 质保 保固 包修
  repair fix mend 维修 修理 送修 修
  cover include 范围 包括 涵盖 包含
  exclude exclusion except exception 除外 例外 不适用
  broken broke break damage crack defect defective faulty fault 破损 损坏 裂 缺陷 坏 碎 故障 瑕疵 质量问题
  scratch dent torn damage 划痕 磕碰 刮花 破损
  leak spill 漏液 漏
  wrong incorrect mistake 错误 发错 错
  open unseal unopened sealed 拆封 开封 打开 拆开 拆
  unused unworn 未使用 全新 没用过
  size fit 尺码 尺寸 大小 码数
  colour color 颜色 色差
  genuine authentic fake counterfeit 正品 假货 真假 正版
  allergy allergic 过敏
  install installation assemble assembly 安装 组装
  rent rental hire lease 租赁 出租 租
  sample swatch trial 样品 小样 试用
  booking appointment reserve reservation schedule reschedule 预约 改期
  opening-hours 营业时间 开门 关门 上班 下班 营业
  weekend saturday sunday 周末 周六 周日
  holiday closure shutdown christmas 元旦 圣诞 春节 过年 国庆 节假日 假期 放假
  store showroom branch 门店 实体店 门市 店里 线下
  contact 联系
  claim apply 申请
  photo picture 照片 拍照 图片
  account 账户 账号 帐号
  password pwd 密码
  register registration signup sign create 注册
  email mail newsletter 邮件 邮箱 信箱
  data information privacy info details 数据 信息 隐私 资料
  keep store retain retention save 保存 保留 存储 留存
  delete erase remove erasure 删除 清除 删掉 注销
  message chat conversation 消息 聊天 对话 会话
  share sell disclose 共享 出售 分享 泄露 卖
  window deadline period limit 期限 时限 有效期
  custom customised customized bespoke personalised personalized engraved engraving 定制 刻字 定做 订制
  clearance final-sale 清仓 特价
  digital download electronic 电子 数字 虚拟 下载
  food 食品 食物
  recycle recyclable 回收 环保
  complaint complain 投诉`
  .trim()
  .split("\n")
  .map((group) => group.trim().split(" "));

/** Words that say two things at once. A passage must mention both. */
export const COMPOUNDS: Map<string, string[]> = new Map([
  ...["运费", "邮费", "快递费"].map((word): [string, string[]] => [word, ["运送", "费用"]]),
  ["包邮", ["运送", "免费"]],
]);
