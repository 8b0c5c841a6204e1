import type { Score } from '../../chess/score';
import { wordsOf } from './option';

/** An `info` line. Its score is from the mover's side, as on the wire. */
export interface Info {
  depth?: number;
  multipv?: number;
  nodes?: number;
  time?: number;
  score?: Score;
  /** The score is only a lower or an upper bound. */
  isBound?: boolean;
  pv?: string[];
}

const UCI_MOVE = /^[a-h][1-8][a-h][1-8][nbrq]?$/i;

/** Fields may come in any order, and unknown ones are skipped, as the protocol asks. */
export function parseInfo(line: string): Info | undefined {
  const words = wordsOf(line);
  if (words[0] !== 'info') return undefined;
  const info: Info = {};
  for (let at = 1; at < words.length && words[at] !== 'string'; at++) {
    const word = words[at];
    const value = Number(words[at + 1]);
    if (word === 'lowerbound' || word === 'upperbound') info.isBound = true;
    else if (word === 'pv') {
      info.pv = [];
      while (UCI_MOVE.test(words[at + 1] ?? '')) info.pv.push(words[++at] ?? '');
    } else if (!Number.isSafeInteger(value)) continue;
    else if (word === 'depth' || word === 'multipv' || word === 'nodes' || word === 'time') info[word] = value;
    else if (word === 'cp') info.score = { cp: value };
    else if (word === 'mate' && value !== 0) info.score = { mate: value };
  }
  return info;
}

export function makeInfo({ depth, multipv, score, nodes, time, pv }: Info): string {
  const fields = {
    depth,
    multipv,
    score: score && ('mate' in score ? `mate ${score.mate}` : `cp ${score.cp}`),
    nodes,
    nps: nodes === undefined || time === undefined ? undefined : Math.round((nodes * 1000) / Math.max(1, time)),
    time,
    pv: pv?.join(' '),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '');
  return ['info', ...given.flat()].join(' ');
}
