import { useRef } from 'preact/hooks';
import type { BoardView, GameMove, PositionView, RepertoireView } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { labelOf } from '../engine/line';
import { send } from '../host';
import { useItemInSight } from '../layout';
import { Glyphs, MoveList } from './move-list';

/** The game, and under it the explored line, the choices at this move and the opening's name. */
export function Moves({
  view: { position, game, file, repertoire, preferences },
  onMenu,
}: {
  view: BoardView;
  onMenu: (event: MouseEvent) => void;
}) {
  const { opening, explored, forks } = position;
  return (
    <>
      {game && (
        <MoveList
          game={game}
          notation={preferences.notation}
          search={file?.query.text.trim()}
          moveId={position.moveId}
          exploring={Boolean(explored?.ply)}
          onMenu={onMenu}
        />
      )}
      {!game && !explored && (
        <p class="empty muted">
          {file?.isHome
            ? 'Play some moves, and add them to the file as a new game.'
            : 'Play a move to explore, or put the cursor on a game or a FEN in any file.'}
        </p>
      )}
      {explored && <Explored explored={explored} hasFile={file !== null} />}
      {repertoire && !explored && <RepertoireNote note={repertoire} isHere={repertoire.id === position.moveId} />}
      {(opening || forks.length > 0) && (
        <div class="signpost">
          {forks.length > 0 && <Forks forks={forks} />}
          {opening && (
            <p class="opening" title={opening.name}>
              <b>{opening.eco}</b> {opening.name}
            </p>
          )}
        </div>
      )}
    </>
  );
}

interface Props {
  explored: NonNullable<PositionView['explored']>;
  hasFile: boolean;
}

/** The moves that are on the board but not in the text. */
function Explored({ explored: { moves, skipped, ply }, hasFile }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useItemInSight(list, '[aria-current]', [ply, moves.length]);
  return (
    <section class="explored" aria-label="Explored line">
      <header>
        <span>Exploring</span>
        <button type="button" class="button" title="Shortcut: A" onClick={() => send({ type: 'keep-explored' })}>
          {hasFile ? 'Add to PGN' : 'Open as PGN'}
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
function Forks({ forks }: { forks: readonly GameMove[] }) {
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

/** A row does not break between a move and its number. */
const keepMovesWhole = (text: string): string => text.replace(/(?<=\s\d+\.+) /g, '\u00a0');

/** One line, which opens out when the board is on the move. */
function RepertoireNote({ note: { id, label, text, byPlayer }, isHere }: { note: RepertoireView; isHere: boolean }) {
  return (
    <p class={byPlayer ? 'repertoire by-player' : 'repertoire'}>
      {isHere ? (
        <>
          <span>{keepMovesWhole(text)}</span>
          <button type="button" class="link" onClick={() => send({ type: 'open-repertoire' })}>
            Open the repertoire
          </button>
        </>
      ) : (
        <button type="button" title={text} onClick={() => send({ type: 'go-to-move', id })}>
          {keepMovesWhole(label)}
        </button>
      )}
    </p>
  );
}
