import { useMemo, useState } from 'preact/hooks';
import type { Diagram, EngineView, FromTo, LegalMove, Orientation, PositionView, Shape } from '../../board/protocol';
import { send } from '../host';
import { useDrawing } from './drawing';
import { PieceLayer } from './pieces';
import { Promotion } from './promotion';
import { Badge, type Mark, Shapes } from './shapes';
import { Squares } from './squares';

/** A touchpad sends many small turns where a wheel sends one of about this size. */
const PIXELS_PER_STEP = 50;

let turned = 0;

/** The wheel steps through the game, unless the page needs it to scroll. */
function stepByWheel(event: WheelEvent): void {
  const { scrollHeight, clientHeight } = document.documentElement;
  if (scrollHeight > clientHeight || event.ctrlKey) return;
  turned += event.deltaY;
  if (Math.abs(turned) < PIXELS_PER_STEP) return;
  send({ type: 'step', direction: turned > 0 ? 'forward' : 'back' });
  turned = 0;
}

/** The best move, and the others more thinly the more they lose. A clearly worse one gets no arrow. */
function engineArrows({ lines, threat }: EngineView): Mark[] {
  return lines.flatMap(({ score, moves }, index): Mark[] => {
    const step = moves[0]?.diagram.lastMove;
    const loss = Math.abs(score.white - (lines[0]?.score.white ?? 0));
    if (!step || step.from === step.to || loss > 12) return [];
    if (index === 0) return [{ ...step, brush: threat ? 'threat' : 'best', width: 0.19 }];
    return [{ ...step, brush: 'alternative', width: 0.12 - loss * 0.006 }];
  });
}

/** A reason's arrows stand alone, since the engine's would bury its point. The threat is shown when it is asked for. */
function marksOf({ judgement, shapes }: PositionView, engine?: EngineView, explained?: readonly Shape[]): Mark[] {
  const point = engine?.threat
    ? []
    : (explained ?? judgement?.shapes ?? []).map((shape) => ({ ...shape, isPoint: true }));
  return [...(point.length > 0 || !engine ? point : engineArrows(engine).reverse()), ...shapes];
}

interface Props {
  position: PositionView;
  engine?: EngineView;
  orientation: Orientation;
  /** Shown in place of the position, which cannot be played on meanwhile. */
  preview?: Diagram;
  /** The Explorer's move under the pointer. */
  pointed?: FromTo;
  /** What the Explanation tab speaks of. */
  explained?: readonly Shape[];
}

export function PlayBoard({ position, engine, orientation, preview, pointed, explained }: Props) {
  const [selected, setSelected] = useState<string>();
  const [promotion, setPromotion] = useState<{ positionId: number; moves: LegalMove[] }>();
  const positionId = position.id;
  const drawing = useDrawing(orientation, (shape) => send({ type: 'draw', positionId, shape }));
  const promoting = promotion?.positionId === positionId ? promotion : undefined;
  const [cancelled, setCancelled] = useState(0);
  const diagram = useMemo(() => ({ ...(preview ?? position.diagram) }), [preview, position, cancelled]);
  const movesFrom = (from: string | undefined) => position.legalMoves.filter((move) => move.from === from);
  const play = ({ uci }: LegalMove) => send({ type: 'play', positionId, moves: [uci], ply: 1 });

  function onMove({ from, to }: FromTo): boolean {
    const moves = movesFrom(from).filter((move) => move.to === to);
    if (moves.length > 1) setPromotion({ positionId, moves });
    else if (moves[0]) play(moves[0]);
    return moves.length > 0;
  }

  function endPromotion(move?: LegalMove): void {
    setPromotion(undefined);
    if (move) play(move);
    else setCancelled((count) => count + 1);
  }

  const marks: Mark[] = pointed
    ? [{ ...pointed, brush: 'alternative', width: 0.19 }]
    : marksOf(position, engine, explained);
  const glyph = position.judgement ?? position.writtenGlyph;
  if (drawing.shape) marks.push(drawing.shape);
  return (
    <div
      class={preview ? 'chessboard previewing' : 'chessboard'}
      onWheel={stepByWheel}
      data-orientation={orientation}
      {...(preview ? {} : drawing.handlers)}
    >
      <div class="layer" role="img" aria-label={`Chessboard. ${position.spokenPieces}`} />
      <Squares
        diagram={diagram}
        orientation={orientation}
        selected={selected}
        destinations={[...new Set(movesFrom(selected).map((move) => move.to))]}
      />
      <PieceLayer
        diagram={diagram}
        orientation={orientation}
        canLift={(square) => !preview && movesFrom(square).length > 0}
        onSelect={setSelected}
        onMove={onMove}
      />
      {!preview && <Shapes marks={marks} orientation={orientation} />}
      {!preview && glyph && diagram.lastMove && (
        <Badge glyph={glyph} written={!position.judgement} square={diagram.lastMove.to} orientation={orientation} />
      )}
      {promoting && (
        <Promotion moves={promoting.moves} color={position.turn} orientation={orientation} onClose={endPromotion} />
      )}
    </div>
  );
}
