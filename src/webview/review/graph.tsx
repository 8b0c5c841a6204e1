import { useMemo, useState } from 'preact/hooks';
import type { GraphPoint, Preferences, ReviewView, TimePoint } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { prefer, send } from '../host';

/** From the top, in percent. The margins keep the marks inside. */
const yOf = ({ white }: GraphPoint): number => 50 + (50 - white) * 0.86;

const through = (points: readonly GraphPoint[], plies: number): string =>
  points.map((point) => `${(100 * point.ply) / plies} ${yOf(point)}`).join('L');

/** White's share below the curve and Black's above, as on the bar. An engine match has a curve for each engine. */
function Scores({ review: { points, plies, isEngineMatch } }: { review: ReviewView }) {
  const engines = (['white', 'black'] as const)
    .map((color) => ({ color, own: points.filter((point) => point.color === color) }))
    .filter(({ own }) => own.length > 0);
  return isEngineMatch ? (
    engines.map(({ color, own }) => <path key={color} class={`curve by-${color}`} d={`M${through(own, plies)}`} />)
  ) : (
    <>
      <rect class="black-share" width="100" height="100" />
      <path class="white-share" d={`M0 100V${points[0] ? yOf(points[0]) : 50}L${through(points, plies)}H100V100z`} />
    </>
  );
}

/** White's moves rise and Black's fall. The scale is a root's, or one long think would flatten the rest. */
function Times({ review: { times, plies } }: { review: ReviewView }) {
  const longest = Math.max(...times.map(({ seconds }) => seconds));
  const width = Math.min(3, 150 / plies);
  return times.map(({ id, ply, color, seconds, tone }) => {
    const height = Math.max(1, 47 * Math.sqrt(seconds / longest));
    const [x, y] = [(100 * ply) / plies - width / 2, color === 'white' ? 50 - height : 50];
    return <rect key={id} class={`time ${color} ${tone ?? ''}`} {...{ x, y, width, height }} />;
  });
}

interface Props {
  review: ReviewView;
  ply: number;
  preferred: Preferences['graph'];
}

/** White's winning chances through the game, or the time spent on each move. The keys step through it, as anywhere. */
export function Graph({ review, ply, preferred }: Props) {
  const { points, times, plies } = review;
  const isTime = times.length > 0 && (preferred === 'time' || points.length === 0);
  const [pointed, setPointed] = useState<GraphPoint | TimePoint>();
  const left = (at: number) => `${(100 * at) / plies}%`;
  const place = (point: GraphPoint) => ({ left: left(point.ply), top: `${yOf(point)}%` });
  const drawing = useMemo(() => (isTime ? <Times review={review} /> : <Scores review={review} />), [review, isTime]);

  function nearest(event: MouseEvent): GraphPoint | TimePoint {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const distance = (point: { ply: number }) => Math.abs(point.ply - ((event.clientX - box.left) / box.width) * plies);
    const shown: readonly (GraphPoint | TimePoint)[] = isTime ? times : points;
    return shown.reduce((best, point) => (distance(point) < distance(best) ? point : best));
  }

  return (
    <div class="chart">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys and the verdict buttons reach the same moves */}
      <div
        class="graph"
        role="img"
        aria-label={isTime ? 'Time spent on each move' : 'Evaluation graph'}
        onClick={(event) => send({ type: 'go-to-move', id: nearest(event).id })}
        onPointerMove={(event) => setPointed(nearest(event))}
        onPointerLeave={() => setPointed(undefined)}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {drawing}
          <path class="level" d="M0 50H100" />
        </svg>
        <i class="cursor" style={{ left: left(ply) }} />
        {!isTime &&
          points.map((point) => point.tone && <i key={point.id} class={`dot ${point.tone}`} style={place(point)} />)}
        {pointed && 'white' in pointed && <i class={`dot pointed ${pointed.tone ?? ''}`} style={place(pointed)} />}
        {pointed && <span class={pointed.ply > plies / 2 ? 'tip' : 'tip right'}>{pointed.label}</span>}
      </div>
      {times.length > 0 && points.length > 0 && (
        <IconButton
          icon="clock"
          label="Show the time spent on each move"
          pressed={isTime}
          onClick={() => prefer({ graph: isTime ? 'score' : 'time' })}
        />
      )}
    </div>
  );
}
