// Gets the games of a player or a study that a file lacks.

import type { Folder } from '../../analysis/reviewer/store';
import { parseTags } from '../../pgn/read/parse';
import { counted, listOf } from '../../text/words';
import { DAY_MS, firstDayOf, lastDayOf } from '../date';
import { isInPeriod } from '../filter';
import { type Coverage, joinCoverage, keepCoverage, recallCoverage } from './coverage';
import { type FetchedGame, type HeldGames, originOf } from './held';
import { type Connection, CutError, downloadGames, FetchError, MissingError, pause } from './request';
import { addressOf, type Request, requestsFor } from './sites';
import { type Sites, type Source, siteOf } from './source';

export interface FetchOptions extends Pick<Connection, 'signal' | 'onNotice'> {
  readonly sites: Sites;
  readonly cache: Folder;
  /** As the filters take them. */
  readonly since?: string;
  readonly until?: string;
  readonly onProgress: (message: string) => void;
}

export interface Fetched {
  /** Whole, new, and oldest first. A study's are in its own order. */
  readonly games: readonly FetchedGame[];
  /** Whether the file had some already. */
  readonly hasKnown: boolean;
  /** Why there may be more. */
  readonly failure?: string;
}

/** In a row, with no game between them. */
const MOST_CUTS = 3;
const AFTER_CUT_MS = 500;

class Run {
  readonly games: FetchedGame[] = [];
  readonly ids = new Set<string>();
  /** Nothing that was asked for is missing before this time. */
  reach = 0;
  isRecordable = true;
  hasKnown = false;

  constructor(
    private readonly source: Source,
    private readonly held: HeldGames,
    private readonly options: FetchOptions,
    private readonly connection: Connection,
  ) {}

  async ask(request: Request): Promise<void> {
    let resumeAt: number | undefined;
    for (let cuts = 1; ; cuts++) {
      const before = this.games.length;
      try {
        for await (const text of downloadGames(request.address(resumeAt), this.connection)) {
          resumeAt = this.take(text) ?? resumeAt;
          this.reach = Math.max(this.reach, request.reach(resumeAt ?? 0));
        }
        return;
      } catch (error) {
        if (this.games.length > before) cuts = 1;
        if (!(error instanceof CutError) || cuts === MOST_CUTS || this.options.signal.aborted) throw error;
        await pause(cuts * AFTER_CUT_MS, this.options.signal);
      }
    }
  }

  private take(text: string): number | undefined {
    const origin = originOf(parseTags(text));
    const { id, time, date } = origin;
    if (isInPeriod(date, this.options) === false) return time;
    if (this.held.takes(text, id))
      this.games.push({ ...origin, text, ...(this.source.kind === 'study' && { time: undefined }) });
    else this.hasKnown = true;
    if (id) this.ids.add(id);
    else this.isRecordable = false;
    this.options.onProgress(`${counted(this.games.length, 'new game')}${date ? `, up to ${date}` : ''}`);
    return time;
  }
}

function explain(error: FetchError, source: Source): string {
  if (!(error instanceof MissingError)) return error.message;
  const { kind, name } = source;
  const what = kind === 'study' ? `public study ${name}` : `player named ${name}`;
  return `${siteOf(source)} has no ${what}.${error.message}`;
}

/** It does not throw for what the network or the site does: the games that came before a failure are still good. */
export async function fetchGames(source: Source, held: HeldGames, options: FetchOptions): Promise<Fetched> {
  const { sites, cache, since, until, signal, onNotice } = options;
  const connection = { site: siteOf(source), userAgent: sites.userAgent, signal, onNotice };
  const base = addressOf(source, sites);
  const wanted = {
    from: since ? Date.parse(firstDayOf(since)) : 0,
    to: until ? Date.parse(lastDayOf(until)) + DAY_MS : Infinity,
  };
  const covered = await recallCoverage(cache, base, held);
  const run = new Run(source, held, options, connection);
  const lostMonths: string[] = [];
  let failure: string | undefined;
  try {
    for (const request of await requestsFor(source, base, { wanted, covered }, connection)) {
      await run.ask(request).catch((error) => {
        if (!(error instanceof MissingError && request.month)) throw error;
        lostMonths.push(request.month);
      });
    }
  } catch (error) {
    if (!(error instanceof FetchError)) throw error;
    failure = signal.aborted ? 'Stopped.' : explain(error, source);
  }
  if (lostMonths.length > 0) onNotice(`${connection.site} lists ${listOf(lostMonths)}, but has no games there now.`);
  const firstLost = lostMonths[0] ? Date.parse(lostMonths[0]) : Infinity;
  const fresh: Coverage = { from: wanted.from, to: Math.min(run.reach, wanted.to, firstLost), ids: [...run.ids] };
  // It may be kept before the games are written, as it counts only for a file that has them.
  if (run.isRecordable && fresh.to > fresh.from) await keepCoverage(cache, base, joinCoverage(covered, fresh));
  const games = run.games.toSorted((one, other) => (one.time ?? Infinity) - (other.time ?? Infinity) || 0);
  return { games, hasKnown: run.hasKnown || covered !== undefined, failure };
}

/** What to tell the user, once the games are in the file. */
export function summaryOf(
  { games, hasKnown, failure }: Fetched,
  source: Source,
  file: string,
  isDated: boolean,
): string {
  const noun = source.kind === 'study' ? 'chapter' : 'game';
  const added = `Added ${counted(games.length, noun)} to ${file}.`;
  if (failure)
    return games.length > 0 ? `${failure} ${added} Fetch again for the rest.` : `${failure} Nothing was added.`;
  if (games.length > 0) return added;
  if (hasKnown) return `There is no new ${noun} for ${file}.`;
  const whose = source.kind === 'study' ? 'That study has' : `On ${siteOf(source)}, ${source.name} has`;
  return `${whose} no ${noun}s${isDated ? ' of those dates' : ''}.`;
}
