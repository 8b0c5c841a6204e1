// Games inside JSON, as the APIs of Lichess and chess.com give them.

import { makeEval } from '../commands';
import { makeTag } from '../lex/tag';

type JsonObject = Readonly<Record<string, unknown>>;

/** Cuts text that arrives in chunks after each top-level value, so that NDJSON of any size can be read. */
export class JsonSplitter {
  private pending = '';
  private depth = 0;
  private isInString = false;
  private isEscaped = false;

  /** The length of the value that is still open. */
  get pendingLength(): number {
    return this.pending.length;
  }

  /** Each value comes with the spaces before it. */
  push(chunk: string): string[] {
    const values: string[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (!this.endsValue(chunk.charAt(at))) continue;
      values.push(this.pending + chunk.slice(start, at + 1));
      [this.pending, this.depth, this.isInString, start] = ['', 0, false, at + 1];
    }
    this.pending += chunk.slice(start);
    return values;
  }

  /** What is left: spaces, or a value that was cut short. */
  finish(): string {
    return this.pending;
  }

  private endsValue(char: string): boolean {
    if (this.isEscaped) this.isEscaped = false;
    else if (char === '"') this.isInString = !this.isInString;
    else if (this.isInString) {
      this.isEscaped = char === '\\';
      // No string holds a line break, so this value was cut short. It must not cost the lines after it.
      return char === '\n';
    } else if (char === '{' || char === '[') this.depth++;
    else if (char === '}' || char === ']') return --this.depth <= 0;
    return false;
  }
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };
const QUOTED_LINE = /^[ \t]*(?:"\w+" ?: ?)?(["'])(.*)\1,?[ \t]*$/gm;

/** The text that one or more JSON strings stand for, with or without their quotes. */
export function unescapeGames(text: string): string {
  return text
    .replace(QUOTED_LINE, '$2\n')
    .replace(/\\(?:u([\da-fA-F]{4})|([nrt"'/\\]))/g, (_, hex: string | undefined, char: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[char] ?? char),
    );
}

const isObject = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null;

function valueAt(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = valueAt(value, ...path);
  return typeof found === 'string' || typeof found === 'number' ? String(found).replace(/\s+/g, ' ') : undefined;
}

const UNFINISHED = ['created', 'started', 'aborted', 'noStart', 'unknownFinish'];
const VARIANTS: Readonly<Record<string, string>> = { standard: '', fromPosition: '', chess960: 'Chess960' };

function lichessResult(game: JsonObject): string {
  const status = textAt(game, 'status');
  const winner = textAt(game, 'winner')?.trim().toLowerCase();
  if (winner === 'white' || winner === 'black') return winner === 'white' ? '1-0' : '0-1';
  return !winner && status && !UNFINISHED.includes(status) ? '1/2-1/2' : (textAt(game, 'result') ?? '*');
}

function lichessTags(game: JsonObject): Record<string, string | undefined> {
  const player = (color: string): string | undefined => {
    const level = textAt(game, 'players', color, 'aiLevel');
    const name = textAt(game, 'players', color, 'user', 'name') ?? textAt(game, 'players', color, 'name');
    return name ?? (level && `lichess AI level ${level}`) ?? textAt(game, color, 'name') ?? textAt(game, color);
  };
  const created = typeof game.createdAt === 'number' ? (new Date(game.createdAt).toJSON() ?? '') : '';
  const [speed, id, initial] = [textAt(game, 'speed'), textAt(game, 'id'), textAt(game, 'clock', 'initial')];
  const variant = textAt(game, 'variant') ?? textAt(game, 'variant', 'key') ?? 'standard';
  return {
    Event: speed && `${game.rated ? 'Rated' : 'Casual'} ${speed} game`,
    Site: id && game.players ? `https://lichess.org/${id}` : undefined,
    Date: created.slice(0, 10).replaceAll('-', '.'),
    White: player('white'),
    Black: player('black'),
    Result: lichessResult(game),
    UTCTime: created.slice(11, 19),
    WhiteElo: textAt(game, 'players', 'white', 'rating'),
    BlackElo: textAt(game, 'players', 'black', 'rating'),
    Variant: Object.hasOwn(VARIANTS, variant) ? VARIANTS[variant] : variant,
    TimeControl: initial && `${initial}+${textAt(game, 'clock', 'increment') ?? 0}`,
    ECO: textAt(game, 'opening', 'eco'),
    Opening: textAt(game, 'opening', 'name'),
    FEN: (textAt(game, 'initialFen') ?? (game.players ? undefined : textAt(game, 'fen')))?.replace('startpos', ''),
  };
}

/** The score and the clock that Lichess lists for a ply, as a comment. */
function lichessComment(game: JsonObject, ply: number): string {
  const [cp, mate] = ['eval', 'mate'].map((key) => valueAt(game, 'analysis', ply, key));
  const centiseconds = valueAt(game, 'clocks', ply);
  const commands = [];
  if (typeof cp === 'number') commands.push(makeEval({ cp }));
  else if (typeof mate === 'number' && mate !== 0) commands.push(makeEval({ mate }));
  if (typeof centiseconds === 'number') {
    const seconds = Math.round(centiseconds / 100);
    const parts = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, '0'));
    commands.push(`[%clk ${Math.floor(seconds / 3600)}:${parts.join(':')}]`);
  }
  return commands.length > 0 ? ` {${commands.join(' ')}}` : '';
}

/** Unless asked for PGN, Lichess gives a game's moves in one field and what its tags would say in others. */
function lichessPgn(game: JsonObject, moves: string): string {
  const tags = Object.entries(lichessTags(game)).flatMap(([name, value]) => (value ? makeTag(name, value) : []));
  const movetext = (moves.match(/\S+/g) ?? []).map((move, ply) => move + lichessComment(game, ply));
  return `${tags.join('\n')}\n\n${movetext.join(' ')} ${lichessResult(game)}\n`;
}

const FIELDS_OF_A_GAME = [['pgn'], ['rules', 'white'], ['players', 'status']];
const STARTS_AS_PGN = /^\s*(?:\[\w+ \\?"|1\. ?[a-hN][a-h1-8] ?\S)/;

function movesOf({ moves }: JsonObject): string | undefined {
  if (typeof moves === 'string') return moves;
  return Array.isArray(moves) && moves.length > 0 && moves.every((move) => typeof move === 'string')
    ? moves.join(' ')
    : undefined;
}

/** The PGN of each game in a JSON value, at any depth. A game that comes without its moves is `undefined`. */
export function* gamesInJson(root: unknown): Generator<string | undefined> {
  const pending = [root];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === 'string' && STARTS_AS_PGN.test(value)) yield value;
    if (!isObject(value)) continue;
    const pgn = value.pgn ?? value.PGN;
    const moves = movesOf(value);
    if (typeof pgn === 'string' && pgn.trim()) yield pgn;
    else if (moves !== undefined) yield lichessPgn(value, moves);
    else if (FIELDS_OF_A_GAME.some((fields) => fields.every((field) => field in value))) yield undefined;
    else for (const inner of Object.values(value).reverse()) pending.push(inner);
  }
}
