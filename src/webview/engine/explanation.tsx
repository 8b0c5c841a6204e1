import type { ExplanationRow, ExplanationView, Shape } from '../../board/protocol';
import { send } from '../host';

/** What is drawn while the tab is open: the row that is pointed at, else a bad move's refutation, else what is urgent. */
export function explainedShapes(
  explanation: ExplanationView | undefined,
  pointed: string | undefined,
): readonly Shape[] | undefined {
  if (!explanation) return undefined;
  const { move, rows } = explanation;
  const chosen = [move, ...rows].find((row) => row?.label === pointed && row?.shapes.length);
  const drawn = chosen ? [chosen] : move?.isDrawn ? [move] : rows.filter(({ isDrawn }) => isDrawn);
  return drawn.length > 0 ? drawn.flatMap(({ shapes }) => shapes) : undefined;
}

interface Props {
  explanation?: ExplanationView;
  /** Told the label of the row under the pointer, or with the focus. */
  onPoint: (label: string | undefined) => void;
}

function Row({ row, positionId, onPoint }: { row: ExplanationRow; positionId: number } & Pick<Props, 'onPoint'>) {
  const { label, tone = '', text, line, shapes } = row;
  return (
    <div
      class={tone}
      tabIndex={shapes.length > 0 ? 0 : undefined}
      onPointerMove={() => onPoint(label)}
      onPointerLeave={() => onPoint(undefined)}
      onFocusIn={() => onPoint(label)}
      onFocusOut={() => onPoint(undefined)}
    >
      <dt>{label}</dt>
      <dd>
        {text ?? <span class="muted">Thinking…</span>}{' '}
        {line && (
          <button
            type="button"
            class="link"
            onClick={() => send({ type: 'play', positionId, moves: line.moves, ply: 1 })}
          >
            {line.label}
          </button>
        )}
      </dd>
    </div>
  );
}

/** The position in words, under what is right or wrong with the move that led to it. */
export function Explanation({ explanation, onPoint }: Props) {
  if (!explanation) return null;
  const { positionId, move, rows, error } = explanation;
  if (error) return <p class="empty error">{error}</p>;
  return (
    <dl class="explanation scroller">
      {[...(move ? [move] : []), ...rows].map((row) => (
        <Row key={row.label} row={row} positionId={positionId} onPoint={onPoint} />
      ))}
    </dl>
  );
}
