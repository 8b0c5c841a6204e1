import type { BoardView, Direction, EngineView, ExerciseView } from '../board/protocol';
import { uciOf } from './engine/line';
import { send } from './host';

/** What the webview opens by itself, with no word to the host. */
export type Overlay = 'help' | 'notes' | 'setup';

/** What the actions need besides the host's view. */
interface Page {
  readonly engine?: EngineView;
  /** Of the search tree's selected node, while that is on the board. */
  readonly fen?: string;
  open(overlay: Overlay): void;
}

/** One thing the user can do. The keys, the menus and the help all come from this list. */
export interface Action {
  readonly title: string;
  readonly group: 'Moves' | 'Engine' | 'Exercise' | 'Editing' | 'Board';
  /** Values of `KeyboardEvent.key`, letters in lower case. */
  readonly keys: readonly string[];
  readonly menu?: 'move' | 'board';
  /** Whether holding the key down does it again. */
  readonly repeats?: boolean;
  /** Absent while the action does not apply. */
  readonly run?: (key: string) => void;
}

const when = (applies: unknown, run: (key: string) => void) => (applies ? run : undefined);

function moveActions({ position, game, exercise }: BoardView): Action[] {
  const group = 'Moves';
  const step = (direction: Direction) => () => send({ type: 'step', direction });
  const turnPage = (key: string) => send({ type: 'step-game', by: key === '[' ? -1 : 1 });
  return [
    { group, title: 'Back', keys: ['ArrowLeft'], repeats: true, run: step('back') },
    { group, title: 'Forward', keys: ['ArrowRight'], repeats: true, run: step('forward') },
    { group, title: 'Start', keys: ['Home'], run: step('first') },
    { group, title: 'End of the line', keys: ['End'], run: step('last') },
    { group, title: 'Previous variation', keys: ['ArrowUp'], repeats: true, run: step('previous-variation') },
    { group, title: 'Next variation', keys: ['ArrowDown'], repeats: true, run: step('next-variation') },
    { group, title: 'Previous or next game', keys: ['[', ']'], repeats: true, run: when(game, turnPage) },
    { group, title: 'Type a move', keys: ['m'], run: () => document.getElementById('move')?.focus() },
    {
      group,
      title: exercise ? 'Stop the exercise' : 'Discard the explored line',
      keys: ['Escape'],
      run: when(exercise ?? position.explored, () =>
        send(exercise ? { type: 'exercise', action: 'stop' } : { type: 'discard-explored' }),
      ),
    },
  ];
}

function engineActions({ position, preferences }: BoardView, engine: EngineView | undefined): Action[] {
  const group = 'Engine';
  const mode = preferences.engine;
  const playLine = (index: number, length?: number) => {
    const line = engine?.threat ? undefined : engine?.lines[index];
    if (line) send({ type: 'play', positionId: position.id, moves: uciOf(line).slice(0, length), ply: 1 });
  };
  return [
    { group, title: 'Play the best move', keys: [' '], repeats: true, run: () => playLine(0, 1) },
    { group, title: 'Step into a line', keys: ['1', '2', '3', '4', '5'], run: (key) => playLine(Number(key) - 1) },
    { group, title: 'Show the threat', keys: ['x'], run: () => send({ type: 'threat' }) },
    { group, title: 'Go deeper', keys: ['d'], run: () => send({ type: 'deeper' }) },
    {
      group,
      title: 'Pause or resume',
      keys: ['p'],
      run: when(mode !== 'hidden', () => send({ type: 'toggle-pause' })),
    },
    {
      group,
      title: 'Hide or show the engine',
      keys: ['l'],
      run: () => send({ type: 'toggle-engine' }),
    },
  ];
}

function editActions({ position, exercise }: BoardView, open: (overlay: Overlay) => void): Action[] {
  const [group, menu] = ['Editing', 'move'] as const;
  const notes = exercise ? undefined : position.notes;
  const edit = (type: 'promote' | 'delete-variation' | 'delete-continuation' | 'clear-shapes') => () =>
    send({ type, positionId: position.id });
  return [
    {
      group,
      title: 'Add the explored line to the PGN',
      keys: ['a'],
      run: when(!exercise && position.explored, () => send({ type: 'keep-explored' })),
    },
    { group, menu, title: 'Comment and glyphs…', keys: ['c'], run: when(notes, () => open('notes')) },
    { group, menu, title: 'Promote the variation', keys: ['u'], run: when(notes?.inVariation, edit('promote')) },
    {
      group,
      menu,
      title: 'Delete the variation',
      keys: ['Delete'],
      run: when(notes?.inVariation, edit('delete-variation')),
    },
    {
      group,
      menu,
      title: 'Delete the moves after this',
      keys: [],
      run: when(notes?.hasContinuation, edit('delete-continuation')),
    },
    {
      group,
      menu,
      title: 'Clear arrows and squares',
      keys: [],
      run: when(!exercise && position.shapes.length, edit('clear-shapes')),
    },
  ];
}

function boardActions({ preferences, game, review, reviewing }: BoardView, { fen, open }: Page): Action[] {
  const [group, menu] = ['Board', 'board'] as const;
  const color = preferences.orientation;
  return [
    {
      group,
      menu,
      title: 'Flip the board',
      keys: ['f'],
      run: () => send({ type: 'flip' }),
    },
    { group, menu, title: 'Set up a position…', keys: ['s'], run: () => open('setup') },
    { group, menu, title: 'Export the diagram as SVG…', keys: [], run: () => send({ type: 'export-svg', fen }) },
    {
      group,
      menu,
      title: 'Review the game',
      keys: [],
      run: when(review && !reviewing, () => send({ type: 'review' })),
    },
    {
      group,
      menu,
      title: 'Retry my mistakes',
      keys: ['r'],
      run: when(review?.points.length, () => send({ type: 'retry', color })),
    },
    { group, menu, title: 'Drill this file', keys: ['t'], run: when(game, () => send({ type: 'drill' })) },
    { group, menu, title: 'Keyboard shortcuts', keys: ['?'], run: () => open('help') },
  ];
}

function exerciseActions({ kind, buttons }: ExerciseView): Action[] {
  const group = 'Exercise';
  const main = buttons.find(({ isMain }) => isMain)?.action;
  const goOn: Action = {
    group,
    title: 'Go on',
    keys: [' '],
    run: () => main && send({ type: 'exercise', action: main }),
  };
  const hint: Action = { group, title: 'Hint', keys: ['h'], run: () => send({ type: 'exercise', action: 'hint' }) };
  return kind === 'drill' ? [goOn, hint] : [goOn];
}

export function actionsOf(view: BoardView, page: Page): Action[] {
  return [
    ...moveActions(view),
    ...(view.exercise ? exerciseActions(view.exercise) : engineActions(view, page.engine)),
    ...editActions(view, page.open),
    ...boardActions(view, page),
  ];
}
