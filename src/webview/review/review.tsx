import type { BoardView, Judgement, PositionView, ReviewView } from '../../board/protocol';
import type { Color } from '../../chess/piece';
import { prefer, send } from '../host';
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

/** A side's accuracy and its errors, for its player's row. */
export function Figures({ review, position, color }: Props & { color: Color }) {
  const side = review.sides[color];

  function goToNext(tone: string) {
    const marked = review.points.filter((point) => point.tone === tone && point.color === color);
    const next = marked.find((point) => point.ply > position.mainPly) ?? marked[0];
    if (next) send({ type: 'go-to-move', id: next.id });
  }

  return (
    <div class="side-review">
      {review.isEngineMatch && (
        <i class={`legend by-${color}`} title={`The scores of ${position.players[color].name}`} />
      )}
      <span class="accuracy" title={`Accuracy\n${side.details}`}>
        <strong>{side.accuracy === undefined ? '–' : `${side.accuracy}%`}</strong> <span class="muted">accuracy</span>
      </span>
      {VERDICTS.filter(([tone]) => side[tone] > 0).map(([tone, symbol, plural]) => {
        const label = `${side[tone]} ${side[tone] === 1 ? tone : plural} by ${color}`;
        return (
          <button
            key={tone}
            type="button"
            class={`count ${tone}`}
            title={label}
            aria-label={label}
            onClick={() => goToNext(tone)}
          >
            {side[tone]}
            <b>{symbol}</b>
          </button>
        );
      })}
      {side.canRetry && (
        <button
          type="button"
          class="link"
          title="Retry my mistakes"
          aria-label={`Retry my mistakes as ${color}`}
          onClick={() => send({ type: 'retry', color })}
        >
          Retry
        </button>
      )}
    </div>
  );
}

function JudgedMove({ judgement, positionId }: { judgement: Judgement; positionId: number }) {
  const { tone, title, text, better, hasReason, hasPunishment } = judgement;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus so that the keys can scroll it */}
      <p class="scroller" tabIndex={0}>
        <b class={tone}>{title}</b> {text}
      </p>
      <footer>
        {!hasReason && (
          <button type="button" class="link" title="Shortcut: W" onClick={() => prefer({ tab: 'explanation' })}>
            Explain
          </button>
        )}
        {hasPunishment && (
          <button type="button" class="link" onClick={() => send({ type: 'show-punishment', positionId })}>
            Show why
          </button>
        )}
        {better && (
          <button type="button" class="link" onClick={() => send({ type: 'show-better', positionId })}>
            {`Best was ${better}`}
          </button>
        )}
        <button
          type="button"
          class="link next"
          aria-label="Next mistake"
          title="Next mistake (N)"
          onClick={() => send({ type: 'next-mistake' })}
        >
          Next
        </button>
      </footer>
    </>
  );
}

function TurningPoints({ review }: { review: ReviewView }) {
  return (
    <ol class="turning-points scroller" aria-label="Turning points">
      {review.turningPoints.map(({ id, move, tone, text }) => (
        <li key={id}>
          <button type="button" onClick={() => send({ type: 'go-to-move', id })}>
            <b class={tone}>{move}</b> <span>{text}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

/** The graph, and the review's word on the move or else on the game. Before a review, the button that starts one. */
export function Review({
  review,
  view: { position, preferences, reviewing },
}: {
  review: ReviewView;
  view: BoardView;
}) {
  const { judgement } = position;
  const { points, times, turningPoints } = review;
  const isReviewed = points.length > 0;
  return (
    <section class="review" aria-label="Game review" aria-busy={isReviewed && Boolean(reviewing)}>
      {(isReviewed || times.length > 0) && (
        <Graph review={review} ply={position.mainPly} preferred={preferences.graph} />
      )}
      {!isReviewed && (
        <button
          type="button"
          class="button start-review"
          title="See where the game turned, and why (V)"
          disabled={Boolean(reviewing)}
          onClick={() => send({ type: 'review' })}
        >
          {reviewing ? 'Reviewing…' : 'Review game'}
        </button>
      )}
      {(judgement || turningPoints.length > 0) && (
        <div class={`remarks card ${judgement?.tone ?? ''}`}>
          {judgement ? (
            <JudgedMove judgement={judgement} positionId={position.id} />
          ) : (
            <TurningPoints review={review} />
          )}
        </div>
      )}
    </section>
  );
}
