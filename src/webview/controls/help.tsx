import type { Action } from '../actions';
import { nameOfKey } from '../keyboard';
import { IconButton } from './icon';
import { Popup } from './popup';

export function Help({ actions, onClose }: { actions: readonly Action[]; onClose: () => void }) {
  const bound = actions.filter((action) => action.keys.length > 0);
  return (
    <div class="backdrop">
      <Popup kind="dialog" label="Keyboard shortcuts" class="help" onClose={onClose}>
        <header>
          <h1>Keyboard shortcuts</h1>
          <IconButton icon="close" label="Close" shortcut="Esc" onClick={onClose} />
        </header>
        <div class="help-groups">
          {[...new Set(bound.map((action) => action.group))].map((group) => (
            <section key={group}>
              <h2>{group}</h2>
              {bound
                .filter((action) => action.group === group)
                .map(({ title, keys }) => (
                  <p key={title}>
                    <span>{title.replace('…', '')}</span>
                    {keys.map((key) => (
                      <kbd key={key}>{nameOfKey(key)}</kbd>
                    ))}
                  </p>
                ))}
            </section>
          ))}
        </div>
        <p class="muted">
          Right-drag draws an arrow and a right click marks a square: with Shift in red, with Alt in blue, with both in
          yellow. In the Move field, @e2e4 and @Rd5 do the same. Ctrl+Z (⌘Z) undoes the last change to a game.
        </p>
      </Popup>
    </div>
  );
}
