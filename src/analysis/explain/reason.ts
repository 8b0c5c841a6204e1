// What the explanations take and give. All that they give is plain data, which survives JSON.
import type { History } from '../../chess/history';
import type { Move } from '../../chess/move';
import type { Position } from '../../chess/position';
import type { EngineLine } from '../../engine/engine';
import type { Shape } from '../../pgn/commands';

const QUIET_KINDS = {
  'king-safety': 'King safety',
  'pawn-structure': 'Pawn structure',
  'pawn-break': 'Pawn break',
  'passed-pawn': 'Passed pawn',
  'weak-square': 'Weak square',
  'piece-activity': 'Piece activity',
  trade: 'Wrong trade',
  tempo: 'Loss of time',
  evaluation: 'No concrete reason',
} as const;

/** Each kind of reason, with its name in a table of errors. */
export const REASON_KINDS = {
  mate: 'Mate',
  'back-rank': 'Back rank',
  'mating-attack': 'Mating attack',
  'king-attack': 'Attack on the king',
  hanging: 'Hanging piece',
  fork: 'Fork',
  pin: 'Pin',
  skewer: 'Skewer',
  'discovered-attack': 'Discovered attack',
  'discovered-check': 'Discovered check',
  'double-check': 'Double check',
  trapped: 'Trapped piece',
  'removed-defender': 'Removed defender',
  overloaded: 'Overloaded defender',
  attraction: 'Attraction',
  interference: 'Interference',
  'in-between-move': 'In-between move',
  clearance: 'Clearance',
  zugzwang: 'Zugzwang',
  material: 'Other loss of material',
  threat: 'Threat',
  promotion: 'Promotion',
  breakthrough: 'Breakthrough',
  'perpetual-check': 'Perpetual check',
  repetition: 'Repetition',
  stalemate: 'Stalemate',
  opposition: 'Opposition',
  'pawn-square': "Pawn's square",
  ending: 'Result of an ending',
  ...QUIET_KINDS,
} as const;

export type ReasonKind = keyof typeof REASON_KINDS;

/** Whether a kind names something that is forced. */
export const isTactical = (kind: ReasonKind): boolean => !(kind in QUIET_KINDS);

/** Words about a move, and what shows that they are true. */
interface Shown {
  /** Whole sentences, with their moves: "Loses a rook to a fork: 14. Nc7+ Kd7 15. Nxa8." */
  readonly text: string;
  /** From the position before the move. Never empty. */
  readonly line: readonly Move[];
  /** Attackers and their targets, to draw on the position after the move. */
  readonly shapes: readonly Shape[];
}

/** Why a move is bad. The line of what it `allows` starts with the move, and that of what it `misses` replaces it. */
export interface Reason extends Shown {
  readonly kind: ReasonKind;
  readonly direction: 'allows' | 'misses';
  /** The words for a comment, which name the better move once: "Misses a fork. Ne7+ was best." */
  readonly note?: string;
  /** The kinds of all the facts that hold, with `kind` first. */
  readonly motifs?: readonly ReasonKind[];
  /** The net pawns that the words say are lost or missed. */
  readonly material?: number;
}

/** Why a move is good. The line starts with the move. */
export interface Praise extends Shown {
  readonly kind: 'only-move' | 'sacrifice';
}

export const PRAISE_GLYPHS = {
  'only-move': { symbol: '!', nag: 1 },
  sacrifice: { symbol: '!!', nag: 3 },
} as const;

/** Writes numbered moves, such as `12... Nf6 13. e5`, in the game's own letters and numbers. */
export type LineWriter = (position: Position, moves: readonly Move[]) => string;

/** A move, with the engine's lines before and after it. */
export interface Evidence {
  /** Up to the position before the move. */
  readonly history: History;
  readonly move: Move;
  /** Starts with the best move. It may be cut anywhere. */
  readonly before: EngineLine;
  /** Starts with the best reply. It has no moves where the game is over. */
  readonly after: EngineLine;
  readonly write: LineWriter;
  /** The move before, which a history forgets if it is a capture. */
  readonly previous?: { readonly before: Position; readonly move: Move };
}

export interface ProbeRequest {
  readonly history: History;
  /** At the default effort. */
  readonly nodes: number;
  readonly searchMoves?: readonly Move[];
}

/** A small extra search of a position that has a legal move. The same requests in the same order get the same answers. */
export type Probe = (request: ProbeRequest) => Promise<EngineLine | undefined>;
