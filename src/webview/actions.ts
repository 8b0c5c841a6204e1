import type {
  BoardView,
  Direction,
  EngineView,
  ExerciseAction,
  ExerciseView,
  Tab,
  WebviewMessage,
} from '../board/protocol';
import { uciOf } from './engine/line';
import { prefer, send } from './host';

/** What the actions need besides the host's view. */
interface Page {
  readonly engine?: EngineView;
  openNotes(): void;
  openHelp(): void;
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
  /** Whether its letter waits to see that it does not begin a word, as it changes the file or leaves the game. */
  readonly waits?: boolean;
  /** Absent while the action does not apply. */
  readonly run?: (key: string) => void;
}

const sends = (message: WebviewMessage) => () => send(message);

const when = (applies: unknown, run: (key: string) => void) => (applies ? run : undefined);

/** A file's editor keeps its list while it shows a position from no game, as the way back. */
export const hasGames = ({ game, file }: BoardView): boolean => (game ? game.count > 1 : file?.index !== undefined);

export const tabOf = (view: BoardView): Tab =>
  view.preferences.tab === 'games' && !hasGames(view) ? 'moves' : view.preferences.tab;

/** The field comes with the host's answer. */
function searchGames(): void {
  const focus = () => {
    const field = document.querySelector<HTMLInputElement>('#search-games');
    field?.focus();
    field?.select();
    return field !== null;
  };
  if (focus()) return;
  const observer = new MutationObserver(() => focus() && observer.disconnect());
  observer.observe(document.body, { childList: true, subtree: true });
  prefer({ tab: 'games' });
}

const TYPE_MOVE: Action = {
  group: 'Moves',
  title: 'Type a move',
  keys: ['m'],
  run: () => document.getElementById('move')?.focus(),
};

function moveActions(view: BoardView): Action[] {
  const { position, game, file, review } = view;
  const group = 'Moves';
  const step = (direction: Direction) => sends({ type: 'step', direction });
  const turnPage = (key: string) => send({ type: 'step-game', by: key === '[' ? -1 : 1 });
  const isListing = tabOf(view) === 'games';
  const vertical = (by: 1 | -1, direction: Direction) =>
    isListing ? sends({ type: 'step-game', by }) : step(direction);
  const index = game ? undefined : file?.index;
  const hasMistakes = Object.values(review?.sides ?? {}).some(
    (side) => side.inaccuracy + side.mistake + side.blunder > 0,
  );
  return [
    { group, title: 'Back', keys: ['ArrowLeft'], repeats: true, run: step('back') },
    { group, title: 'Forward', keys: ['ArrowRight'], repeats: true, run: step('forward') },
    { group, title: 'Start', keys: ['Home'], run: step('first') },
    { group, title: 'End of the line', keys: ['End'], run: step('last') },
    { group, title: 'Previous variation', keys: ['ArrowUp'], repeats: true, run: vertical(-1, 'previous-variation') },
    { group, title: 'Next variation', keys: ['ArrowDown'], repeats: true, run: vertical(1, 'next-variation') },
    { group, title: 'Previous or next game', keys: ['[', ']'], repeats: true, run: when(game, turnPage) },
    { group, title: 'Search the games', keys: ['/'], run: when(hasGames(view), searchGames) },
    { group, title: 'Open the listed game', keys: ['Enter'], run: when(isListing, sends({ type: 'open-listed' })) },
    { group, title: 'Next mistake', keys: ['n'], run: when(hasMistakes, sends({ type: 'next-mistake' })) },
    TYPE_MOVE,
    {
      group,
      title: 'Discard the explored line',
      keys: ['Escape'],
      run:
        when(position.explored, sends({ type: 'discard-explored' })) ??
        (index === undefined ? undefined : sends({ type: 'go-to-game', index })),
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
    { group, title: 'Show the threat', keys: ['x'], run: sends({ type: 'threat' }) },
    { group, title: 'Explain the position and the last move', keys: ['w'], run: () => prefer({ tab: 'explanation' }) },
    { group, title: 'Go deeper', keys: ['d'], run: sends({ type: 'deeper' }) },
    { group, title: 'Pause or resume', keys: ['p'], run: when(mode !== 'hidden', sends({ type: 'toggle-pause' })) },
    { group, title: 'Hide or show the engine', keys: ['l'], run: sends({ type: 'toggle-engine' }) },
  ];
}

function editActions({ position }: BoardView, openNotes: () => void): Action[] {
  const [group, menu] = ['Editing', 'move'] as const;
  const { notes } = position;
  const edit = (type: 'promote' | 'delete-variation' | 'delete-continuation' | 'clear-shapes') =>
    sends({ type, positionId: position.id });
  return [
    {
      group,
      title: 'Add the explored line to the PGN',
      keys: ['a'],
      waits: true,
      run: when(position.explored, sends({ type: 'keep-explored' })),
    },
    { group, menu, title: 'Comment and glyphs…', keys: ['c'], run: openNotes },
    {
      group,
      menu,
      title: 'Promote the variation',
      keys: ['u'],
      waits: true,
      run: when(notes?.inVariation, edit('promote')),
    },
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
      run: when(position.shapes.length, edit('clear-shapes')),
    },
  ];
}

