import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface SiteGame {
  readonly id: string;
  /** When it began, such as `2024-06-01T10:00:00`. */
  readonly at: string;
  readonly kind?: string;
}

const dotted = (at: string) => at.slice(0, 10).replaceAll('-', '.');

export function pgnOf({ id, at }: SiteGame, site = 'lichess'): string {
  const address =
    site === 'lichess' ? `[Site "https://lichess.org/${id}"]` : `[Link "https://www.chess.com/game/live/${id}"]`;
  const moves = '1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0';
  return `[Event "Rated game"]\n${address}\n[Date "${dotted(at)}"]\n[White "Zoë"]\n[Black "Ann_1"]\n[Result "1-0"]\n[UTCDate "${dotted(at)}"]\n[UTCTime "${at.slice(11)}"]\n\n${moves}\n`;
}

/** Lichess and chess.com on loopback, as their documents describe them. The one player is Ann_1. */
export class StandInSites {
  games: SiteGame[] = [];
  study = '';
  /** Each answers one request in the site's place, and is given the true answer. */
  faults: ((response: ServerResponse, body: string) => void)[] = [];
  requests: IncomingMessage[] = [];
  gamesSent = 0;
  private readonly server = createServer((request, response) => this.answer(request, response));

  async start(): Promise<string> {
    // As a proxy, it answers what comes through a tunnel itself.
    this.server.on('connect', (_, socket) => {
      socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      this.server.emit('connection', socket);
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    this.requests.push(request);
    const body = this.bodyFor(new URL(request.url, 'http://127.0.0.1'));
    const fault = this.faults.shift();
    if (fault) fault(response, body);
    else response.writeHead(body === undefined ? 404 : 200).end(body ?? '{"error":"Not found"}');
  }

  private bodyFor({ pathname, searchParams: query }: URL): string | undefined {
    const listed = (games: SiteGame[], site: string) => {
      this.gamesSent += games.length;
      return games.map((game) => `${pgnOf(game, site)}\n\n`).join('');
    };
    const sorted = this.games.toSorted((one, other) => one.at.localeCompare(other.at));
    if (pathname === '/api/study/abcd1234.pgn') return this.study;
    if (pathname === '/api/games/user/ann_1') {
      const games = sorted.filter(({ at, kind = 'blitz' }) => {
        const time = Date.parse(`${at}Z`);
        const isInTime = time >= Number(query.get('since')) && time < Number(query.get('until') ?? Infinity);
        return isInTime && (query.get('perfType') ?? kind).split(',').includes(kind);
      });
      return listed(query.get('sort') === 'dateAsc' ? games : games.reverse(), 'lichess');
    }
    const [, rest] = pathname.split('/pub/player/ann_1/games/');
    const monthOf = ({ at }: SiteGame) => at.slice(0, 7).replace('-', '/');
    if (rest === 'archives') {
      const months = new Set(['2023/12', ...sorted.map(monthOf)]);
      return JSON.stringify({ archives: [...months].map((month) => `/pub/player/ann_1/games/${month}`) });
    }
    return (
      rest &&
      listed(
        sorted.filter((game) => rest === `${monthOf(game)}/pgn`),
        'chess.com',
      )
    );
  }
}
