import type { BoardView } from '../../board/protocol';
import { Explored, Forks } from './explored';
import { MoveList } from './move-list';

/** The game, and under it the explored line, the choices at this move and the opening's name. */
export function Moves({ view: { position, game }, onMenu }: { view: BoardView; onMenu: (event: MouseEvent) => void }) {
  const { opening, explored, forks } = position;
  return (
    <>
      {game && <MoveList game={game} moveId={position.moveId} exploring={Boolean(explored?.ply)} onMenu={onMenu} />}
      {!game && !explored && (
        <p class="empty muted">Play a move to explore, or put the cursor on a game or a FEN in any file.</p>
      )}
      {explored && <Explored explored={explored} inGame={game !== null} />}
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
