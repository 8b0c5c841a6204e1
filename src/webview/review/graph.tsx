import { useMemo, useState } from 'preact/hooks';
import type { GraphPoint, ReviewView } from '../../board/protocol';
import { send } from '../host';

/** From the top, in percent. The margins keep the marks inside. */
const yOf = ({ white }: GraphPoint): number => 50 + (50 - white) * 0.86;

/** One curve with the leader's area filled, or in an engine match a curve for each engine. */
function Curves({ review: { points, plies, isEngineMatch } }: { review: ReviewView }) {
  const through = (chosen: readonly GraphPoint[]) =>
    chosen.map((point) => `${(100 * point.ply) / plies} ${yOf(point)}`).join('L');
  const area = `M${(100 * (points[0]?.ply ?? 0)) / plies} 50L${through(points)}V50z`;
  const engines = (['white', 'black'] as const)
    .map((color) => ({ color, own: points.filter((point) => point.color === color) }))
    .filter(({ own }) => own.length > 0);
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <clipPath id="upper-half">
        <rect width="100" height="50" />
      </clipPath>
      {!isEngineMatch && <path class="black-leads" d={area} />}
      {!isEngineMatch && <path class="white-leads" d={area} clip-path="url(#upper-half)" />}
      <path class="level" d="M0 50H100" />
      {isEngineMatch ? (
        engines.map(({ color, own }) => <path key={color} class={`curve by-${color}`} d={`M${through(own)}`} />)
      ) : (
        <path class="curve" d={`M${through(points)}`} />
      )}
    </svg>
  );
}

/** White's winning chances through the game. The keys step through it, as they do anywhere. */
export function Graph({ review, ply }: { review: ReviewView; ply: number }) {
  const { points, plies } = review;
  const [pointed, setPointed] = useState<GraphPoint>();
  const xOf = (at: number) => (100 * at) / plies;
  const place = (point: GraphPoint) => ({ left: `${xOf(point.ply)}%`, top: `${yOf(point)}%` });
  const curves = useMemo(() => <Curves review={review} />, [review]);

  function nearest(event: MouseEvent): GraphPoint {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const distance = (point: GraphPoint) => Math.abs(point.ply - ((event.clientX - left) / width) * plies);
    return points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys and the verdict buttons reach the same moves
    <div
      class="graph"
      role="img"
      aria-label="Evaluation graph"
      onClick={(event) => send({ type: 'go-to-move', id: nearest(event).id })}
      onPointerMove={(event) => setPointed(nearest(event))}
      onPointerLeave={() => setPointed(undefined)}
    >
      {curves}
      <i class="cursor" style={{ left: `${xOf(ply)}%` }} />
      {points.map((point) => point.tone && <i key={point.id} class={`dot ${point.tone}`} style={place(point)} />)}
      {pointed && <i class={`dot pointed ${pointed.tone ?? ''}`} style={place(pointed)} />}
      {pointed && <span class={pointed.ply > plies / 2 ? 'tip' : 'tip right'}>{pointed.label}</span>}
    </div>
  );
}
