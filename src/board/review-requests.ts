// Reviewing the board's game, and walking through what the review found.
import { continuations, moveAt, previousMove } from '../pgn/tree';
import { goToNode, isExploring, play, step } from './place';
import type { Session } from './session';
import { reportOn } from './view/move-list';
import { mainPlyOf } from './view/position';

/** Gives work its turn on the board. What waits for the user or the engine runs outside, and comes back through it. */
export type Enqueue = (work: () => void) => Promise<void>;

/** A board that has waited at the start or the end of the game goes on to the mistake that first turned it. */
export async function review(session: Session, enqueue: Enqueue): Promise<void> {
  const { source, reviews, positionId } = session;
  if (!source || reviews.isRunning(source)) return;
  await reviews.run(source, () => session.publish());
  await enqueue(() => {
    const { mode, place, source: reviewed } = session;
    const isAtAnEnd = !place.node || (!place.node.line.parent && step(place, 'forward') === place);
    if (!reviewed || mode.kind !== 'game' || session.positionId !== positionId || isExploring(place) || !isAtAnEnd)
      return;
    const { game, report, review: view } = reviewed;
    const turns = (view?.turningPoints ?? []).flatMap(({ id }) => moveAt(game, id) ?? []);
    const nodes = [...turns, ...report.moves.filter(({ verdict }) => verdict).map(({ node }) => node)];
    const node = nodes.find((each) => reportOn(report, each)?.verdict !== 'inaccuracy') ?? nodes[0];
    if (node) session.goTo(goToNode(place, node));
  });
}

/** After the last, the first again. */
export function goToNextMistake(session: Session): void {
  const { place, source } = session;
  const mistakes = source?.report.moves.filter(({ verdict }) => verdict) ?? [];
  const next = mistakes.find(({ ply }) => ply > mainPlyOf(place)) ?? mistakes[0];
  if (next) session.goTo(goToNode(place, next.node));
}

export function showReviewLine(session: Session, type: 'show-better' | 'show-punishment'): void {
  const { place, source } = session;
  const { game, node } = place;
  const { better = [], reason } = (node && reportOn(source?.report, node)) ?? {};
  if (!game || !node) return;
  if (type === 'show-punishment') {
    if (reason && reason.line.length > 1) session.goTo(play(place, reason.line.slice(1), 1));
    return;
  }
  const before = previousMove(node);
  const written = continuations(game, before).find(({ move }) => move === better[0]);
  if (better.length > 0) session.goTo(written ? goToNode(place, written) : play(goToNode(place, before), better, 1));
}
