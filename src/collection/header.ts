import { knownValue } from '../analysis/players';
import type { Game, Result } from '../pgn/game';
import { parseResult } from '../pgn/result';
import { tagValue } from '../pgn/tree';
import { hashOf } from '../text/hash';
import { parseDate } from './date';

/** What filters and lists of games need from a game's tags. The unknown is `''` or 0. */
export interface GameHeader {
  readonly white: string;
  readonly black: string;
  readonly whiteElo: number;
  readonly blackElo: number;
  readonly result: Result;
  readonly event: string;
  /** As much as is known: `1924`, `1924-03` or `1924-03-16`. */
  readonly date: string;
  readonly eco: string;
  /** In the words of the game's own tags. */
  readonly opening: string;
}

/** What tells a game from another of the same players, day and moves. The unknown is 0. */
export interface Occasion {
  /** A hash of a server's id for it. */
  readonly id: number;
  /** The second of the day in UTC, from 1. */
  readonly startTime: number;
  /** The second of its quarter of an hour, from 1, which is the same in every time zone. */
  readonly endTime: number;
  /** A puzzle, or a tree of merged games: it was made from games, and is none. */
  readonly isDerived: boolean;
}

/** Names the game that a puzzle came from. A puzzle keeps its players' names, and is no game of theirs. */
export const PUZZLE_TAG = 'PuzzleFrom';

/** Counts the games that a tree was merged from. */
export const TREE_TAG = 'MergedGames';

/** Every tag that `makeHeader` asks for. */
export const HEADER_TAGS = [
  ...['white', 'black', 'whiteelo', 'blackelo', 'result', 'event'],
  ...['date', 'utcdate', 'eco', 'opening', 'variation'],
  ...['site', 'link', 'gameid', 'utctime', 'endtime', 'puzzlefrom', 'mergedgames'],
] as const;

export type HeaderTag = (typeof HEADER_TAGS)[number];

const MAX_ELO = 9999;
const LICHESS_GAME = /lichess\.org\/(\w{8})(?:\w{4})?(?:\/(?:white|black))?(?:[?#]|$)/;
const CHESS_COM_GAME = /chess\.com\/\D*game\D*(\d+)/;
/** There the time is that of the chapter's making. */
const LICHESS_CHAPTER = /lichess\.org\/(?:study|broadcast)\//;
const TIME = /(\d\d?):(\d\d):(\d\d)/;

const parseElo = (value = ''): number => Math.max(0, Math.min(Number.parseInt(value, 10) || 0, MAX_ELO));

function idOf(site: string, link: string, gameId: string): number {
  const inAddress = (text: string): string | undefined =>
    text.includes('/') ? (LICHESS_GAME.exec(text) ?? CHESS_COM_GAME.exec(text))?.[1] : undefined;
  // A game that was imported into Lichess keeps the link to where it was played. ChessBase numbers each copy anew.
  const id = inAddress(link) ?? inAddress(site) ?? (/^\d{15,}$/.test(gameId) ? '' : gameId);
  return id ? hashOf(id) || 1 : 0;
}

function secondOf(time: string | undefined, period: number): number {
  const parts = time && TIME.exec(time);
  return parts ? 1 + ((3600 * Number(parts[1]) + 60 * Number(parts[2]) + Number(parts[3])) % period) : 0;
}

function dateOf(local: string, universal: string): string {
  const date = parseDate(local);
  const fuller = date.length < 10 ? parseDate(universal) : '';
  return fuller.startsWith(date) ? fuller : date;
}

/** `marker` is the result after the moves, which counts where the tag gives none. */
export function makeHeader(tag: (name: HeaderTag) => string | undefined, marker: Result = '*'): GameHeader & Occasion {
  const known = (name: HeaderTag): string => knownValue(tag(name));
  const site = known('site');
  const result = parseResult(known('result')) ?? '*';
  const [opening, variation] = [known('opening'), known('variation')];
  return {
    white: known('white'),
    black: known('black'),
    whiteElo: parseElo(tag('whiteelo')),
    blackElo: parseElo(tag('blackelo')),
    result: result === '*' ? marker : result,
    event: known('event'),
    date: dateOf(known('date'), known('utcdate')),
    eco: /^[A-E]\d\d/i.exec(known('eco'))?.[0].toUpperCase() ?? '',
    opening: opening && variation ? `${opening}: ${variation}` : opening || variation,
    id: idOf(site, known('link'), known('gameid')),
    startTime: LICHESS_CHAPTER.test(site) ? 0 : secondOf(tag('utctime'), 86_400),
    endTime: secondOf(tag('endtime'), 900),
    isDerived: (tag('puzzlefrom') ?? tag('mergedgames')) !== undefined,
  };
}

export const headerOf = (game: Game): GameHeader & Occasion =>
  makeHeader((name) => tagValue(game, name), game.result?.value);
