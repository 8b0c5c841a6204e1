// Games inside JSON, as the APIs of Lichess and chess.com give them.

import { makeEval } from '../commands';
import { makeTags } from '../lex/tag';
import { parseTags } from '../read/parse';
import { parseResult } from '../result';
import { findTag } from '../tree';

type JsonObject = Readonly<Record<string, unknown>>;

type Tags = Readonly<Record<string, string | undefined>>;

const isObject = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null;

function valueAt(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = valueAt(value, ...path);
  return typeof found === 'string' || typeof found === 'number' ? String(found).replace(/\s+/g, ' ') : undefined;
}

const VARIANTS: Readonly<Record<string, string>> = { standard: '', fromPosition: '', chess960: 'Chess960' };

/** Lichess's statuses, and how its own PGN words each. */
const TERMINATIONS = new Map(
  Object.entries({
    Normal: ['mate', 'resign', 'draw', 'stalemate', 'insufficientMaterialClaim', 'variantEnd'],
    'Time forfeit': ['outoftime', 'timeout'],
    Abandoned: ['aborted', 'noStart'],
    'Rules infraction': ['cheat'],
    Unterminated: ['created', 'started'],
  }).flatMap(([words, statuses]) => statuses.map((status) => [status, words] as const)),
);
/** With no winner, Lichess means a draw by these. Another program's "finished" says nothing. */
const DRAWS = ['draw', 'stalemate', 'insufficientMaterialClaim', 'outoftime', 'timeout'];

/** The result that `winner` and `status` imply. */
function impliedResult(game: JsonObject): string | undefined {
  const winner = textAt(game, 'winner')?.trim().toLowerCase();
  if (winner === 'white' || winner === 'black') return winner === 'white' ? '1-0' : '0-1';
  const status = textAt(game, 'status') ?? '';
  const isDraw = /^(?:draw|stalemate)$/.test(status) || (game.players && DRAWS.includes(status));
  return winner === 'draw' || (!winner && isDraw) ? '1/2-1/2' : undefined;
}

