// All that the host and the webview say to each other. The host knows the rules, so it sends text ready to show.

import type { Verdict } from '../analysis/verdict';
import type { Color, Role } from '../chess/piece';
import type { Tally as Results } from '../collection/tally';
import type { Brush } from '../pgn/commands';

/** Such as `e4`. */
export type SquareName = string;

export type Orientation = Color;
export type { Brush, Results };
export type Tab = 'moves' | 'explanation' | 'explorer' | 'depths' | 'tree' | 'games';
export type EngineMode = 'on' | 'paused' | 'hidden';
export type Tone = 'brilliant' | 'good' | 'interesting' | Verdict;

export interface FromTo {
  readonly from: SquareName;
  readonly to: SquareName;
}

/** An arrow, or a marked square when both ends are the same. */
export interface Shape extends FromTo {
  readonly brush: Brush;
}

export interface Diagram {
  /** The first field of a FEN. */
  readonly placement: string;
  readonly lastMove?: FromTo;
  readonly check?: SquareName;
}

export interface ScoreView {
  readonly text: string;
  readonly words: string;
  /** White's share of the evaluation bar, from 0 to 100. */
  readonly white: number;
}

/** Castling can be listed twice: onto the rook, and onto the king's own destination. */
export interface LegalMove extends FromTo {
  readonly uci: string;
  readonly promotion?: Role;
}

export interface PlayerView {
  readonly name: string;
  readonly title?: string;
  readonly rating?: string;
  readonly clock?: string;
  /** The opponent's pieces that this side is up. */
  readonly surplus: readonly Role[];
  /** In pawns; 0 for the side that is not ahead. */
  readonly lead: number;
}

export interface MoveLabel {
  /** `12.` or `12...`, where the notation needs it. */
  readonly number?: string;
  readonly san: string;
}

export interface GlyphView {
  readonly symbol: string;
  readonly tone: Tone;
}

export interface GameMove extends MoveLabel {
  /** Where it starts in its game's text. */
  readonly id: number;
  /** The review's verdict or praise. */
  readonly judged?: GlyphView;
  /** The glyphs in the text, but for one that says the same as the review. */
  readonly written?: string;
  readonly score?: string;
}

/** What can be edited about the move on the board. */
export interface Notes {
  readonly move: string;
  readonly comment: string;
  /** What the user has typed in its place, and not yet saved. */
  readonly draft?: string;
  /** False where saving also adds the explored line to the game, or makes a new game. */
  readonly isInText: boolean;
  /** Absent before the first move and outside a game, where no glyph can stand. */
  readonly nags?: readonly number[];
  readonly inVariation: boolean;
  readonly hasContinuation: boolean;
}

/** What the review says of the move on the board. */
export interface Judgement extends GlyphView {
  /** Such as "18. Bxb6?? Blunder." */
  readonly title: string;
  readonly text: string;
  /** The attackers and their targets. */
  readonly shapes: readonly Shape[];
  readonly better?: string;
  /** False where only the scores are known, as from another program's comments. */
  readonly hasReason: boolean;
  /** Whether there is a line that shows what the move allows. */
  readonly hasPunishment: boolean;
}

export interface PositionView {
  /** Changes with the position. Whatever belongs to one position carries it. */
  readonly id: number;
  readonly fen: string;
  readonly turn: Color;
  readonly diagram: Diagram;
  readonly legalMoves: readonly LegalMove[];
  readonly shapes: readonly Shape[];
  readonly players: Readonly<Record<Color, PlayerView>>;
  readonly judgement?: Judgement;
  /** The author's `!` or `?`. */
  readonly writtenGlyph?: GlyphView;
  /** From the game's own evaluations, for the bar until the engine has one. */
  readonly storedScore?: ScoreView;
  readonly opening?: { readonly eco: string; readonly name: string };
  readonly outcome?: string;
  /** For screen readers: the last move, and where the pieces stand. */
  readonly spokenMove: string;
  readonly spokenPieces: string;
  readonly canGoBack: boolean;
  readonly canGoForward: boolean;
  readonly moveId?: number;
  /** How many moves of the main line lead here. */
  readonly mainPly: number;
  /** The game's continuations, where there are several. */
  readonly forks: readonly GameMove[];
  /** Absent in an exercise. */
  readonly notes?: Notes;
  /** Moves that are not in the text. `ply` of them are on the board. */
  readonly explored?: { readonly moves: readonly MoveLabel[]; readonly skipped: number; readonly ply: number };
}

export type MoveBlock =
  | { readonly kind: 'pair'; readonly number: number; white?: GameMove; black?: GameMove }
  | {
      readonly kind: 'prose';
      /** 0 for a comment on the main line, else how deeply the variation is nested. */
      readonly depth: number;
      readonly opensVariation: boolean;
      readonly parts: (GameMove | string)[];
    };

