import { type Html, t } from "../visit.ts";

type Shortcut = [keys: string[], does: string];

/** The help panel, with the script that makes a page answer keys. */
export function Shortcuts({ own }: { own: Shortcut[] }): Html {
  const shortcuts: Shortcut[] = [
    ...own,
    [["m"], t("Assign to me", "分配给我")],
    [["a"], t("Assign", "分配")],
    [["p"], t("Priority", "优先级")],
    [["t"], t("Tags", "标签")],
    [["s"], t("Snooze", "暂缓")],
    [["e"], t("Close", "关闭")],
    [["b"], t("Reopen", "重新打开")],
    [["↑", "↓"], t("Move in a menu", "在菜单中移动")],
    [["Esc"], t("Leave a menu or a field", "离开菜单或输入框")],
    [["?"], t("This panel", "本面板")],
  ];
  const title = t("Keyboard shortcuts", "键盘快捷键");
  return (
    <>
      <button type="button" class="link keys" popovertarget="shortcuts" data-key="?">
        {t("Shortcuts", "快捷键")}
      </button>
      <div id="shortcuts" class="question card" popover="auto" role="dialog" aria-label={title}>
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
      <script type="module" src="/admin/assets/desk.js" />
    </>
  );
}
