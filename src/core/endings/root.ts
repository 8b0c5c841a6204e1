// What the host asks about the root, for engine/selective/tablebase.ts.

import { BLACK, Color, opposite, WHITE } from '../board/piece';
import { fileOf } from '../board/square';
import { rootNode } from '../search/node';
import { isFortress } from './fortresses';
import { DISTANCES, distanceOffset, solve } from './retrograde';
import { firstMan, isPawn, secondMan, sliceOfBoard, squareOf, storedKing, turnOf } from './slice';
import { probeTables, Result, sectionOf } from './tables';

export function rootResult(): Result {
  return probeTables(rootNode().board);
}

export function isRootFortress(strong: Color): bool {
  return isFortress(rootNode().board, strong);
}

/** Finds the distances of the root's ending, in which the mover must be lost. Returns their size. */
export function solveRoot(countsToClockReset: bool): usize {
  const slice = sliceOfBoard(rootNode().board);
  return solve(firstMan(slice), secondMan(slice), opposite(turnOf(slice)), countsToClockReset);
}

export function distancesAddress(): usize {
  return DISTANCES;
}

/** Equal for roots for which `solveRoot` finds the same distances. */
export function rootEnding(): i32 {
  const slice = sliceOfBoard(rootNode().board);
  return sectionOf(slice) * 4 + (isPawn(firstMan(slice)) ? fileOf(squareOf(firstMan(slice))) : 0);
}

/** Where the root is among those distances. */
export function rootOffset(): usize {
  const board = rootNode().board;
  const slice = sliceOfBoard(board);
  return distanceOffset(
    firstMan(slice),
    secondMan(slice),
    storedKing(slice, board, WHITE),
    storedKing(slice, board, BLACK),
  );
}
