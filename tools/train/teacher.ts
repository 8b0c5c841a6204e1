// Stockfish as the source of labels. Starting a search costs far more than a search of one ply, so each question
// asks for several lines: every line ends on a quiet position, and its score is that position's evaluation.

import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, readSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

const LINES = 6;
const POLL_MS = 8;
const LINE = /score (cp|mate) (-?\d+) .* pv (.*)/g;

export interface TeacherLine {
  /** For the side to move at the root. Absent for a mate. */
  readonly score?: number;
  readonly moves: readonly string[];
}

export interface Question {
  readonly fen: string;
  /** Only these moves, if given. */
  readonly moves?: readonly string[];
}

function parseAnswer(text: string): TeacherLine[] {
  return Array.from(text.matchAll(LINE), ([, unit, value, moves = '']) => ({
    score: unit === 'cp' ? Number(value) : undefined,
    moves: moves.split(' '),
  }));
}

export class Teacher {
  private readonly process: ChildProcess;
  private readonly output: number;
  private readonly buffer = Buffer.alloc(1 << 20);

  /** Stockfish writes to a scratch file. Through a pipe each line would wake this process, which is a third slower. */
  constructor(
    path: string,
    private readonly scratch: string,
  ) {
    const sink = openSync(scratch, 'w');
    this.process = spawn(path, { stdio: ['pipe', sink, 'inherit'] });
    closeSync(sink);
    this.output = openSync(scratch, 'r');
    this.process.stdin?.write(`setoption name MultiPV value ${LINES}\nsetoption name Hash value 1\n`);
  }

  /** All questions are sent at once, which spares a round trip for each. */
  async ask(questions: readonly Question[]): Promise<TeacherLine[][]> {
    const commands = questions.map(
      ({ fen, moves }) => `position fen ${fen}\ngo depth 1${moves ? ` searchmoves ${moves.join(' ')}` : ''}\n`,
    );
    this.process.stdin?.write(commands.join(''));
    const answers: TeacherLine[][] = [];
    let rest = '';
    while (answers.length < questions.length) {
      await setTimeout(POLL_MS);
      if (this.process.exitCode !== null || this.process.signalCode) throw new Error('Stockfish ended early.');
      const parts = (rest + this.buffer.toString('latin1', 0, readSync(this.output, this.buffer))).split('bestmove');
      rest = parts.pop() ?? '';
      answers.push(...parts.map(parseAnswer));
    }
    return answers;
  }

  close(): void {
    this.process.stdin?.end();
    closeSync(this.output);
    rmSync(this.scratch);
  }
}
