import type { Whose } from '../../src/analysis/players';
import type { Color } from '../../src/chess/piece';
import type { Position } from '../../src/chess/position';
import type { Collection, Departure, Exploration, PreparedMove } from '../../src/collection/collection';

/** A collection that explores only when the test answers for it. */
export class ScriptedCollection implements Collection {
  progress: number | undefined;
  readonly questions: { position: Position; whose?: Whose; answer(found: Exploration): void }[] = [];
  readonly sides = new Map<string, Color>();
  found: Departure[] = [];
  preparedMoves: PreparedMove[] = [];
  player?: string;
  change = (): void => {};

  onDidChangeProgress = () => ({ dispose() {} });
  players = async () => [{ name: 'Ann', names: ['Ann'], games: 2 }];
  games = async () => [];
  prepared = async () => this.preparedMoves;
  departures = async () => this.found;
  repertoireSideOf = async (uri: string) => this.sides.get(uri);

  onDidChange(listener: () => void) {
    this.change = listener;
    return { dispose() {} };
  }

  explore(position: Position, whose?: Whose): Promise<Exploration> {
    return new Promise((answer) => this.questions.push({ position, whose, answer }));
  }
}
