import { useMemo, useState } from 'preact/hooks';
import type { GraphPoint, ReviewView } from '../../board/protocol';
import { send } from '../host';

/** From the top, in percent. The margins keep the marks inside. */
const yOf = ({ white }: GraphPoint): number => 50 + (50 - white) * 0.86;

/** White's winning chances through the game. The keys step through it, as they do anywhere. */
export function Graph({ review: { points, plies }, ply }: { review: ReviewView; ply: number }) {
  const [pointed, setPointed] = useState<GraphPoint>();
  const xOf = (at: number) => (100 * at) / plies;
  const place = (point: GraphPoint) => ({ left: `${xOf(point.ply)}%`, top: `${yOf(point)}%` });
  const curve = useMemo(() => points.map((point) => `${xOf(point.ply)} ${yOf(point)}`).join('L'), [points]);
  const area = `M${xOf(points[0]?.ply ?? 0)} 50L${curve}V50z`;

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
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <clipPath id="upper-half">
          <rect width="100" height="50" />
        </clipPath>
        <path class="black-leads" d={area} />
        <path class="white-leads" d={area} clip-path="url(#upper-half)" />
        <path class="level" d="M0 50H100" />
        <path class="curve" d={`M${curve}`} />
      </svg>
      <i class="cursor" style={{ left: `${xOf(ply)}%` }} />
      {points.map((point) => point.tone && <i key={point.id} class={`dot ${point.tone}`} style={place(point)} />)}
      {pointed && <i class={`dot pointed ${pointed.tone ?? ''}`} style={place(pointed)} />}
      {pointed && <span class={pointed.ply > plies / 2 ? 'tip' : 'tip right'}>{pointed.label}</span>}
    </div>
  );
}
