import type { LegalMove, Orientation } from '../../board/protocol';
import type { Color, Role } from '../../chess/piece';
import { PieceIcon } from '../controls/icon';
import { Popup } from '../controls/popup';
import { cornerOf } from './geometry';

const CHOICES: readonly Role[] = ['queen', 'knight', 'rook', 'bishop'];

interface Props {
  moves: readonly LegalMove[];
  color: Color;
  orientation: Orientation;
  onClose: (move?: LegalMove) => void;
}

/** The four pieces, down the file from the square of promotion. */
export function Promotion({ moves, color, orientation, onClose }: Props) {
  const { x, y } = cornerOf(moves[0]?.to ?? 'a8', orientation);
  return (
    <div class="layer veil">
      <Popup
        kind="dialog"
        label="Promote to"
        class={y === 0 ? 'promotion' : 'promotion upward'}
        style={{ '--x': x }}
        onClose={() => onClose()}
      >
        {CHOICES.map((role) => (
          <button
            key={role}
            type="button"
            aria-label={role}
            onClick={() => onClose(moves.find((move) => move.promotion === role))}
          >
            <PieceIcon color={color} piece={role} />
          </button>
        ))}
      </Popup>
    </div>
  );
}
