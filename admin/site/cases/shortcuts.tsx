import { VIEWS } from "../../../core/reports/queue/views.ts";
import { type Html, t } from "../visit.ts";

type Shortcut = [keys: string[], does: string];

/** The help panel. The keys themselves are in assets/inbox/keys.js. */
export function Shortcuts(): Html {
  const shortcuts: Shortcut[] = [
    [["j", "k"], t("Next or previous case", "下一个或上一个会话")],
    [["1", "…", String(VIEWS.length)], t("Change the view", "切换视图")],
    [["f"], t("Search cases", "搜索会话")],
    [["u"], t("Back to the list", "返回列表")],
    [["o"], t("About the account", "客户资料")],
    [["r"], t("Reply", "回复")],
    [["n"], t("Internal note", "内部备注")],
    [["i"], t("Insert a saved reply", "插入常用回复")],
    [["d"], t("Suggest a draft", "生成建议草稿")],
    [["Ctrl", "Enter"], t("Send, or save the note", "发送回复或保存备注")],
    [["Ctrl", "Shift", "Enter"], t("Send and close", "发送并关闭")],
    [["x", "*"], t("Select this case, or all", "勾选当前会话或全选")],
    [["m"], t("Assign to me", "分配给我")],
    [["a"], t("Assign", "分配")],
    [["p"], t("Priority", "优先级")],
    [["t"], t("Tags", "标签")],
    [["s"], t("Snooze", "暂缓")],
    [["e"], t("Close", "关闭")],
    [["b"], t("Reopen", "重新打开")],
    [["↑", "↓"], t("Move in a menu", "在菜单中移动")],
    [["Esc"], t("Leave a menu or a field, or deselect", "离开菜单或输入框，或取消勾选")],
    [["?"], t("This panel", "本面板")],
  ];
  const title = t("Keyboard shortcuts", "键盘快捷键");
  return (
    <div id="shortcuts" class="question card shortcuts" popover="auto" role="dialog" aria-label={title}>
      <h2>{title}</h2>
      <dl>
        {shortcuts.map(([keys, does]) => (
          <div>
            <dt>
              {keys.map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <label class="check">
        <input type="checkbox" data-keys-on checked /> {t("Use single-key shortcuts", "启用单键快捷键")}
      </label>
    </div>
  );
}
