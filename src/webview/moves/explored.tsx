import { useRef } from 'preact/hooks';
import type { GameMove, PositionView } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { useItemInSight } from '../controls/scroll';
import { labelOf } from '../engine/line';
import { send } from '../host';
import { Glyphs } from './move-list';

interface Props {
  explored: NonNullable<PositionView['explored']>;
  inGame: boolean;
}

/** The moves that are on the board but not in the text. */
export function Explored({ explored: { moves, skipped, ply }, inGame }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useItemInSight(list, '[aria-current]', [ply, moves.length]);
  return (
    <section class="explored" aria-label="Explored line">
      <header>
        <span>Exploring</span>
        <button type="button" class="button" title="Shortcut: A" onClick={() => send({ type: 'keep-explored' })}>
          {inGame ? 'Add to PGN' : 'Open as PGN'}
        </button>
        <IconButton
          icon="close"
          label="Discard the line"
          shortcut="Esc"
          onClick={() => send({ type: 'discard-explored' })}
        />
      </header>
      <div class="scroller" ref={list}>
        {moves.map((move, index) => (
          <button
            key={index}
            type="button"
            class="move"
            tabIndex={index === 0 ? 0 : -1}
            aria-current={skipped + index + 1 === ply ? 'step' : undefined}
            onClick={() => send({ type: 'go-to-explored', ply: skipped + index + 1 })}
          >
            {labelOf(move)}
          </button>
        ))}
      </div>
    </section>
  );
}

/** The game's choices at a branching point. */
export function Forks({ forks }: { forks: readonly GameMove[] }) {
  return (
    <nav class="forks" aria-label="Continuations">
      {forks.map((move) => (
        <button
          key={move.id}
          type="button"
          class={`move ${move.judged?.tone ?? ''}`}
          onClick={() => send({ type: 'go-to-move', id: move.id })}
        >
          {labelOf(move)}
          <Glyphs move={move} />
        </button>
      ))}
    </nav>
  );
}