/** A page of the move list, which in all but very large games is the whole of it. */
export interface GameView {
  readonly heading: string;
  readonly index: number;
  readonly count: number;
  readonly blocks: readonly MoveBlock[];
  readonly earlier?: { readonly id: number; readonly count: number };
  readonly later?: { readonly id: number; readonly count: number };
  readonly result?: string;
  readonly problem?: string;
}

export interface GraphPoint {
  readonly id: number;
  readonly ply: number;
  readonly color: Color;
  readonly label: string;
  readonly white: number;
  readonly tone?: Tone;
}

export interface TimePoint extends Omit<GraphPoint, 'white'> {
  /** The time spent on the move. */
  readonly seconds: number;
}

export interface SideReview extends Readonly<Record<Verdict, number>> {
  readonly accuracy?: number;
  /** The centipawn loss and the accuracy in each phase, in words. */
  readonly details: string;
  readonly canRetry: boolean;
}

export interface TurningPoint {
  readonly id: number;
  readonly move: string;
  readonly tone?: Tone;
  readonly text: string;
}

export interface ReviewView {
  /** Each move's score is then that of the engine that played it. */
  readonly isEngineMatch: boolean;
  readonly turningPoints: readonly TurningPoint[];
  readonly plies: number;
  /** Empty for a game without evaluations. */
  readonly points: readonly GraphPoint[];
  /** Empty for a game without clocks. */
  readonly times: readonly TimePoint[];
  readonly sides: Readonly<Record<Color, SideReview>>;
}

export interface LineMove extends MoveLabel {
  readonly uci: string;
  readonly diagram: Diagram;
}

export interface LineView {
  readonly score: ScoreView;
  readonly moves: readonly LineMove[];
}

export interface EngineView {
  readonly positionId: number;
  readonly name: string;
  readonly status: 'searching' | 'finished' | 'waiting';
  readonly threat: boolean;
  readonly depth?: number;
  readonly speed?: string;
  readonly lines: readonly LineView[];
  /** How many lines to keep room for, where that is not the number preferred. */
  readonly room?: number;
  readonly error?: string;
}

export interface DepthRow {
  readonly depth: number;
  readonly line: LineView;
  readonly nodes: number;
  readonly time: string;
}

export interface DepthsView {
  /** Absent, with no rows, while the board shows another position than the one searched. */
  readonly positionId?: number;
  readonly running: boolean;
  readonly status: string;
  readonly rows: readonly DepthRow[];
}

export interface TreeRow {
  /** The moves from the root in UCI, joined by spaces. */
  readonly path: string;
  readonly level: number;
  readonly label: string;
  /** Who chooses among this node's children. Absent for a leaf. */
  readonly chooser?: 'max' | 'min';
  readonly value: string;
  /** What alpha-beta learnt here, where that is only a bound. */
  readonly bound?: string;
  readonly principal: boolean;
  readonly cut: boolean;
  readonly expanded: boolean;
  readonly minimaxNodes: number;
  readonly alphaBetaNodes: number;
}

/** Stands for a run of children that are left out, until it is toggled. */
export interface TreeFold {
  readonly path: string;
  readonly level: number;
  readonly folded: number;
  readonly cut: boolean;
}

export interface TreeView {
  readonly positionId: number;
  /** In reading order, the root first. Empty while the search runs. */
  readonly rows: readonly (TreeRow | TreeFold)[];
  /** The selected node, unless that is the root. It stands in for the board's position. */
  readonly selected?: PositionView;
  readonly error?: string;
}

export interface ExplanationRow {
  readonly label: string;
  /** Absent while the engine thinks. */
  readonly text?: string;
  readonly tone?: Tone;
  readonly shapes: readonly Shape[];
  /** Whether its shapes are on the board though nobody points at it. */
  readonly isDrawn?: boolean;
  /** In UCI, from the board's position. */
  readonly line?: { readonly label: string; readonly moves: readonly string[] };
}

export interface ExplanationView {
  readonly positionId: number;
  /** About the move that led here. */
  readonly move?: ExplanationRow;
  readonly rows: readonly ExplanationRow[];
  readonly error?: string;
}

export type Strength = 'easy' | 'medium' | 'hard' | 'full';

export type ExerciseAction =
  | ('next' | 'again' | 'hint' | 'solution' | 'all' | 'other-side' | 'stop')
  | ('play-out' | 'take-back' | 'keep' | 'resume')
  | Strength;

export interface ExerciseButton {
  readonly action: ExerciseAction;
  readonly label: string;
  readonly isMain?: boolean;
  /** It keeps its place, and does nothing for the moment. */
  readonly isWaiting?: boolean;
}