function lichessTags(game: JsonObject): Tags {
  const player = (color: string): string | undefined => {
    const level = textAt(game, 'players', color, 'aiLevel');
    const name = textAt(game, 'players', color, 'user', 'name') ?? textAt(game, 'players', color, 'name');
    return (
      name ?? (level && `lichess AI level ${level}`) ?? textAt(game, color, 'name') ?? textAt(game, color, 'username')
    );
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
    Result: impliedResult(game),
    UTCTime: created.slice(11, 19),
    WhiteElo: textAt(game, 'players', 'white', 'rating') ?? textAt(game, 'white', 'rating'),
    BlackElo: textAt(game, 'players', 'black', 'rating') ?? textAt(game, 'black', 'rating'),
    WhiteTitle: textAt(game, 'players', 'white', 'user', 'title'),
    BlackTitle: textAt(game, 'players', 'black', 'user', 'title'),
    Variant: Object.hasOwn(VARIANTS, variant) ? VARIANTS[variant] : variant,
    TimeControl: initial && `${initial}+${textAt(game, 'clock', 'increment') ?? 0}`,
    ECO: textAt(game, 'opening', 'eco'),
    Opening: textAt(game, 'opening', 'name'),
    Termination: TERMINATIONS.get(textAt(game, 'status') ?? ''),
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

const WELL_KNOWN = 'Event Site Date Round White Black Result WhiteElo BlackElo TimeControl Termination Annotator';
const TAG_NAMES = new Map(`${WELL_KNOWN} ECO Opening Variant FEN`.split(' ').map((name) => [name.toLowerCase(), name]));
/** Fields that become something else than a tag of their own name. */
const NO_TAG = /^(?:pgn|moves|winner|variant|fen|initialFen)$/;

/** The fields that name a tag, also inside `headers` or `tags`. With `takesAll`, any other with a plain value too. */
function tagFields(game: JsonObject, takesAll: boolean): Tags {
  const inner = [game.headers, game.tags].filter((each) => isObject(each) && !Array.isArray(each)) as JsonObject[];
  const tags: Record<string, string> = {};
  for (const owner of [game, ...inner]) {
    for (const [key, value] of Object.entries(owner)) {
      if (isObject(value) || value === null || /^(?:pgn|moves)$/i.test(key) || (owner === game && NO_TAG.test(key)))
        continue;
      const known = TAG_NAMES.get(key.toLowerCase().replace(/[\s_-]/g, ''));
      const name = known ?? key.replace(/(?:^|[\W_]+)(\w?)/g, (_, letter: string) => letter.toUpperCase());
      const isTag = takesAll || owner !== game || /^[A-Z]/.test(key) || (known && WELL_KNOWN.includes(known));
      const text = String(value).replace(/\s+/g, ' ');
      if (isTag && /^[A-Z]/.test(name))
        tags[name] = name === 'Date' ? text.replace(/^(\d{4})-(\d\d)-(\d\d)$/, '$1.$2.$3') : text;
    }
  }
  return tags;
}

/** The fields beside a game's PGN give the tags that it lacks. */
function withTags(pgn: string, fields: Tags): string {
  const own = parseTags(pgn);
  const lacking = Object.entries(fields).filter(([name]) => !findTag(own, name));
  const [head, tail] = [pgn.slice(0, own.at(-1)?.end ?? 0), pgn.slice(own.at(-1)?.end ?? 0)];
  return lacking.length > 0 ? `${head}\n${makeTags(Object.fromEntries(lacking))}${tail}` : pgn;
}

/** Unless asked for PGN, Lichess gives a game's moves in one field and what its tags would say in others. So do many. */
function pgnOfFields(game: JsonObject, moves: string, inherited: Tags): string {
  const implied = Object.entries(lichessTags(game)).filter(([, value]) => value);
  const tags = { ...inherited, ...Object.fromEntries(implied), ...tagFields(game, !game.players) };
  let ply = 0;
  const movetext = game.players ? moves.replace(/\S+/g, (move) => move + lichessComment(game, ply++)) : moves;
  // Where `result` and `winner` disagree, the reader says so.
  const result = impliedResult(game) ?? '';
  const marker = parseResult(/\S*$/.exec(moves.trim().slice(-9))?.[0] ?? '') ? '' : result;
  return withTags(`${movetext} ${marker}\n`, { Event: '?', ...tags });
}

const FIELDS_OF_A_GAME = [['pgn'], ['rules', 'white'], ['players', 'status']];
const STARTS_AS_PGN = /^\s*(?:\[\w+ \\?"|1\. ?[a-hN][a-h1-8] ?\S)/;

function movesOf(game: JsonObject): string | undefined {
  const moves = game.moves ?? (game.White || game.Result ? game.Moves : undefined);
  if (typeof moves === 'string') return moves;
  return Array.isArray(moves) && moves.length > 0 && moves.every((move) => typeof move === 'string')
    ? moves.join(' ')
    : undefined;
}

/** The PGN of each game in a JSON value, at any depth. A game that comes without its moves is `undefined`. */
export function* gamesInJson(root: unknown): Generator<string | undefined> {
  const pending: [value: unknown, inherited: Tags][] = [[root, {}]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, inherited] = next;
    if (typeof value === 'string' && STARTS_AS_PGN.test(value)) yield withTags(value, inherited);
    if (!isObject(value)) continue;
    const pgn = value.pgn ?? value.PGN;
    const moves = movesOf(value);
    const tags = Array.isArray(value) ? inherited : { ...inherited, ...tagFields(value, false) };
    if (typeof pgn === 'string' && pgn.trim()) yield withTags(pgn, tags);
    else if (moves !== undefined) yield pgnOfFields(value, moves, inherited);
    else if (FIELDS_OF_A_GAME.some((fields) => fields.every((field) => field in value))) yield undefined;
    else for (const inner of Object.values(value).reverse()) pending.push([inner, tags]);
  }
}
