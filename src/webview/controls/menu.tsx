import type { Action } from '../actions';
import { nameOfKey } from '../keyboard';
import { Popup } from './popup';

const WIDTH = 250;
const ROW_HEIGHT = 26;

export interface MenuPlace {
  readonly menu: NonNullable<Action['menu']>;
  readonly x: number;
  readonly y: number;
}

/** Under the button that was pressed. */
export function placeUnder(event: MouseEvent, menu: MenuPlace['menu']): MenuPlace {
  const { right, bottom } = (event.currentTarget as Element).getBoundingClientRect();
  return { menu, x: right - WIDTH, y: bottom };
}

export function Menu({
  place,
  actions,
  onClose,
}: {
  place: MenuPlace;
  actions: readonly Action[];
  onClose: () => void;
}) {
  const items = actions.filter((action) => action.menu === place.menu);
  const left = Math.max(4, Math.min(place.x, innerWidth - WIDTH - 4));
  const top = Math.max(4, Math.min(place.y, innerHeight - items.length * ROW_HEIGHT - 16));
  return (
    <Popup
      kind="menu"
      label={place.menu === 'move' ? 'Edit this move' : 'More actions'}
      class="menu"
      style={{ left: `${left}px`, top: `${top}px`, width: `${WIDTH}px` }}
      onClose={onClose}
    >
      {items.map(({ title, keys: [key], run }) => (
        <button
          key={title}
          type="button"
          role="menuitem"
          aria-disabled={!run}
          onClick={() => {
            if (!run) return;
            onClose();
            run('');
          }}
        >
          {title}
          <span aria-hidden="true">{key && nameOfKey(key)}</span>
        </button>
      ))}
    </Popup>
  );
}
