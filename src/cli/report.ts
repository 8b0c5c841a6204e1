import type { Command } from 'commander';
import { type GameReport, type PlayerReport, reportGame } from '../analysis/report';
import { describeOpening, summaryOf } from '../analysis/summary';
import { VERDICT_GLYPHS } from '../analysis/verdict';
import { makeMoveNumber, makeSan } from '../chess/notation/san';
import { makeScore } from '../chess/score';
import { displayName } from '../node/files/input';
import { readPgnFile } from '../node/files/pgn-file';
import type { Game } from '../pgn/game';
import { parseGame } from '../pgn/read/parse';
import { locateProblems, makeProblemLine } from '../pgn/read/problems';
import { isEmpty } from '../pgn/tree';
import { rewrite } from './options/output';
import { EXIT_BAD_INPUT } from './terminal/exit';

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .description('give verdicts and accuracy from the [%eval] comments in a file, with no search')
    .argument('<FILE>', 'a PGN file')
    .option('--json', "print each game's figures and moves as one JSON value")
    .action(report);
}

function report(file: string, { json }: { json?: boolean }): Promise<void> {
  return rewrite(undefined, async (output) => {
    const print = (text: string): Promise<void> => output.write(Buffer.from(text));
    let count = 0;
    for await (const piece of readPgnFile(file)) {
      const game = parseGame(piece.text);
      if (!piece.isGame || isEmpty(game)) continue;
      for (const problem of locateProblems(game, piece).filter(({ severity }) => severity === 'error')) {
        console.error(makeProblemLine(displayName(file), problem));
        process.exitCode = EXIT_BAD_INPUT;
      }
      const isFirst = ++count === 1;
      if (json) await print(`${isFirst ? '{"games":[' : ','}\n${JSON.stringify(toJson(game, reportGame(game)))}`);
      else await print(`${isFirst ? '' : '\n'}Game ${count}, line ${piece.line}\n${toText(game, reportGame(game))}`);
    }
    if (json) await print(`${count === 0 ? '{"games":[' : ''}\n]}\n`);
    else if (count === 0) console.error(`plyline: There is no game in ${displayName(file)}.`);
  });
}

function toJson(game: Game, { white, black, moves }: GameReport): object {
  const player = ({ accuracy, acpl, counts }: PlayerReport): object => ({
    accuracy: accuracy === undefined ? null : Math.round(accuracy * 10) / 10,
    acpl: acpl === undefined ? null : Math.round(acpl),
    counts,
  });
  return {
    opening: describeOpening(game),
    white: player(white),
    black: player(black),
    moves: moves.map(({ ply, node, score, verdict }) => ({
      ply,
      san: makeSan(node.before, node.move),
      score,
      verdict,
    })),
  };
}

function toText(game: Game, report: GameReport): string {
  const rows = report.moves.flatMap(({ node: { before, move }, score, verdict }) => {
    if (!verdict || !score) return [];
    const played = `${makeMoveNumber(before)} ${makeSan(before, move)}${VERDICT_GLYPHS[verdict].symbol}`;
    return [`  ${played.padEnd(16)}${makeScore(score).padStart(7)}  ${verdict}`];
  });
  return [...summaryOf(game, report), ...rows].map((row) => `  ${row}\n`).join('');
}
