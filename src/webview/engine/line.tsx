import { useLayoutEffect } from 'preact/hooks';
import type { Diagram, LineView, MoveLabel, ScoreView } from '../../board/protocol';
import { send } from '../host';

export type OnPreview = (diagram: Diagram | undefined) => void;

export const labelOf = ({ number, san }: MoveLabel): string => (number ? `${number} ${san}` : san);

export const uciOf = (line: LineView): string[] => line.moves.map((move) => move.uci);

export function ScoreChip({ score }: { score: ScoreView }) {
  return (
    <span class={score.white >= 50 ? 'score-chip white' : 'score-chip black'} title={score.words}>
      {score.text}
    </span>
  );
}

interface Props {
  line: LineView;
  /** Absent for a line that cannot be played from here. */
  positionId?: number;
  onPreview: OnPreview;
}

/** An engine's line. Pointing at a move previews it; a click goes there and keeps the rest to step through. */
export function Line({ line, positionId, onPreview }: Props) {
  useLayoutEffect(() => () => onPreview(undefined), []);

  function play(event: MouseEvent) {
    if (positionId === undefined) return;
    const ply = Number((event.target as HTMLElement).closest<HTMLElement>('[data-ply]')?.dataset.ply ?? 1);
    send({ type: 'play', positionId, moves: uciOf(line), ply });
  }

  return (
    <button
      type="button"
      class="line"
      aria-disabled={positionId === undefined}
      onClick={play}
      onPointerLeave={() => onPreview(undefined)}
    >
      {line.moves.map((move, index) => (
        // A line that appears under a resting pointer must not take over the board, so only movement previews.
        <span key={index} data-ply={index + 1} onPointerMove={() => onPreview(move.diagram)}>
          {move.number && <span class="number">{move.number} </span>}
          {move.san}{' '}
        </span>
      ))}
    </button>
  );
}
