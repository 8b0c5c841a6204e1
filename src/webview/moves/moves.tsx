import type { BoardView } from '../../board/protocol';
import { Explored, Forks } from './explored';
import { MoveList } from './move-list';
import { NotesEditor } from './notes';

interface Props {
  view: BoardView;
  editing: boolean;
  onEditingEnd: () => void;
  onMenu: (event: MouseEvent) => void;
}

/** The Moves tab: the game, and under it whatever concerns the move on the board. */
export function Moves({ view: { position, game }, editing, onEditingEnd, onMenu }: Props) {
  const { opening, explored, forks, notes } = position;
  return (
    <>
      {game && <MoveList game={game} moveId={position.moveId} exploring={Boolean(explored?.ply)} onMenu={onMenu} />}
      {!game && !explored && (
        <p class="empty muted">Play a move to explore, or put the cursor on a game or a FEN in any file.</p>
      )}
      {explored && <Explored explored={explored} inGame={game !== null} />}
      {editing && <NotesEditor notes={notes} positionId={position.id} onClose={onEditingEnd} />}
      {(opening || forks.length > 0) && !editing && (
        <div class="signpost">
          {forks.length > 0 && <Forks forks={forks} />}
          <p class="opening" title={opening?.name}>
            <b>{opening?.eco}</b> {opening?.name}
          </p>
        </div>
      )}
    </>
  );
}
