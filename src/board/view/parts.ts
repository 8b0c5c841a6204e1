// Each part of the page's view, from the board's state. An exercise or a set-up gets no part of the analysis.
import type { Shape } from '../../pgn/commands';
import type { Steps } from '../../text/steps';
import type { CommentDrafts } from '../edit/drafts';
import type { Mode } from '../mode';
import { PANEL_PARTS, type Panels } from '../panels';
import type { Place } from '../place';
import type { BoardView, PositionView, Preferences } from '../protocol';
import type { Reviews } from '../reviews';
import { setupView } from '../setup';
import type { Source } from '../source';
import { scoreView, shapeView } from './notation';
import { positionView, questionView } from './position';

export const PARTS = [
  'preferences',
  'position',
  'game',
  'review',
  'reviewing',
  'tree',
  'exercise',
  'setup',
  ...PANEL_PARTS,
] as const;

interface State {
  readonly mode: Mode;
  readonly positionId: number;
  readonly place: Place;
  readonly onBoard: Place;
  readonly source: Source | undefined;
  readonly preferences: Preferences;
  readonly drafts: CommentDrafts;
  readonly reviews: Reviews;
  readonly panels: Panels;
  shapesAt(place: Place): readonly Shape[];
}

function positionAt(state: State, place: Place): PositionView {
  const { mode, source, drafts, positionId: id } = state;
  const shapes = state.shapesAt(place).map(shapeView);
  if (mode.kind === 'exercise') return questionView(mode.exercise, id, shapes);
  return positionView(place, { id, shapes, report: source?.report, draft: drafts.get(source, place) });
}

export function* viewOf(state: State, part: keyof BoardView): Steps<BoardView[keyof BoardView]> {
  const { mode, source, place, panels, preferences } = state;
  if (part === 'preferences') return preferences;
  if (part === 'position') return positionAt(state, mode.kind === 'exercise' ? mode.exercise.place : place);
  if (part === 'exercise') return mode.kind === 'exercise' ? mode.exercise.view() : null;
  if (part === 'setup') return mode.kind === 'setup' ? setupView(mode.setup) : null;
  if ('behind' in mode) return null;
  switch (part) {
    case 'game':
      return source ? yield* source.list.viewAround(place.node) : null;
    case 'review':
      return source?.review ?? null;
    case 'reviewing':
      return state.reviews.isRunning(source);
    case 'tree': {
      const { tree } = panels.searches;
      const node = tree?.selected;
      const selected = node && { ...positionAt(state, state.onBoard), storedScore: scoreView(node.value) };
      return tree ? { ...tree.view(), selected } : null;
    }
    default:
      return yield* panels.view(part, preferences);
  }
}
