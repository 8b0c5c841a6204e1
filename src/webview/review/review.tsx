import type { PositionView, ReviewView } from '../../board/protocol';
import type { Color } from '../../chess/piece';
import { send } from '../host';
import { Graph } from './graph';

const VERDICTS = [
  ['inaccuracy', '?!', 'inaccuracies'],
  ['mistake', '?', 'mistakes'],
  ['blunder', '??', 'blunders'],
] as const;

interface Props {
  review: ReviewView;
  position: PositionView;
}

function Side({ review, position, color }: Props & { color: Color }) {
  const side = review.sides[color];

  function goToNext(tone: string) {
    const marked = review.points.filter((point) => point.tone === tone && point.color === color);
    const next = marked.find((point) => point.ply > position.mainPly) ?? marked[0];
    if (next) send({ type: 'go-to-move', id: next.id });
  }

  return (
    <div class="side-review" data-color={color}>
      <i class={`side ${color}`} role="img" aria-label={color} />
      <span class="accuracy" title={`Accuracy. Average centipawn loss: ${side.acpl ?? 'unknown'}`}>
        <strong>{side.accuracy === undefined ? '–' : `${side.accuracy}%`}</strong> <span class="muted">accuracy</span>
      </span>
      {VERDICTS.map(([tone, symbol, plural]) => {
        const label = `${side[tone]} ${side[tone] === 1 ? tone : plural} by ${color}`;
        return (
          <button
            key={tone}
            type="button"
            class={`count ${tone}`}
            disabled={!side[tone]}
            title={label}
            aria-label={label}
            onClick={() => goToNext(tone)}
          >
            {side[tone]}
            <b>{symbol}</b>
          </button>
        );
      })}
      <button
        type="button"
        class="link"
        title="Retry my mistakes"
        aria-label={`Retry my mistakes as ${color}`}
        disabled={side.inaccuracy + side.mistake + side.blunder === 0}
        onClick={() => send({ type: 'retry', color })}
      >
        Retry
      </button>
    </div>
  );
}

export function Review({ review, position }: Props) {
  if (review.points.length === 0) {
    return (
      <section class="review unreviewed card" aria-label="Game review">
        <span class="muted">Graph, mistakes and accuracy</span>
        <button type="button" class="button secondary" onClick={() => send({ type: 'review' })}>
          Review game
        </button>
      </section>
    );
  }
  return (
    <section class="review card" aria-label="Game review">
      <Graph review={review} ply={position.mainPly} />
      <div class="sides">
        <Side review={review} position={position} color="white" />
        <Side review={review} position={position} color="black" />
      </div>
    </section>
  );
}
