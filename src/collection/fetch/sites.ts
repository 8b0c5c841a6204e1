// What to ask each site for.

import { DAY_MS } from '../date';
import type { Period } from './coverage';
import { type Connection, download, FetchError } from './request';
import type { Sites, Source } from './source';

export interface Request {
  /** `resumeAt` is the time of the last game that came before a cut. */
  address(resumeAt?: number): string;
  /** Of a month's archive, such as `2024-06`. */
  readonly month?: string;
  /** The time up to which nothing is missing once a game that began at `time` has come. */
  reach(time: number): number;
}

/** Lichess takes no earlier time. */
const LICHESS_EPOCH = 1_356_998_400_070;
const LICHESS_VARIANTS = 'chess960,crazyhouse,antichess,atomic,horde,kingOfTheHill,racingKings,threeCheck';

export function addressOf({ kind, name }: Source, sites: Sites): string {
  if (kind === 'study') return `${sites.lichess}/api/study/${name}.pgn`;
  if (kind === 'lichess') return `${sites.lichess}/api/games/user/${name.toLowerCase()}`;
  return `${sites.chessCom}/pub/player/${name.toLowerCase()}/games`;
}

function lichessRequests(base: string, wanted: Period, covered: Period | undefined): Request[] {
  const request = (from: number, to: number, filter = ''): Request[] => {
    const address = (resumeAt = from): string => {
      const since = resumeAt > LICHESS_EPOCH ? `&since=${resumeAt}` : '';
      const until = to < Infinity ? `&until=${Math.max(to, LICHESS_EPOCH)}` : '';
      return `${base}?sort=dateAsc&clocks=true&evals=true&opening=true${filter}${since}${until}`;
    };
    // A game with a clock that is still going on began less than a day before the newest.
    return from < to ? [{ address, reach: (time) => time - DAY_MS }] : [];
  };
  const [from, to] = [Math.max(wanted.from, covered?.from ?? 0), Math.min(wanted.to, covered?.to ?? 0)];
  if (from >= to) return request(wanted.from, wanted.to);
  // The site goes by when a game began, and one by correspondence may have ended since. It files those of a variant
  // under that variant.
  const late = ['correspondence', LICHESS_VARIANTS].flatMap((kind) => request(from, to, `&perfType=${kind}`));
  return [...request(wanted.from, from), ...late, ...request(to, wanted.to)];
}

async function monthsOf(base: string, connection: Connection): Promise<string[]> {
  let json = '';
  for await (const text of download(`${base}/archives`, 'application/json', connection)) json += text;
  try {
    const { archives } = JSON.parse(json) as { archives: string[] };
    // Only the month is taken from each address, so that an answer cannot send us elsewhere.
    return archives.flatMap((address) => /\/(\d{4})\/(\d\d)\/?$/.exec(address)?.slice(1).join('-') ?? []).sort();
  } catch {
    throw new FetchError(`${connection.site} sent something that is not a list of months. Try again later.`);
  }
}

/** Its archives go by when a game ended, so an old one never gains a game. */
function monthRequests(base: string, months: string[], wanted: Period, covered: Period | undefined): Request[] {
  return months.flatMap((month) => {
    const [year = 0, number = 0] = month.split('-').map(Number);
    const [start, end] = [Date.UTC(year, number - 1), Date.UTC(year, number)];
    const [from, to] = [Math.max(start, wanted.from), Math.min(end, wanted.to)];
    if (from >= to || (covered && covered.from <= from && to <= covered.to)) return [];
    // What the site sends may be a day old.
    const reach = (time: number): number => Math.max(start, time) - 2 * DAY_MS;
    return { month, address: () => `${base}/${month.replace('-', '/')}/pgn`, reach };
  });
}

/** In the order of time, to be made one after another. */
export async function requestsFor(
  source: Source,
  base: string,
  periods: { wanted: Period; covered?: Period },
  connection: Connection,
): Promise<Request[]> {
  const { wanted, covered } = periods;
  if (source.kind === 'study') return [{ address: () => base, reach: () => 0 }];
  if (source.kind === 'lichess') return lichessRequests(base, wanted, covered);
  return monthRequests(base, await monthsOf(base, connection), wanted, covered);
}
