import type { Direction, Orientation, PositionView } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { prefer, send } from '../host';

interface Props {
  position: PositionView;
  orientation: Orientation;
  onMenu: (event: MouseEvent) => void;
}

export function Toolbar({ position: { canGoBack, canGoForward }, orientation, onMenu }: Props) {
  const step = (direction: Direction) => () => send({ type: 'step', direction });
  const flip = () => prefer({ orientation: orientation === 'white' ? 'black' : 'white' });
  return (
    <nav class="toolbar" aria-label="Board controls">
      <IconButton icon="flip" label="Flip the board" shortcut="F" onClick={flip} />
      <div class="navigation">
        <IconButton icon="first" label="Start" shortcut="Home" disabled={!canGoBack} onClick={step('first')} />
        <IconButton icon="back" label="Back" shortcut="←" disabled={!canGoBack} onClick={step('back')} />
        <IconButton icon="forward" label="Forward" shortcut="→" disabled={!canGoForward} onClick={step('forward')} />
        <IconButton icon="last" label="End" shortcut="End" disabled={!canGoForward} onClick={step('last')} />
      </div>
      <IconButton icon="more" label="More actions" onClick={onMenu} />
    </nav>
  );
}
