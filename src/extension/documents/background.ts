import type * as vscode from 'vscode';
import { overviewOf, type PlacedSummary } from '../../language/outline';
import { runInSlices } from '../../text/steps';
import { gamesOf, readGameAt } from './games';

/** Runs a long job on a document without holding up the editor. Undefined if the text changes meanwhile. */
export async function inBackground<T>(
  document: vscode.TextDocument,
  job: Iterator<unknown, T>,
  token?: vscode.CancellationToken,
): Promise<T | undefined> {
  const { version } = document;
  return runInSlices(job, () => document.version !== version || document.isClosed || !!token?.isCancellationRequested);
}

/**
 * Finds and parses the game at a place without holding up the editor, so that asking for it straight afterwards costs
 * nothing. False if the text changed meanwhile.
 */
export async function readAhead(document: vscode.TextDocument, at: vscode.Position): Promise<boolean> {
  const { version } = document;
  await inBackground(document, readGameAt(document, document.offsetAt(at)));
  return document.version === version && !document.isClosed;
}

/** As `readAhead`, for a caller that also needs the number of games. */
export async function readAllAhead(document: vscode.TextDocument, at: vscode.Position): Promise<void> {
  await inBackground(document, gamesOf(document).scanPast());
  if (!document.isClosed) await readAhead(document, at);
}

interface Pass {
  readonly key: string;
  readonly result: Promise<PlacedSummary[] | undefined>;
}

const passes = new WeakMap<vscode.TextDocument, Pass>();
const keyOf = (document: vscode.TextDocument): string => `${document.version} ${document.languageId}`;

/** A summary of each game of the present text, from one pass that all callers share. It starts again after an edit. */
export async function currentOverview(document: vscode.TextDocument): Promise<readonly PlacedSummary[]> {
  while (!document.isClosed) {
    let pass = passes.get(document);
    if (pass?.key !== keyOf(document)) {
      pass = { key: keyOf(document), result: inBackground(document, overviewOf(gamesOf(document))) };
      passes.set(document, pass);
    }
    const overview = await pass.result;
    if (overview && pass.key === keyOf(document)) return overview;
    if (passes.get(document) === pass) passes.delete(document);
  }
  return [];
}
