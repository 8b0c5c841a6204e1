import type { BoardView, Judgement, PositionView, ReviewView } from '../../board/protocol';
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
    <div class="side-review">
      <i class={`side ${color}`} role="img" aria-label={color} />
      {review.isEngineMatch && (
        <i class={`legend by-${color}`} title={`The scores of ${position.players[color].name}`} />
      )}
      <span class="accuracy" title={side.details}>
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
        disabled={!side.canRetry}
        onClick={() => send({ type: 'retry', color })}
      >
        Retry
      </button>
    </div>
  );
}

function JudgedMove({ judgement, positionId }: { judgement: Judgement; positionId: number }) {
  const { tone, title, text, better, hasPunishment } = judgement;
  return (
    <p class={tone}>
      <b>{title}</b> {text}{' '}
      {hasPunishment && (
        <button type="button" class="link" onClick={() => send({ type: 'show-punishment', positionId })}>
          Show why
        </button>
      )}{' '}
      {better && (
        <button type="button" class="link" onClick={() => send({ type: 'show-better', positionId })}>
          {`Best was ${better}`}
        </button>
      )}
    </p>
  );
}

function TurningPoints({ review }: { review: ReviewView }) {
  if (review.turningPoints.length === 0) return <p class="muted">No move turned the game.</p>;
  return (
    <ol class="turning-points" aria-label="Turning points">
      {review.turningPoints.map(({ id, move, tone, text }) => (
        <li key={id}>
          <button type="button" class={tone} title={`${move} ${text}`} onClick={() => send({ type: 'go-to-move', id })}>
            <b>{move}</b> <span>{text}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

function ReviewButton({ reviewing }: { reviewing: boolean }) {
  return (
    <button type="button" class="button secondary" disabled={reviewing} onClick={() => send({ type: 'review' })}>
      {reviewing ? 'Reviewing…' : 'Review game'}
    </button>
  );
}

/** The graph, each side's figures, and the review's word on the move or else on the game. */
export function Review({ review, view }: { review: ReviewView; view: BoardView }) {
  const { position, game } = view;
  const reviewing = view.reviewing ?? false;
  if (review.points.length === 0) {
    return (
      <section class="review unreviewed card" aria-label="Game review">
        <p class="about-game">
          <b>{game?.heading}</b>
          <span class="muted">{position.opening && `${position.opening.eco} ${position.opening.name}`}</span>
        </p>
        <span class="muted">See where the game turned, and why.</span>
        <ReviewButton reviewing={reviewing} />
      </section>
    );
  }
  return (
    <section class="review card" aria-label="Game review" aria-busy={reviewing}>
      <Graph review={review} ply={position.mainPly} />
      <div class="sides">
        <Side review={review} position={position} color="white" />
        <Side review={review} position={position} color="black" />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus so that the keys can scroll it */}
      <div class="remarks scroller" tabIndex={0}>
        {position.judgement ? (
          <JudgedMove judgement={position.judgement} positionId={position.id} />
        ) : (
          <TurningPoints review={review} />
        )}
      </div>
    </section>
  );
}
