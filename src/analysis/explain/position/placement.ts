import { opposite, type Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, rankOf, SQUARES, type Square } from '../../../chess/square';
import { rankFor, squaresOf, targetsOf } from '../geometry';
import type { Step } from '../step';
import type { Fact } from './fact';
import { featuresOf } from './features';
import { ahead, filesApart, hasPawnOnFile, isHole, isOpenFile, passedPawnsOf, pawnsOf } from './pawns';
import { cutsOffKing, isMinor, isOutpost, ringOf, undevelopedOf } from './pieces';

export type Placement =
  | Fact<'doubled-rooks' | 'rook-behind-pawn' | 'cuts-off-king' | 'blockade'>
  | Fact<'development' | 'takes-outpost' | 'heads-for-outpost' | 'centralization', { role: Role }>
  | Fact<'rook-to-seventh' | 'regrouping' | 'invasion' | 'rerouting', { role: Role }>
  | Fact<'takes-file', { isOpen: boolean; isContested: boolean }>
  | Fact<'takes-diagonal', { ends: readonly [Square, Square] }>;

type Detector = (step: Step, rest: readonly Step[]) => Placement[];

/** The safe squares that a piece must gain to count as freed. */
export const LEAST_SCOPE_GAIN = 3;

const rooks: Detector = ({ after, mover: side, from, to, role }) => {
  const fact = { side, squares: [to] } as const;
  if (role === 'queen') {
    const isPrey = (square: Square): boolean =>
      rankFor(side, square) === 6 && after.pieceAt(square)?.color === opposite(side);
    if (rankFor(side, to) === 6 && rankFor(side, from) < 6 && !after.inCheck && after.attacksFrom(to).some(isPrey))
      return [{ kind: 'rook-to-seventh', ...fact, role }];
    const takesFile =
      rankOf(from) === rankOf(to) && rankFor(side, to) < 3 && isOpenFile(after, to) && !isOpenFile(after, from);
    return takesFile ? [{ kind: 'takes-file', ...fact, isOpen: true, isContested: false }] : [];
  }
  if (role !== 'rook') return [];
  const found: Placement[] = [];
  const isRook = (square: Square, color = side): boolean => squaresOf(after, color, 'rook').includes(square);
  const onFile = after.attacksFrom(to).filter((square) => filesApart(square, to) === 0);
  if (rankOf(from) !== rankOf(to)) {
    const reaches = featuresOf(after, side).some(
      ({ kind, squares }) => kind === 'seventh-rank' && squares.includes(to),
    );
    return reaches ? [{ kind: 'rook-to-seventh', ...fact, role }] : [];
  }
  if (cutsOffKing(after, side, to))
    found.push({ kind: 'cuts-off-king', side, squares: [to, after.kingSquare(opposite(side))] });
  for (const color of [side, opposite(side)]) {
    const pawn = passedPawnsOf(after, color).find(
      (each) => onFile.includes(each) && rankFor(color, each) > Math.max(2, rankFor(color, to)),
    );
    if (pawn !== undefined) found.push({ kind: 'rook-behind-pawn', side, squares: [pawn], arrows: [[to, pawn]] });
  }
  if (hasPawnOnFile(after, side, to) || pawnsOf(after, side).length + pawnsOf(after, opposite(side)).length < 6)
    return found;
  if (onFile.some((square) => isRook(square))) return [...found, { kind: 'doubled-rooks', ...fact }];
  const isContested = onFile.some((square) => isRook(square, opposite(side)));
  return [...found, { kind: 'takes-file', ...fact, isOpen: isOpenFile(after, to), isContested }];
};

/** The ends of the diagonal through `square` on which a bishop there sees most, if it sees far. */
function longDiagonal(position: Position, square: Square, from: Square): readonly [Square, Square] | undefined {
  for (const slope of [1, -1]) {
    const isOn = (other: Square): boolean =>
      rankOf(other) - rankOf(square) === slope * (fileOf(other) - fileOf(square));
    const diagonal = SQUARES.filter(isOn).sort((a, b) => fileOf(a) - fileOf(b));
    const [first, last] = [diagonal[0], diagonal.at(-1)];
    const isClear = position.attacksFrom(square).filter(isOn).length >= 4;
    if (!isOn(from) && isClear && diagonal.length >= 6 && first !== undefined && last !== undefined)
      return [first, last];
  }
  return undefined;
}

const placings: Detector = ({ before, after, mover: side, from, to, role }, rest) => {
  if (role === 'pawn') return [];
  const fact = { side, squares: [to], role } as const;
  const found: Placement[] = [];
  const stopped = passedPawnsOf(after, opposite(side)).find((pawn) => ahead(opposite(side), pawn) === to);
  if (stopped !== undefined) found.push({ kind: 'blockade', side, squares: [stopped] });
  if (role === 'king') return found;
  if (isMinor(role) && isOutpost(after, side, to)) found.push({ kind: 'takes-outpost', ...fact });
  if (undevelopedOf(before, side).includes(from)) found.push({ kind: 'development', ...fact });
  const onward = rest.find((step) => step.from === to || step.to === to);
  const goal = onward?.mover === side && !onward.captured && onward.to !== from ? onward.to : undefined;
  if (role === 'knight' && goal !== undefined && !isOutpost(after, side, to)) {
    const route = { side, squares: [goal], arrows: [[to, goal]], role } as const;
    if (isOutpost(after, side, goal)) found.push({ kind: 'heads-for-outpost', ...route });
    else if (ringOf(goal) <= 1 && rankFor(side, goal) >= 3 && ringOf(to) > 0)
      found.push({ kind: 'regrouping', ...route });
  }
  const isChased = rest.some((later) => later.mover !== side && targetsOf(later.after, later.to).includes(to));
  if (
    goal !== undefined &&
    isMinor(role) &&
    ringOf(goal) < 3 &&
    !isChased &&
    !onward?.before.inCheck &&
    rest.slice(0, 4).some((later) => later === onward)
  )
    found.push({ kind: 'rerouting', side, squares: [goal], arrows: [[to, goal]], role });
  const ends = role === 'bishop' ? longDiagonal(after, to, from) : undefined;
  if (ends) found.push({ kind: 'takes-diagonal', side, squares: [to], ends });
  const isEntry =
    rankFor(side, to) >= 4 && rankFor(side, from) < rankFor(side, to) && isHole(after, opposite(side), to);
  if (isEntry && pawnsOf(after, opposite(side)).length >= 4 && !after.inCheck)
    found.push({ kind: 'invasion', ...fact });
  const isCentral = ringOf(to) === 0 || (ringOf(to) === 1 && role === 'knight' && ringOf(from) === 3);
  if (isCentral && ringOf(from) > 0) found.push({ kind: 'centralization', ...fact });
  return found;
};

/** `rest` is the play after the move, from the reply on. */
export const placementsOf: Detector = (step, rest) => [...rooks(step, rest), ...placings(step, rest)];