/** Those of every mode, around the mode's `own`. */
function boardActions(openHelp: () => void, own: Omit<Action, 'group'>[] = []): Action[] {
  const [group, menu] = ['Board', 'board'] as const;
  return [
    { group, menu, title: 'Flip the board', keys: ['f'], run: sends({ type: 'flip' }) },
    ...own.map((action): Action => ({ group, menu, ...action })),
    { group, menu, title: 'Export the diagram as SVG…', keys: [], run: sends({ type: 'export-svg' }) },
    { group, menu, title: 'Keyboard shortcuts', keys: ['?'], run: openHelp },
  ];
}

export function analysisActions(view: BoardView, { engine, openNotes, openHelp }: Page): Action[] {
  const { preferences, game, review, reviewing } = view;
  const isBook = preferences.notation === 'book';
  const retry = sends({ type: 'retry', color: preferences.orientation });
  return [
    ...moveActions(view),
    ...engineActions(view, engine),
    ...editActions(view, openNotes),
    ...boardActions(openHelp, [
      { title: 'Set up a position…', keys: ['s'], waits: true, run: sends({ type: 'set-up' }) },
      {
        title: 'Review the game',
        keys: ['v'],
        waits: true,
        run: when(review && !reviewing, sends({ type: 'review' })),
      },
      { title: 'Play it out against the engine', keys: ['g'], waits: true, run: sends({ type: 'play-out' }) },
      { title: 'Retry my mistakes', keys: ['r'], waits: true, run: when(review?.points.length, retry) },
      { title: 'Drill this file', keys: ['t'], waits: true, run: when(game, sends({ type: 'drill' })) },
      {
        title: isBook ? 'Show the moves in columns' : 'Show the moves as in a book',
        keys: [],
        run: when(game, () => prefer({ notation: isBook ? 'columns' : 'book' })),
      },
    ]),
  ];
}

export const EXERCISE_KEYS: Partial<Record<ExerciseAction, string>> = {
  hint: 'h',
  solution: 'v',
  next: 'n',
  again: 'ArrowLeft',
  'take-back': 'ArrowLeft',
  'play-out': 'g',
  keep: 'a',
};

export function exerciseActions({ buttons }: ExerciseView, openHelp: () => void): Action[] {
  const group = 'Exercise';
  const act = (action: ExerciseAction | undefined) => () => action && send({ type: 'exercise', action });
  const keyed = buttons.flatMap(({ action, label }): Action[] => {
    const key = EXERCISE_KEYS[action];
    return key ? [{ group, title: label, keys: [key], waits: key.length === 1, run: act(action) }] : [];
  });
  return [
    TYPE_MOVE,
    { group, title: 'Go on', keys: [' '], run: act(buttons.find(({ isMain }) => isMain)?.action) },
    ...keyed,
    { group, title: 'Stop the exercise', keys: ['Escape'], run: act('stop') },
    ...boardActions(openHelp),
  ];
}
