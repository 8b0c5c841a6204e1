// What `report` and `review` print: each game as soon as it is ready, and then the totals.

import { describeBadMove, type Objection } from '../../analysis/findings';
import { figuresResult, gameResult } from '../../analysis/json/game';
import type { GameReport, MoveReport } from '../../analysis/report';
import { glyphOf } from '../../analysis/report';
import { describePlayer, numberedMove, summaryOf } from '../../analysis/summary';
import { type Total, Totals } from '../../analysis/totals';
import { type Color, sideName } from '../../chess/piece';
import { makeScore } from '../../chess/score';
import { displayName } from '../../node/files/input';
import type { Output } from '../../node/files/output';
import type { Game } from '../../pgn/game';
import { titleOf } from '../../pgn/title';
import { knownTag } from '../../pgn/tree';
import { counted, excerpt } from '../../text/words';
import { printable } from './exit';

export interface ReportedGame {
  readonly file: string;
  /** Its place among the games of its file, from 1, and its line there. */
  readonly number: number;
  readonly line: number;
  readonly game: Game;
  readonly report: GameReport;
  /** Those that were asked about. */
  readonly sides: readonly Color[];
  readonly objections?: readonly Objection[];
}

/** A tournament has hundreds. JSON lists them all. */
const MOST_PLAYERS_LISTED = 10;

export class ReportPrinter {
  private readonly totals = new Totals();
  private count = 0;

  constructor(
    private readonly output: Output,
    private readonly form: { readonly json?: boolean; readonly player?: string; readonly files: readonly string[] },
  ) {}

  print(reported: ReportedGame): Promise<void> {
    const { game, report, sides } = reported;
    this.totals.add(sides.map((color) => ({ ...report[color], name: nameOf(game, color) })));
    const isFirst = ++this.count === 1;
    if (this.form.json) return this.write(`${isFirst ? '{"games":[' : ','}\n${JSON.stringify(gameJson(reported))}`);
    return this.write(`${gameText(reported, this.form.files.length > 1)}\n`);
  }

  async finish(): Promise<void> {
    const { json, player, files } = this.form;
    const { overall, players } = this.totals;
    if (this.count === 0) {
      const where = files.length === 1 ? displayName(files[0] as string) : 'these files';
      console.error(`plyline: There is no game${player === undefined ? '' : ` of "${player}"`} in ${where}.`);
      if (json) await this.write('{"games":[\n]}\n');
    } else if (json) {
      const totals = {
        ...totalJson(overall),
        players: players.map((each) => ({ name: each.name, ...totalJson(each) })),
      };
      await this.write(`\n],"totals":${JSON.stringify(totals)}}\n`);
    } else await this.write(totalsText(overall, players));
  }

  private write(text: string): Promise<void> {
    return this.output.write(Buffer.from(printable(text)));
  }
}

const nameOf = (game: Game, color: Color): string | undefined => knownTag(game, sideName(color));

export function gameText(
  { file, number, line, game, report, sides, objections = [] }: ReportedGame,
  namesFile: boolean,
): string {
  const only = sides.length === 1 ? sides[0] : undefined;
  const moves = report.moves.filter(({ color, verdict, praise }) => (verdict ?? praise) && sides.includes(color));
  const legend = report.isEngineMatch ? ["The scores are the mover's own, and then the other engine's."] : [];
  const rows = [
    ...summaryOf(game, report, only),
    ...legend,
    ...moves.map((move) => `  ${moveText(game, report, move)}`),
    ...objections.map((each) => `${displayName(file)}:${each.line}:${each.column}: ${each.message}`),
  ];
  const { name, detail } = titleOf(game);
  const heading = `${namesFile ? `${displayName(file)}: game` : 'Game'} ${number}, line ${line}: ${name}`;
  return `${heading}${detail && ` · ${detail}`}\n${rows.map((row) => `  ${row}\n`).join('')}`;
}

function moveText(game: Game, { source, isEngineMatch }: GameReport, move: MoveReport): string {
  const { node, verdict, praise, score, rivalScore } = move;
  const played = numberedMove(game, node) + (glyphOf(move)?.symbol ?? '');
  const scores = (isEngineMatch ? [score, rivalScore] : [score]).map((each) =>
    (each ? makeScore(each) : '').padStart(7),
  );
  const words = verdict
    ? (source === 'search' && describeBadMove(node.before, move, game.letters)) || verdict
    : praise?.text;
  return `${played.padEnd(16)}${scores.join(' ')}  ${words}`;
}

function totalsText(overall: Total, players: readonly (Total & { readonly name: string })[]): string {
  const row = (total: Total): string => `${counted(total.games, 'game')}, ${describePlayer(total)}.`;
  const listed = overall.games > 1 && players.length > 1 ? players.slice(0, MOST_PLAYERS_LISTED) : [];
  const rest = listed.length > 0 ? players.length - listed.length : 0;
  const rows = [
    `Totals${players.length === 1 && players[0]?.games === overall.games ? ` for ${excerpt(players[0].name)}` : ''}: ${row(overall)}`,
    ...listed.map((player) => `  ${excerpt(player.name)}: ${row(player)}`),
    ...(rest > 0 ? [`  And ${counted(rest, 'more player')}, whom --player or --json shows.`] : []),
  ];
  return `${rows.join('\n')}\n`;
}

const totalJson = (total: Total): object => ({ games: total.games, ...figuresResult(total) });

function gameJson({ file, line, game, report, sides, objections }: ReportedGame): object {
  return { file: displayName(file), line, ...gameResult(game, report, sides), objections };
}
