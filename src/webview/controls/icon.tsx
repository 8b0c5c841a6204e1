import add from '@vscode/codicons/src/icons/add.svg';
import flip from '@vscode/codicons/src/icons/arrow-swap.svg';
import reverse from '@vscode/codicons/src/icons/arrow-up.svg';
import down from '@vscode/codicons/src/icons/chevron-down.svg';
import back from '@vscode/codicons/src/icons/chevron-left.svg';
import forward from '@vscode/codicons/src/icons/chevron-right.svg';
import close from '@vscode/codicons/src/icons/close.svg';
import comment from '@vscode/codicons/src/icons/comment.svg';
import copy from '@vscode/codicons/src/icons/copy.svg';
import pause from '@vscode/codicons/src/icons/debug-pause.svg';
import edit from '@vscode/codicons/src/icons/edit.svg';
import more from '@vscode/codicons/src/icons/ellipsis.svg';
import deeper from '@vscode/codicons/src/icons/fold-down.svg';
import game from '@vscode/codicons/src/icons/game.svg';
import move from '@vscode/codicons/src/icons/move.svg';
import play from '@vscode/codicons/src/icons/play.svg';
import threat from '@vscode/codicons/src/icons/target.svg';
import trash from '@vscode/codicons/src/icons/trash.svg';
import type { Color, Role } from '../../chess/piece';

// The codicons have no "go to the end", and no plain clock.
const drawn = (path: string) =>
  `<svg viewBox="0 0 16 16" fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"><path d="${path}"/></svg>`;
const first = drawn('M4 3.5v9m8-9L7.5 8l4.5 4.5');
const last = drawn('M12 3.5v9m-8-9L8.5 8L4 12.5');
const clock = drawn('M8 2a6 6 0 0 0 0 12A6 6 0 0 0 8 2m0 3v3.3l2.3 1.4');

const ICONS = {
  add,
  back,
  clock,
  close,
  comment,
  copy,
  deeper,
  down,
  first,
  flip,
  edit,
  forward,
  game,
  last,
  more,
  move,
  pause,
  play,
  reverse,
  threat,
  trash,
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  // Only the bundled icons above are parsed here.
  return <span class="icon" aria-hidden="true" dangerouslySetInnerHTML={{ __html: ICONS[name] }} />;
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** Adds a dot, for something that waits behind the button. */
  flagged?: boolean;
  onClick: (event: MouseEvent) => void;
}

/** It stays focusable when disabled, so that stepping to the last move does not drop the focus. */
export function IconButton({ icon, label, shortcut, pressed, disabled, flagged, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class={flagged ? 'icon-button flagged' : 'icon-button'}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export const letterOf = (role: Role): string => (role === 'knight' ? 'n' : role.charAt(0));

export function PieceIcon({ color, piece }: { color: Color; piece: Role }) {
  return (
    <svg class="piece-icon" viewBox="0 0 40 40" aria-hidden="true">
      <use href={`#${color[0]}${letterOf(piece)}`} />
    </svg>
  );
}
