// What "Search to Depth..." asks.
import * as vscode from 'vscode';
import { parseDepth, slowSearchWarning } from '../../board/search/depth-search';
import { parsePositionText } from '../../chess/fen/position-text';
import type { Position } from '../../chess/position';
import { estimateSeconds } from '../../engine/cost';
import type { Algorithm } from '../../engine/engine';
import { MAX_DEPTH } from '../../engine/limits';
import { escapeNotification } from '../../text/escape';

const TITLE = 'Search to Depth';
/** What is offered: the last answer, and before that a depth that takes a second or so. */
const depths: Record<Algorithm, number> = { selective: 18, alphabeta: 5, minimax: 4 };

export async function askPosition(): Promise<string | undefined> {
  return vscode.window.showInputBox({
    title: TITLE,
    prompt: 'There is no position at the cursor. Give a FEN, a link that holds one, or startpos.',
    value: 'startpos',
    ignoreFocusOut: true,
    validateInput: (text) => {
      const read = parsePositionText(text);
      return 'error' in read ? escapeNotification(read.error) : undefined;
    },
  });
}

/** Nothing if the user cancels, or thinks better of a search that would take minutes. */
export async function askDepth(position: Position, algorithm: Algorithm): Promise<number | undefined> {
  const answer = await vscode.window.showInputBox({
    title: TITLE,
    prompt: `How many plies (half-moves) should the ${algorithm} search look ahead?`,
    value: String(depths[algorithm]),
    validateInput: (text) =>
      parseDepth(text) === undefined ? `Give a whole number from 0 to ${MAX_DEPTH}.` : undefined,
  });
  const depth = parseDepth(answer ?? '');
  if (depth === undefined) return undefined;
  depths[algorithm] = depth;
  if (algorithm === 'selective') return depth;
  const message = slowSearchWarning(algorithm, depth, estimateSeconds(position, algorithm, depth));
  if (!message) return depth;
  const detail = 'You can stop it at any time and keep the deepest finished depth.';
  return (await vscode.window.showWarningMessage(message, { modal: true, detail }, 'Search Anyway'))
    ? depth
    : undefined;
}
