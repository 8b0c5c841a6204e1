import type { Move } from '../chess/move';
import type { Letters } from '../chess/notation/letters';
import type { Position } from '../chess/position';
import type { Edit, Range } from '../text/edit';

export interface Tag extends Range {
  readonly name: string;
  /** Unescaped. */
  readonly value: string;
  /** Inside the quotes. */
  readonly valueRange: Range;
}

/** Its range includes the braces, or the semicolon. */
export interface Comment extends Range {
  readonly kind: 'brace' | 'line';
  /** What stands between the delimiters, untouched. */
  readonly text: string;
}

/** However it is spelt: `$2`, `?` and `+-` are all glyphs. */
export interface Glyph extends Range {
  readonly nag: number;
}

/** Its range is the move as written, with its check mark and `e.p.`, without its number or glyphs. */
export interface MoveNode extends Range {
  readonly move: Move;
  readonly before: Position;
  readonly after: Position;
  /** The move number with its dots, where one is written. */
  readonly number?: Range;
  readonly glyphs: readonly Glyph[];
  /** Those that follow the move, before or after its variations. */
  readonly comments: readonly Comment[];
  /** Alternatives to this move: each starts from `before`. One may hold no move, as `({a remark})` does. */
  readonly variations: readonly Line[];
  readonly line: Line;
  /** Its place in `line.moves`. */
  readonly index: number;
}

/** The main line, or a variation, whose range includes its parentheses. */
export interface Line extends Range {
  /** Those before the first move. */
  readonly comments: readonly Comment[];
  /** As far as they could be read. */
  readonly moves: readonly MoveNode[];
  /** The move to which this variation is an alternative. */
  readonly parent?: MoveNode;
  /** From the token that stopped the reading to the end of this line's moves. */
  readonly unread?: Range;
}

/** Stable names: scripts and quick fixes depend on them. docs/reference/formats.md explains each. */
export type ProblemCode =
  | 'illegal-move'
  | 'ambiguous-move'
  | 'foreign-notation'
  | 'ambiguous-letters'
  | 'doubtful-letters'
  | 'not-a-move'
  | 'unclosed-comment'
  | 'unclosed-variation'
  | 'unmatched-bracket'
  | 'misplaced-variation'
  | 'bad-fen'
  | 'bad-fence'
  | 'no-game'
  | 'json'
  | 'conflict-marker'
  | 'game-too-large'
  | 'variation-too-deep'
  | 'too-many-problems'
  | 'doubtful-fen'
  | 'malformed-tag'
  | 'duplicate-tag'
  | 'brace-in-comment'
  | 'moves-in-comment'
  | 'wrong-move-number'
  | 'wrong-move-mark'
  | 'result-mismatch'
  | 'impossible-result'
  | 'missing-result'
  | 'stray-text'
  | 'unreadable-score'
  | 'unsupported-variant';

export interface Problem extends Range {
  readonly severity: 'error' | 'warning' | 'info';
  readonly code: ProblemCode;
  /** The cause and the way out. */
  readonly message: string;
  /** Texts that would each put it right in place of this range, likeliest first. */
  readonly suggestions?: readonly string[];
}

/** A way out of a problem. Its edits count from the start of the game. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
}

export type Result = '1-0' | '0-1' | '1/2-1/2' | '*';

export interface Game {
  /** The stretch of the file that holds this game, with the blank lines and prose that belong to it. */
  readonly text: string;
  readonly tags: readonly Tag[];
  /** Absent when the FEN tag is bad or the variant is unsupported. */
  readonly start?: Position;
  /** The name of a variant that is neither standard chess nor Chess960. Its moves are not read. */
  readonly unsupported?: string;
  /** The piece letters that its moves are written in. Moves that are added to it must use them too. */
  readonly letters: Letters;
  readonly mainLine: Line;
  /** Set where the text of every move is known to be its English SAN, which then need not be made again. */
  readonly hasStandardSan?: boolean;
  /** The marker after the moves. */
  readonly result?: Range & { readonly value: Result };
  /** Those above or among the tags, and those after the result. */
  readonly outerComments: readonly Comment[];
  /** In the order of the text. */
  readonly problems: readonly Problem[];
}

/** What a user may say about how games are written. */
export interface ReadOptions {
  /** By default, those that make each game legal. */
  readonly letters?: Letters;
}

/** In UTF-16 code units, which for PGN is much the same as bytes. */
export const MAX_GAME_LENGTH = 16 * 1024 * 1024;

export const MAX_VARIATION_DEPTH = 1000;

/** For one game. Explaining an illegal move is slow, and nobody reads that many. */
export const MAX_ERRORS = 100;
export const MAX_NOTES = 1000;