export interface ExerciseView {
  readonly kind: 'retry' | 'drill' | 'play';
  readonly name: string;
  /** Such as "2 of 6". */
  readonly count?: string;
  readonly stage: 'asking' | 'judging' | 'wrong' | 'solved' | 'shown' | 'finished';
  readonly title: string;
  readonly detail: string;
  readonly note?: string;
  readonly buttons: readonly ExerciseButton[];
  readonly strengths?: readonly (ExerciseButton & { readonly isChosen: boolean })[];
}

export interface SetupView {
  readonly fen: string;
  readonly diagram: Diagram;
  readonly turn: Color;
  readonly fullmoves: number;
  /** One of `passed`, or `-`. */
  readonly enPassant: string;
  readonly passed: readonly SquareName[];
  readonly castlings: readonly { letter: string; name: string; isPossible: boolean; isAllowed: boolean }[];
}

export type SetupChange =
  /** Puts down the piece with that FEN letter, unless it is there already. Otherwise, and for `-`, empties the square. */
  | { readonly kind: 'toggle'; readonly square: SquareName; readonly letter: string }
  | ({ readonly kind: 'move' } & FromTo)
  | { readonly kind: 'start' | 'clear' }
  | { readonly kind: 'turn'; readonly turn: Color }
  | { readonly kind: 'number'; readonly fullmoves: number }
  | { readonly kind: 'en-passant'; readonly square: string }
  | { readonly kind: 'castling'; readonly letter: string; readonly isAllowed: boolean };

export interface ExplorerMove extends Results {
  readonly name: string;
  readonly uci: string;
  readonly squares?: FromTo;
  /** The average rating of those who played it, and the latest date. */
  readonly elo?: number;
  readonly lastDate?: string;
  /** It is the user's move in a repertoire, or a reply that one answers. */
  readonly prepared?: { readonly isOwn: boolean; readonly text: string };
}

export interface ExplorerView {
  /** An earlier position's, until the answer for this one has come. */
  readonly positionId: number;
  /** From 0 to 1, while files are being indexed. */
  readonly progress?: number;
  readonly error?: string;
  /** Absent until the first answer. */
  readonly total?: Results;
  readonly moves: readonly ExplorerMove[];
  readonly games: readonly {
    readonly players: string;
    readonly result: string;
    readonly year: string;
    readonly details: string;
  }[];
  /** Set where a repertoire's file has no answer. `answer` is the explored line that would give it one. */
  readonly gap?: { readonly answer?: string };
  /** Who was pooled under the typed name, and who was left out. */
  readonly note?: string;
  /** Names that fit what was typed. */
  readonly players: readonly string[];
}

/** Where the game left the user's repertoire. */
export interface RepertoireView {
  /** The move that left it, or the last that it has. */
  readonly id: number;
  readonly label: string;
  readonly text: string;
  readonly byPlayer: boolean;
}

export type GameOrder = 'number' | 'date' | 'white' | 'black' | 'rating' | 'result' | 'event' | 'opening';

export interface GameQuery {
  readonly text: string;
  readonly order: GameOrder;
  readonly isReversed: boolean;
}

export interface GameRow {
  /** In the file. */
  readonly index: number;
  readonly name: string;
  readonly result: string;
  readonly detail: string;
}

/** The file of the board's game. */
export interface FileView {
  readonly uri: string;
  /** Whether the board is that file's editor, and not beside its text. */
  readonly isHome: boolean;
  /** Of the game that the board showed last. */
  readonly index?: number;
  readonly query: GameQuery;
  /** While the Games tab is open. `rows` are those from `first` on, of the `found`. */
  readonly list?: {
    /** False while more games are being read. */
    readonly isWhole: boolean;
    readonly count: number;
    readonly found: number;
    /** The row of that game, or -1. */
    readonly current: number;
    readonly first: number;
    readonly rows: readonly GameRow[];
  };
}

export interface Preferences {
  readonly orientation: Orientation;
  readonly tab: Tab;
  readonly engine: EngineMode;
  readonly lines: number;
  readonly treeDepth: number;
  /** Whose games the Explorer counts. With no name, everyone's. */
  readonly player: string;
  readonly side: Color | 'both';
  readonly notation: 'book' | 'columns';
  readonly graph: 'score' | 'time';
}

/**
 * A part is `null` where it does not apply, since `undefined` does not survive the crossing. With an `exercise` or a
 * `setup`, that is every part but the preferences and the position.
 */
