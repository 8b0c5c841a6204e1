import type { ComponentChildren } from 'preact';
import type { Direction, Orientation, PositionView, ScoreView } from '../../board/protocol';
import type { Color } from '../../chess/piece';
import { IconButton, PieceIcon } from '../controls/icon';
import { send } from '../host';

function Player({ position, color, children }: { position: PositionView; color: Color; children: ComponentChildren }) {
  const { name, title, rating, clock, surplus, lead } = position.players[color];
  const toMove = position.turn === color && !position.outcome;
  return (
    <div class={toMove ? 'player to-move' : 'player'} data-color={color}>
      <i class={`side ${color}`} role="img" aria-label={color} />
      {title && <span class="player-title">{title}</span>}
      <span class="player-name" title={rating ? `${name} (${rating})` : name}>
        {name}
      </span>
      <span class="player-extras">
        {rating && <span class="muted">{rating}</span>}
        {lead > 0 && <span class="lead muted">+{lead}</span>}
        {surplus.length > 0 && (
          <span class="material" role="img" aria-label={`Extra material: ${surplus.join(', ')}`}>
            {surplus.map((role, index) => (
              <PieceIcon key={index} color="black" piece={role} />
            ))}
          </span>
        )}
        {toMove && !clock && <span class="turn muted">to move</span>}
      </span>
      {children}
      {clock && <span class="clock">{clock}</span>}
    </div>
  );
}

interface Props {
  position: PositionView;
  orientation: Orientation;
  score?: ScoreView;
  /** Whether the evaluation bar has anything to say. Its place is kept, so the board never moves. */
  gauged: boolean;
  /** What stands in a player's row, before the clock. */
  figuresOf?: (color: Color) => ComponentChildren;
  children: ComponentChildren;
}

/** The board, between its players and beside the evaluation bar. */
export function Stage({ position, orientation, score, gauged, figuresOf, children }: Props) {
  const player = (color: Color) => (
    <Player position={position} color={color}>
      {figuresOf?.(color)}
    </Player>
  );
  return (
    <section class="stage" aria-label="Board">
      {player(orientation === 'white' ? 'black' : 'white')}
      {gauged && (
        <div class={`gauge from-${orientation}`} role="img" aria-label={`Evaluation: ${score?.words ?? 'none yet'}`}>
          <div style={{ height: `${score?.white ?? 50}%` }} />
        </div>
      )}
      {children}
      {player(orientation)}
    </section>
  );
}

interface ToolbarProps {
  position: PositionView;
  onMenu: (event: MouseEvent) => void;
  /** More buttons, before the menu's. */
  children?: ComponentChildren;
}

export function Toolbar({ position: { canGoBack, canGoForward }, onMenu, children }: ToolbarProps) {
  const step = (direction: Direction) => () => send({ type: 'step', direction });
  const flip = () => send({ type: 'flip' });
  return (
    <nav class="toolbar" aria-label="Board controls">
      <IconButton icon="flip" label="Flip the board" shortcut="F" onClick={flip} />
      <div class="navigation">
        <IconButton icon="first" label="Start" shortcut="Home" disabled={!canGoBack} onClick={step('first')} />
        <IconButton icon="back" label="Back" shortcut="←" disabled={!canGoBack} onClick={step('back')} />
        <IconButton icon="forward" label="Forward" shortcut="→" disabled={!canGoForward} onClick={step('forward')} />
        <IconButton icon="last" label="End" shortcut="End" disabled={!canGoForward} onClick={step('last')} />
      </div>
      <div class="tools">
        {children}
        <IconButton icon="more" label="More actions" onClick={onMenu} />
      </div>
    </nav>
  );
}