export interface BoardView {
  readonly preferences: Preferences;
  readonly position: PositionView;
  readonly game: GameView | null;
  readonly file: FileView | null;
  readonly review: ReviewView | null;
  /** Whether a review of this game is under way. */
  readonly reviewing: boolean | null;
  readonly engine: EngineView | null;
  readonly depths: DepthsView | null;
  readonly tree: TreeView | null;
  readonly explanation: ExplanationView | null;
  readonly explorer: ExplorerView | null;
  readonly repertoire: RepertoireView | null;
  readonly exercise: ExerciseView | null;
  readonly setup: SetupView | null;
}

/** A place where the user types. */
export type Field = 'fen' | 'move' | 'comment' | 'pieces' | 'setup';

/** A word to the user, shown in the panel so that it covers nothing and takes no focus. */
export interface Notice {
  readonly kind: 'info' | 'warning';
  readonly text: string;
  readonly offer?: { readonly label: string; readonly request: WebviewMessage };
}

/** The panel is about to move to another group. The page sends this back once it is ready to keep the focus. */
export interface Moving {
  readonly type: 'moving';
}

export type HostMessage =
  | { readonly type: 'notice'; readonly notice: Notice; readonly positionId: number }
  /** What a notice offers no longer holds. */
  | { readonly type: 'game-changed' }
  | Moving
  /** Holds only the parts that changed. */
  | { readonly type: 'view'; readonly parts: Partial<BoardView> }
  /** To be handed to VS Code, which gives it back after a reload. */
  | { readonly type: 'save'; readonly state: unknown }
  /** What was typed has been taken, or has been refused with `error`. */
  | { readonly type: 'answer'; readonly field: Field; readonly error?: string };

export type Direction = 'first' | 'back' | 'forward' | 'last' | 'previous-variation' | 'next-variation';

/** These mean something only in the position that the user saw, so a late one is dropped. */
export type PositionRequest = { readonly positionId: number } & (
  | { readonly type: 'play'; readonly moves: readonly string[]; readonly ply: number }
  | { readonly type: 'add-line'; readonly moves: readonly string[] }
  | { readonly type: 'draw'; readonly shape: Shape }
  | { readonly type: 'open-game'; readonly index: number }
  | { readonly type: 'select-node'; readonly path: string }
  | { readonly type: 'glyph'; readonly nag: number }
  | { readonly type: 'comment'; readonly text: string }
  /** With no text, the draft is discarded. */
  | { readonly type: 'draft'; readonly text?: string }
  | { readonly type: 'delete-variation'; readonly confirmed?: boolean }
  | { readonly type: 'clear-shapes' | 'promote' | 'delete-continuation' | 'show-better' | 'show-punishment' }
);

export type WebviewMessage =
  | PositionRequest
  | { readonly type: 'step'; readonly direction: Direction }
  | { readonly type: 'go-to-move'; readonly id: number }
  | { readonly type: 'go-to-explored'; readonly ply: number }
  | { readonly type: 'step-game'; readonly by: 1 | -1 }
  | { readonly type: 'go-to-game'; readonly index: number }
  /** Shows the moves of the board's game if that is in the list, and else of the list's first. */
  | { readonly type: 'open-listed' }
  /** Asks for the games around `row`. */
  | { readonly type: 'list-games'; readonly query: GameQuery; readonly row: number }
  | { readonly type: 'type-move'; readonly text: string }
  | { readonly type: 'load'; readonly text: string }
  | { readonly type: 'change-setup'; readonly change: SetupChange }
  /** Both first put the pieces that `text` names on the board. */
  | { readonly type: 'type-setup' | 'finish-setup'; readonly text: string }
  | { readonly type: 'set-up' | 'cancel-setup' }
  | { readonly type: 'prefer'; readonly preferences: Partial<Preferences> }
  /** The page does not say which way, as what it shows lags behind a key pressed twice. */
  | { readonly type: 'flip' | 'toggle-pause' | 'toggle-engine' }
  | { readonly type: 'toggle-node'; readonly path: string }
  | { readonly type: 'retry'; readonly color: Color }
  /** With a `revision`, that edit or none. */
  | { readonly type: 'undo' | 'redo'; readonly revision?: number }
  | { readonly type: 'exercise'; readonly action: ExerciseAction }
  /** With `all`, also what is not due. */
  | { readonly type: 'drill'; readonly all?: boolean }
  | { readonly type: 'play-out' | 'open-repertoire' }
  | { readonly type: 'threat' | 'deeper' | 'search-to-depth' | 'stop-depths' | 'show-depths' }
  | { readonly type: 'export-svg' | 'copy-fen' }
  /** With the state that was last saved, which VS Code gives to a file's editor in no other way. */
  | { readonly type: 'ready'; readonly state?: unknown }
  | { readonly type: 'keep-explored' | 'discard-explored' | 'review' | 'next-mistake' };
